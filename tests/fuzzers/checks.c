/* Check files, which are then graded on blank pictures. */
#include "analysis/check/check.h"
#include "fuzzers/support.h"

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    static struct shot shots[MODEL_COUNT] = {{.has_cycles = true}, {.has_cycles = true}};
    const char *const path = fuzz_file("checks.json", bytes, size);
    const struct json_file file = {path, json_read(path, &error)};
    struct checks checks = {0};
    const bool ok = file.root != NULL && checks_read(&checks, &file, &error);
    for (size_t at = 0; ok && at < checks.count; ++at) {
        for (enum model model = 0; model < MODEL_COUNT; ++model) {
            struct buffer why = {0};
            if (checks.items[at].is_for[model]) {
                check_evaluate(&checks.items[at], model, shots, &why);
            }
            free(why.bytes);
        }
    }
    checks_free(&checks);
    cJSON_Delete(file.root);
    return 0;
}
