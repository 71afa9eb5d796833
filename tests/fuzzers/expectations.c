/* Expected values, in every form. */
#include "analysis/verdict/expectations.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    struct verdict_values verdict = {4, {"room", "col", "row", "keys"}, {0}};
    expectations_read(&verdict, fuzz_file("expect.h", bytes, size), &error);
    return 0;
}
