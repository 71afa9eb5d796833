/* VICE's snapshots. The bytes follow the words that such a file begins with. */
#include "formats/capture/snapshot_file.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    struct buffer file = {0};
    buffer_print(&file, "VICE Snapshot File\x1A");
    buffer_append(&file, bytes, size);
    /* So that a module may be long enough to hold the memory. */
    static const uint8_t filling[C64_MEMORY_SIZE];
    buffer_append(&file, filling, size % 2 * sizeof filling);
    struct dump *const dump = dump_new();
    uint32_t clock = 0;
    snapshot_file_read_memory(&file, dump, &error);
    snapshot_file_read_clock(&file, &clock, &error);
    dump_free(dump);
    free(file.bytes);
    return 0;
}
