/* draw_scans PRG SCANS: runs any program on the built-in machine and draws every scan, to be timed.
 */
#include <stdlib.h>

#include "target/builtin/builtin.h"

int main(int count, char **words)
{
    struct error error = {STATUS_BAD_INPUT, .message = "usage: draw_scans PRG SCANS"};
    struct foreign foreign = {0};
    const struct target_options options = {.foreign = &foreign, .picture_interval = 1};
    struct target *const target = count == 3 &&
                                          foreign_open(&foreign, NULL, NULL, words[1], &error) &&
                                          foreign_load(&foreign, words[1], NULL, &error)
                                      ? target_open(&builtin_target, &options, &error)
                                      : NULL;
    bool ok = target != NULL;
    for (long scans = ok ? strtol(words[2], NULL, 10) : 0; ok && scans > 0; --scans) {
        ok = target_step(target, &(struct game_input){0}, &error);
    }
    if (!ok) {
        fprintf(stderr, "draw_scans: %s\n", error.message);
    }
    target_close(target);
    foreign_close(&foreign);
    return ok ? STATUS_OK : (int)error.status;
}
