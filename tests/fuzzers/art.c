/* Pixel art as JSON. */
#include "fuzzers/support.h"

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_art("art.json", bytes, size);
    return 0;
}
