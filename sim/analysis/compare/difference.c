#include "analysis/compare/difference.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static uint32_t bank_area_of(uint32_t offset)
{
    return offset >= BANK_SHAPES    ? BANK_SHAPES
           : offset >= BANK_CHARSET ? BANK_CHARSET
           : offset >= BANK_SCREEN  ? BANK_SCREEN
                                    : BANK_BITMAP;
}

struct difference *differences_add(struct differences *found, enum part part, uint32_t offset,
                                   int64_t ours, int64_t theirs, const char *format, ...)
{
    found->distance +=
        ours > theirs ? (uint64_t)ours - (uint64_t)theirs : (uint64_t)theirs - (uint64_t)ours;
    if (found->count++ >= DIFFERENCES_KEPT || found->is_unnamed) {
        return NULL;
    }
    struct difference *const difference = &found->kept[found->count - 1];
    *difference = (struct difference){.part = part,
                                      .offset = offset,
                                      .array = part == PART_BANK ? bank_area_of(offset) : 0,
                                      .values = {ours, theirs}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(difference->name, sizeof difference->name, format, arguments);
    va_end(arguments);
    return difference;
}

static struct difference *compare_element(const struct field *field, uint32_t index,
                                          const uint8_t *ours, const uint8_t *theirs,
                                          struct differences *found)
{
    for (uint8_t byte = 0; byte < field->width; ++byte) {
        const size_t offset = field_byte_offset(field, index, byte);
        if (ours[offset] != theirs[offset]) {
            char name[FIELD_NAME_SIZE];
            field_element_name(field, index, name);
            const int64_t one = field_get(field, index, ours);
            const int64_t other = field_get(field, index, theirs);
            if (one != other) {
                return differences_add(found, PART_STATE, (uint32_t)offset, one, other, "%s", name);
            }
            /* A digit above 9 has made up for the one before it. */
            return differences_add(found, PART_STATE, (uint32_t)offset, ours[offset],
                                   theirs[offset], "%s digit %d", name, byte);
        }
    }
    return NULL;
}

void compare_states(const struct layout *layout, const uint8_t *ours, const uint8_t *theirs,
                    struct differences *found)
{
    if (memcmp(ours, theirs, layout->size) == 0) {
        return;
    }
    for (size_t at = 0; at < layout->field_count; ++at) {
        for (uint32_t index = 0; index < layout->fields[at].count; ++index) {
            struct difference *const added =
                compare_element(&layout->fields[at], index, ours, theirs, found);
            if (added != NULL) {
                added->array = (uint32_t)at;
            }
        }
    }
}

void compare_pictures(const struct picture *ours, const struct picture *theirs,
                      struct differences *found)
{
    if (ours->width != theirs->width || ours->height != theirs->height) {
        differences_add(found, PART_PIXELS, 0, (int64_t)ours->width * ours->height,
                        (int64_t)theirs->width * theirs->height, "count of pixels");
        return;
    }
    for (uint32_t y = 0; y < ours->height; ++y) {
        for (uint32_t x = 0; x < ours->width; ++x) {
            const uint8_t one = ours->pixels[y][x];
            const uint8_t other = theirs->pixels[y][x];
            if (one != other && ((one | other) & PIXEL_PORT_OWNED) == 0) {
                differences_add(found, PART_PIXELS, y * PICTURE_WIDTH + x, one, other,
                                "pixel x %u y %u", (unsigned)x, (unsigned)y);
            }
        }
    }
}

void compare_snapshots(const struct layout *state, bool has_display, const struct snapshot *ours,
                       const struct snapshot *theirs, struct differences *found)
{
    compare_states(state, ours->state, theirs->state, found);
    if (ours->vcs.scanlines != 0) {
        compare_vcses(&ours->vcs, &theirs->vcs, found);
    } else if (has_display) {
        compare_c64s(&ours->c64, &theirs->c64, found);
    }
}

void snapshots_add_scope(bool has_display, const struct snapshot *ours, struct scope *scope)
{
    scope_add(scope, EVERY_FRAME, "state");
    if (ours->vcs.scanlines != 0) {
        scope_add(scope, EVERY_FRAME, "list order, drawn objects, 262 scanlines, 2000 free cycles");
    } else if (has_display) {
        scope_add(scope, EVERY_FRAME,
                  "screen, colours, characters, sprites, video and sound registers");
    }
}
