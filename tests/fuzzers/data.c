/* Data files, through each bundled game's packer. */
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    static const char *const names[] = {"rooms", "lanes", "shmup", "starwatch", "swarm"};
    const char *const path = fuzz_file("data.json", bytes, size);
    for (size_t at = 0; at < COUNT_OF(names); ++at) {
        char *const module = memory_printf(BUILD_FOLDER "/games/%s" MODULE_EXTENSION, names[at]);
        struct game game;
        if (game_open(&game, module, path, &error)) {
            game_close(&game);
        }
        free(module);
    }
    return 0;
}
