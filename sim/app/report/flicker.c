#include "app/report/flicker.h"

#include <inttypes.h>

#include <twin64/vcs_view.h>

#include "base/memory.h"

/* Only bytes follow `drawn`, so the host's offsets are the image's too. */
void flicker_count(struct flicker *flicker, const uint8_t *state)
{
    const uint32_t drawn = number_at(state + offsetof(struct vcs_state, drawn), 2);
    const uint8_t *const y = state + offsetof(struct vcs_state, object_y);
    for (size_t object = 0; object < VCS_OBJECTS; ++object) {
        struct object_tally *const tally = &flicker->objects[object];
        const bool is_visible = y[object] < VCS_HIDDEN;
        const bool is_drawn = drawn >> object & 1;
        tally->visible += is_visible;
        tally->drawn += is_drawn;
        tally->gap = is_visible && !is_drawn ? tally->gap + 1 : 0;
        tally->longest_gap = tally->gap > tally->longest_gap ? tally->gap : tally->longest_gap;
    }
}

static double share(const struct object_tally *tally)
{
    return (double)tally->drawn / (double)tally->visible;
}

void flicker_print(const struct flicker *flicker, FILE *file)
{
    fprintf(file, "object    visible      drawn    share   longest gap\n");
    for (size_t object = 0; object < VCS_OBJECTS; ++object) {
        const struct object_tally *const tally = &flicker->objects[object];
        if (tally->visible > 0) {
            fprintf(file, "%6zu %10" PRIu64 " %10" PRIu64 " %7.1f%% %13" PRIu64 "\n", object,
                    tally->visible, tally->drawn, 100 * share(tally), tally->longest_gap);
        }
    }
}

cJSON *flicker_to_json(const struct flicker *flicker)
{
    cJSON *const list = cJSON_CreateArray();
    for (size_t object = 0; object < VCS_OBJECTS; ++object) {
        const struct object_tally *const tally = &flicker->objects[object];
        if (tally->visible > 0) {
            cJSON *const item = cJSON_CreateObject();
            cJSON_AddNumberToObject(item, "object", (double)object);
            cJSON_AddNumberToObject(item, "visible", (double)tally->visible);
            cJSON_AddNumberToObject(item, "drawn", (double)tally->drawn);
            cJSON_AddNumberToObject(item, "share", share(tally));
            cJSON_AddNumberToObject(item, "longest_gap", (double)tally->longest_gap);
            cJSON_AddItemToArray(list, item);
        }
    }
    return list;
}
