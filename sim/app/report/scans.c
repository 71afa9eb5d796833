#include "app/report/scans.h"

#include <inttypes.h>

#include "base/text.h"

void scan_counts_print(const struct scan_counts *counts, struct buffer *text)
{
    if (counts->compared + counts->exempt == 0) {
        return;
    }
    buffer_print(text, "  scans: %" PRIu64 " as the beam drew them; late pixels: %" PRIu64,
                 counts->compared, counts->late_pixels);
    if (counts->late_scans > 0) {
        buffer_print(text, ", in %" PRIu64 " of them", counts->late_scans);
    }
    if (counts->exempt > 0) {
        buffer_print(text, "; left out for loads and storage: %" PRIu64, counts->exempt);
    }
    buffer_print(text, "\n");
}

void scan_counts_to_json(const struct scan_counts *counts, cJSON *object)
{
    if (counts->compared + counts->exempt > 0) {
        cJSON_AddNumberToObject(object, "scans", (double)counts->compared);
        cJSON_AddNumberToObject(object, "late_pixels", (double)counts->late_pixels);
        cJSON_AddNumberToObject(object, "late_scans", (double)counts->late_scans);
        cJSON_AddNumberToObject(object, "exempt_scans", (double)counts->exempt);
    }
}

char *pixels_summary(const struct wrong_pixels *wrong)
{
    return memory_printf("the beam draws %" PRIu32
                         " pixel%s that neither this frame nor the last has, from raster "
                         "line %d: x %d y %d has colour %d, where the host has %d and had %d",
                         wrong->count, plural_of(wrong->count), wrong->line, wrong->x, wrong->y,
                         wrong->colours[1], wrong->colours[0], wrong->colours[2]);
}
