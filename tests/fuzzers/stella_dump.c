/* The dumps that Stella's debugger writes: a row, all of RAM, and the one byte of a line count. */
#include "fuzzers/support.h"
#include "target/stella/batch.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const size_t sizes[] = {1, 16, VCS_RAM_SIZE};
    struct buffer text = {0};
    buffer_append(&text, bytes, size);
    buffer_append(&text, "", 1);
    for (size_t at = 0; at < COUNT_OF(sizes); ++at) {
        uint8_t *const ram = memory_new(sizes[at], 1);
        uint16_t address = 0;
        stella_parse_dump((const char *)text.bytes, &address, ram, sizes[at]);
        free(ram);
    }
    free(text.bytes);
    return 0;
}
