/* Koala pictures. */
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_art("title.kla", bytes, size);
    return 0;
}
