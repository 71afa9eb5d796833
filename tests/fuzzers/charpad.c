/* CharPad's projects, and telling the formats apart. */
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_art("level.ctm", bytes, size);
    return 0;
}
