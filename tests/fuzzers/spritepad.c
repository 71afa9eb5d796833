/* SpritePad's files, with a header or without. */
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_art("hero.spd", bytes, size);
    return 0;
}
