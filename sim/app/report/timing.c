#include "app/report/timing.h"

#include <inttypes.h>

#include "base/text.h"

void frame_counts_print(const struct frame_counts *counts, struct buffer *text)
{
    if (counts->late > 0) {
        buffer_print(text, "  a scan late: %" PRIu64 " frame%s, first at frame %" PRIu64 "\n",
                     counts->late, plural_of(counts->late), counts->first_late);
    }
    if (counts->loads > 0) {
        buffer_print(text, "  loads: %" PRIu64 " frame%s, which may take any time\n", counts->loads,
                     plural_of(counts->loads));
    }
}

void frame_counts_to_json(const struct frame_counts *counts, cJSON *object)
{
    cJSON_AddNumberToObject(object, "missed_frames", (double)counts->late);
    if (counts->late > 0) {
        cJSON_AddNumberToObject(object, "first_missed", (double)counts->first_late);
    }
    cJSON_AddNumberToObject(object, "loads", (double)counts->loads);
}
