/* The window's settings, which must also read back from what is written of them. */
#include "app/window/settings.h"
#include "fuzzers/support.h"

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct settings settings;
    struct error error;
    settings_read(&settings, fuzz_file("settings.json", bytes, size), &error);
    char *const text = settings_text(&settings);
    if (!settings_read(&settings, fuzz_file("settings.json", (uint8_t *)text, strlen(text)),
                       &error)) {
        abort();
    }
    free(text);
    return 0;
}
