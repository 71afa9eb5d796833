/* What VICE's binary monitor sends, in answer to a read of memory, a picture and a resume. */
#include <string.h>

#include "fuzzers/support.h"
#include "target/vice/emulator.h"

enum {
    READ_SIZE = 4,
    PIECE_SIZE = 7,             /* so that replies arrive in pieces, as they may from a socket */
    PIXEL_COUNT = 384 * 272 - 4 /* as VICE's x64 sends them */
};

static void cut_picture(const struct buffer *reply, bool adds_pixels)
{
    static struct picture picture;
    /* With no room to spare, so that a read past the end is seen. */
    struct buffer exact = {.size = reply->size + (adds_pixels ? PIXEL_COUNT : 0)};
    exact.bytes = memory_new(exact.size, 1);
    memcpy(exact.bytes, reply->bytes, reply->size);
    emulator_cut_picture(&exact, MODEL_PAL, &picture);
    emulator_cut_picture(&exact, MODEL_NTSC, &picture);
    free(exact.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct monitor monitor = {0};
    struct buffer reply = {0};
    uint8_t memory[READ_SIZE];
    monitor_read(&monitor, 0, sizeof memory, memory);
    monitor_queue(&monitor, MONITOR_DISPLAY_GET, NULL, 0, &reply);
    monitor_resume(&monitor);
    for (size_t at = 0; at < size; at += PIECE_SIZE) {
        buffer_append(&monitor.incoming, bytes + at,
                      size - at < PIECE_SIZE ? size - at : PIECE_SIZE);
        monitor_take_replies(&monitor);
    }
    if (monitor.unanswered > monitor.queued_count) {
        abort();
    }
    if (reply.size > 0) {
        cut_picture(&reply, false);
        cut_picture(&reply, true);
    }
    free(reply.bytes);
    monitor_close(&monitor);
    return 0;
}
