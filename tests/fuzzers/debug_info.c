/* The debug files beside a foreign PRG, and the declarations in its C. */
#include "subject/debug_info.h"

#include "fuzzers/support.h"
#include "subject/declarations.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *const name = size > 0 && bytes[0] == '{' ? "oscar.dbj" : "game.dbg";
    char *const path = path_with_extension(fuzz_file(name, bytes, size), ".prg");
    struct debug_info info;
    debug_info_read(&info, path, &(struct buffer){(uint8_t[]){1, 8, 0}, 3, 3}, &(struct labels){0});
    debug_info_free(&info);
    free(path);

    char *const text = memory_printf("%.*s", (int)size, size > 0 ? (const char *)bytes : "");
    struct declarations declarations = {0};
    declarations_read(&declarations, text);
    declarations_free(&declarations);
    free(text);
    return 0;
}
