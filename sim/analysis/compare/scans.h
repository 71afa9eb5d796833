/*
 * Compares each scan of a freely running C64 with the host's pictures. A draw races the beam, so a
 * pixel may be that of the frame being shown or, late, that of the frame before.
 */
#ifndef SIM_ANALYSIS_COMPARE_SCANS_H
#define SIM_ANALYSIS_COMPARE_SCANS_H

#include "analysis/compare/divergence.h"

#define SCAN_HISTORY 4 /* the host is a frame ahead, and a scan's last rows a frame behind */

struct scan_counts {
    uint64_t compared;
    uint64_t late_pixels;
    uint64_t late_scans; /* with any such pixel */
    uint64_t exempt;     /* of loads and storage */
};

struct scan_check {
    struct scan_watcher watcher;
    enum model model;
    uint64_t interval;
    uint64_t frame; /* the host's latest */
    struct host_picture {
        bool is_exempt;
        struct picture picture;
    } history[SCAN_HISTORY]; /* by frame, in a ring */
    uint64_t shown_frame;    /* by the last scan */
    uint32_t shown_scans;

    struct scan_counts counts;
    struct wrong_pixels wrong; /* of the first such scan since the caller cleared its count */
    struct picture wrong_scan;
};

/* It compares the scans that show every `interval`th frame. Free it with free. */
struct scan_check *scan_check_new(enum model model, uint64_t interval);

/* After each of the host's frames, and before the C64 plays it. False if it cannot be shown. */
bool scan_check_add_frame(struct scan_check *check, struct target *host, uint64_t frame,
                          struct error *error);

static inline const struct picture *scan_check_host_picture(const struct scan_check *check,
                                                            uint64_t frame)
{
    return &check->history[frame % SCAN_HISTORY].picture;
}

#endif
