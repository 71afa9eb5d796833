/* ld65's debug file. */
#include "fuzzers/support.h"
#include "subject/sources.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    char *const path = path_with_extension(fuzz_file("game.dbg", bytes, size), ".prg");
    struct sources sources;
    if (sources_read(&sources, &(struct program){.path = path}, &error)) {
        static uint8_t reached[C64_MEMORY_SIZE];
        size_t count = 0;
        free(sources_game_lines(&sources, reached, &count));
    }
    sources_free(&sources);
    free(path);
    return 0;
}
