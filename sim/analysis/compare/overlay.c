/* Compares a display with as much of another as a dump has. */
#include "analysis/compare/partial.h"
#include "hardware/video/text.h"

static uint8_t *place_of(struct overlay *overlay, size_t region, const struct c64_view *ours,
                         const struct drawing *theirs)
{
    if (region == REGION_SCREEN && !theirs->has_twin64_layout) {
        return overlay->bank + (screen_shown(ours) - ours->bank);
    }
    return region == REGION_COLOURS ? overlay->colour
           : region == REGION_VIC   ? overlay->vic
           : region == REGION_SID   ? overlay->sid
                                    : overlay->bank + region_layouts[region].offset;
}

void overlay_compare(struct overlay *overlay, const struct c64_view *ours,
                     const struct drawing *theirs, struct differences *found)
{
    const size_t first = BANK_FIRST_OF(ours->has_bitmap);
    memcpy(overlay->bank + first, ours->bank + first, BANK_SIZE - first);
    memcpy(overlay->colour, ours->colour, sizeof overlay->colour);
    memcpy(overlay->vic, ours->vic, sizeof overlay->vic);
    memcpy(overlay->sid, ours->sid, sizeof overlay->sid);
    for (size_t region = 0; region < REGION_COUNT; ++region) {
        uint8_t *const place = place_of(overlay, region, ours, theirs);
        struct extent *const seen = &overlay->seen[region];
        overlay->frames[region] += theirs->parts[region].count > 0;
        for (size_t at = 0; at < theirs->parts[region].count; ++at) {
            const struct extent part = theirs->parts[region].extents[at];
            memcpy(place + part.first, theirs->starts[region] + part.first, part.end - part.first);
            seen->first = seen->end == 0 || part.first < seen->first ? part.first : seen->first;
            seen->end = part.end > seen->end ? part.end : seen->end;
        }
    }
    overlay->view = *ours;
    overlay->view.bank = overlay->bank;
    overlay->view.colour = overlay->colour;
    overlay->view.vic = overlay->vic;
    overlay->view.sid = overlay->sid;
    overlay->view.sid_log = NULL;
    compare_c64s(ours, &overlay->view, found);
}

static void add_region(size_t region, struct extent seen, uint64_t frames, struct scope *scope)
{
    const char *const name = region_layouts[region].name;
    const bool has_rows = region_has_rows(region);
    const unsigned first = seen.first;
    const unsigned end = seen.end;
    if (end == 0 ||
        (first == 0 && end >= (has_rows ? SCREEN_CELLS : region_layouts[region].size))) {
        scope_add(scope, frames, "%s", name);
    } else if (has_rows && first % SCREEN_COLUMNS == 0 && end % SCREEN_COLUMNS == 0) {
        scope_add(scope, frames, "rows %u-%u of the %s", first / SCREEN_COLUMNS,
                  end / SCREEN_COLUMNS - 1, name);
    } else {
        scope_add(scope, frames, "bytes %u-%u of the %s", first, end - 1, name);
    }
}

void overlay_add_scope(const struct overlay *overlay, struct scope *scope)
{
    if (overlay->view.bank == NULL) {
        scope_add(scope, 0, "what is drawn");
        return;
    }
    for (size_t region = 0; region < REGION_COUNT; ++region) {
        /* Few games have a second screen to miss. */
        if (overlay->frames[region] > 0 || region != REGION_SCREEN2) {
            add_region(region, overlay->seen[region], overlay->frames[region], scope);
        }
    }
}
