/*
 * A file that shows a run: a trace, or dumps of memory. What it holds tells which. It is read once,
 * from start to end, so it may be a pipe.
 */
#ifndef SIM_FORMATS_CAPTURE_CAPTURE_H
#define SIM_FORMATS_CAPTURE_CAPTURE_H

#include "formats/capture/monitor_log.h"
#include "formats/trace/reader.h"

enum capture_kind {
    CAPTURE_TRACE,
    CAPTURE_MONITOR, /* the text monitor's output */
    CAPTURE_SAVED,   /* its `save`: a load address, and bytes */
    CAPTURE_RAW,     /* its `bsave`: bytes alone */
    CAPTURE_SNAPSHOT
};

/* It points into itself, so it stays where it was opened. */
struct capture {
    enum capture_kind kind;
    char *path;
    struct lines lines;
    bool failed; /* capture_next_dump stopped at an error, not at the end */

    struct trace_reader trace; /* of a trace, with its header read */

    struct dump *dump; /* of any other kind: the current one, which is the first on opening */
    struct monitor_log log;
    bool is_keeping;
    bool has_gone_back; /* for the caller to clear */
    struct buffer kept; /* dumps that are to be read again */
    size_t next_kept;
};

/* `address` is where a raw file belongs, or NULL. Close it whatever this returns. */
bool capture_open(struct capture *capture, const char *path, const uint16_t *address,
                  struct error *error);
void capture_close(struct capture *capture);

/* "VICE monitor output". */
const char *capture_kind_name(const struct capture *capture);

/* False at the end, and at an error, which sets `failed`. */
bool capture_next_dump(struct capture *capture, struct error *error);

/* To look ahead: marks the current dump, and later makes that the current one again. */
void capture_mark(struct capture *capture);
void capture_go_back(struct capture *capture);

#endif
