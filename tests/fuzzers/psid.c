/* Tunes: the header, a second of each song, and a place in memory. */
#include "fuzzers/support.h"
#include "subject/music/memory_map.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct tune_usage usage;
    static struct buffer config;
    struct error error;
    struct psid psid;
    if (config.size == 0 &&
        !file_read(SOURCE_FOLDER "/model/ports/c64/c64.cfg", 65536, &config, &error)) {
        abort();
    }
    if (psid_parse(&psid, bytes, size, &error)) {
        psid.song_count = psid.song_count < 2 ? psid.song_count : 2;
        if (tune_usage_find(&usage, &psid, 1, &error)) {
            memory_map_plan(&(struct memory_map){0}, &usage, (const char *)config.bytes,
                            (char *[]){""}, 1, &error);
        }
    }
    return 0;
}
