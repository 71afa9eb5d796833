/* Pixel art. */
#include "pack/art.h"
#include "fuzzers/support.h"

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    const char *const path = fuzz_file("art.json", bytes, size);
    char *const stem = path_with_extension(path, "");
    pack_art(path, stem, &error);
    free(stem);
    return 0;
}
