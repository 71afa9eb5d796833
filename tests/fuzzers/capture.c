/* Traces, monitor output, saved memory and snapshots, as far as the comparison and its report. */
#include "app/report/divergence.h"
#include "fuzzers/support.h"
#include "target/file/file.h"

static void report(struct comparison *comparison)
{
    struct report report = {.command = "diff"};
    FILE *const file = tmpfile();
    report_add_comparison(&report, "game", comparison, NULL, NULL);
    report_write_html(&report, file);
    fclose(file);
    report_free(&report);
}

/* The input's size chooses what it is compared with: one of two games, or another trace. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const games[] = {"games/rooms", "games/starwatch", NULL};
    const char *const game = games[size % COUNT_OF(games)];
    const struct foreign foreign = {
        {"labels", NULL, (struct label[]){{"x", 0x15F5, 1}, {"y", 0x15F7, 2}, {"room", 0x15F9, 3}},
         3, 3},
        .last_row = SCREEN_ROWS - 1};
    const struct target_options options = {game ? fuzz_game(game) : NULL, &foreign, .draws = true};
    struct error error;
    struct target *const ours =
        game ? NULL
             : file_target_open(SOURCE_FOLDER "/tests/reference/rooms-walk.csv", &options, &error);
    struct target *const file =
        file_target_open(fuzz_file("capture", bytes, size), &options, &error);
    if (file != NULL) {
        const struct comparison_request request = {
            {{"one", game ? &host_target : NULL, &options, ours}, {"other", NULL, &options, file}},
            .plan = file->recording->has_input ? NULL : &(struct input_plan){.frames = 20},
            .last_frame = 100,
            .keeps_going = true};
        struct comparison comparison;
        if (comparison_run(&request, &comparison, &error)) {
            report(&comparison);
        }
        comparison_free(&comparison);
    }
    target_close(file);
    target_close(ours);
    return 0;
}
