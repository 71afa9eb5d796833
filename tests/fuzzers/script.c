/* Scripts, and traces as scripts. */
#include "formats/trace/script.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    struct script script;
    if (script_read(&script, fuzz_file("script.txt", bytes, size), INPUTS_KEYBOARD | INPUTS_JOY2,
                    &error)) {
        script_free(&script);
    }
    return 0;
}
