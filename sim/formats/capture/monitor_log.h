/*
 * VICE's text monitor output as a stream of dumps.
 *
 * The checkpoint that was hit last before the first dump marks the frames: each further hit at its
 * address is one frame on, and all that is dumped until the next belongs together. In a file with
 * no hits, a frame begins where an address comes again.
 */
#ifndef SIM_FORMATS_CAPTURE_MONITOR_LOG_H
#define SIM_FORMATS_CAPTURE_MONITOR_LOG_H

#include "formats/capture/dump.h"
#include "formats/capture/monitor_line.h"

/* Start it zeroed but for `lines`. */
struct monitor_log {
    struct lines *lines;
    struct monitor_line line;
    bool is_line_waiting; /* parsed, and not yet acted on */
    uint64_t offset;      /* in frames, from the first dump */
    bool has_dumped;
    bool has_prompted; /* since the last line of memory */
    bool is_ram_bank;
    bool is_after_hit;        /* of the marker, whose clock is still to come */
    bool is_other_checkpoint; /* than on the hit before */
    bool has_marker;
    struct marker {
        uint16_t address;
        uint64_t checkpoint;
        struct hit hit;
    } marker;
    uint64_t least_clock; /* that the next hit can have, within one run */
    size_t last_size;     /* bytes in the dump before */
};

/* False at the end, and at an error, which sets lines->failed. */
bool monitor_log_next(struct monitor_log *log, struct dump *dump, struct error *error);

#endif
