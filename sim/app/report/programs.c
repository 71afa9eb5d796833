#include "app/report/programs.h"

#include <inttypes.h>

#include "app/report/blame.h"

void program_place_print(const struct foreign *foreign, uint16_t pc, struct buffer *text)
{
    const struct source_place *const place = &foreign->debug.sources.places[pc];
    if (place->file == NULL) {
        char label[128];
        labels_describe(&foreign->labels, pc, label, sizeof label);
        buffer_print(text, "%s", label);
        return;
    }
    place_print(place, text);
}

static const char *clock_at(uint16_t address)
{
    return address >= 0xA0 && address <= 0xA2           ? "the jiffy clock"
           : address < C64_VIC || address >= C64_IO_END ? "a byte that an interrupt writes"
           : address >= 0xDC00                          ? "a CIA's timer"
           : address >= C64_SID                         ? "the SID's third voice"
           : address % 64 == 0x12                       ? "the raster line"
                                                        : "a collision register";
}

static void print_timing(const struct program_blame *blame, const char *name, struct buffer *text)
{
    const struct program_event *const read = &blame->clock_read;
    buffer_print(text,
                 "the program reads a clock, which accounts for this: %s differs there from itself "
                 "when it is only slowed down\n",
                 name);
    if (read->has_happened) {
        buffer_print(text, "  it last read %s ($%04X) at frame %" PRIu64 ": ",
                     clock_at(read->address), read->address, read->frame);
        program_place_print(read->foreign, read->pc, text);
        buffer_print(text, "\n");
    }
}

static void print_pointers(const struct program_blame *blame, const struct comparison *comparison,
                           struct buffer *text)
{
    for (size_t side = 0; side < 2; ++side) {
        const struct program_event *const write = &blame->pointers[side];
        if (write->has_happened) {
            buffer_print(text, "%s chose that shape in frame %" PRIu64 ", at ",
                         comparison->sides[side], write->frame);
            program_place_print(write->foreign, write->pc, text);
            buffer_print(text, "\n");
        }
    }
}

void program_blame_print(const struct program_blame *blame, const struct comparison *comparison,
                         struct buffer *text)
{
    const struct divergence *const divergence = &comparison->divergence;
    const char *const name = divergence->differences.kept[0].name;
    if (divergence->interrupt_change > 0) {
        buffer_print(text,
                     "this is change %" PRIu32 " of those that interrupts made there, and each "
                     "build gives the same when it is slowed down\n",
                     divergence->interrupt_change);
    }
    for (size_t side = 0; side < 2; ++side) {
        const struct program_event *const event = &blame->sides[side];
        if (event->foreign == NULL ||
            (!event->has_happened && divergence->kind == DIVERGENCE_FAULT)) {
            continue;
        }
        buffer_print(text, "%s ", comparison->sides[side]);
        if (divergence->kind == DIVERGENCE_FAULT) {
            buffer_print(text, "was at ");
        } else if (divergence->interrupt_change > 0) {
            buffer_print(text, "made it at ");
        } else if (!event->has_happened) {
            buffer_print(text, "never wrote %s", name);
        } else if (event->frame == divergence->frame) {
            buffer_print(text, "last wrote %s at ", name);
        } else {
            buffer_print(text, "has not written %s since frame %" PRIu64 ", at ", name,
                         event->frame);
        }
        if (event->has_happened) {
            program_place_print(event->foreign, event->pc, text);
        }
        buffer_print(text, "\n");
    }
    print_pointers(blame, comparison, text);
    if (blame->is_of_timing) {
        print_timing(blame, comparison->sides[blame->timed_side], text);
    }
}

cJSON *program_blame_to_json(const struct program_blame *blame)
{
    cJSON *const places = cJSON_CreateArray();
    for (size_t side = 0; side < 2; ++side) {
        const struct program_event *const event = &blame->sides[side];
        if (event->has_happened) {
            place_add_to_json(places, &event->foreign->debug.sources.places[event->pc]);
        }
    }
    return places;
}

const char *stepping_in_words(enum stepping stepping)
{
    return stepping == STEP_BY_SCAN    ? "each frame is a scan of the screen"
           : stepping == STEP_BY_INPUT ? "each frame ends where the program reads its input again"
                                       : "each frame ends at the --sync label";
}
