/* Spritemate's files. */
#include "fuzzers/support.h"

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_art("hero.spm", bytes, size);
    return 0;
}
