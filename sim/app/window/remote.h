/*
 * One build of the game, as the window knows it: its timeline, its cached frames, and a
 * runner to ask for more. It outlives its runners: when one ends, the next request starts another
 * on a private copy of the same module and data.
 *
 * Requests go in batches. The answers come in while the loop runs, so the window never waits.
 */
#ifndef SIM_APP_WINDOW_REMOTE_H
#define SIM_APP_WINDOW_REMOTE_H

#include "app/window/frame_cache.h"
#include "app/window/options.h"

struct remote {
    const struct play_options *options;
    struct description *description; /* NULL until the game has been opened */
    struct buffer data_files;        /* as PACKET_DATA_FILES gives them */
    struct script timeline;
    struct frame_cache cache;
    bool is_busy;                 /* a batch is still to be answered */
    struct error storage_error;   /* the reader sets it back to STATUS_OK */
    struct error failure;         /* likewise: what ended the last runner */
    struct divergence divergence; /* the reader sets its kind back to DIVERGENCE_NONE */
    char *blame;                  /* the answer to PACKET_BLAME, or NULL */
    uint64_t failure_frame;       /* NO_FRAME if it died without a report */

    uv_loop_t *loop;
    const struct remote *original; /* whose copy it runs: itself, unless it is a second */
    char *folder;                  /* of the copy */
    struct channel channel;
    struct buffer requests;
};

/* Opens the user's files, with one of the options' argument lists. Requests may follow at once. */
struct remote *remote_open(const struct play_options *options, const char *const *words,
                           uv_loop_t *loop, struct error *error);

/* A second on the same copy, for work that must not hold up play. Close it before the first. */
struct remote *remote_open_second(const struct remote *first);

void remote_close(struct remote *remote); /* it may be NULL */

/* The path of the copy. The caller frees it. */
char *remote_module(const struct remote *remote);

void remote_request(struct remote *remote, enum packet_kind kind, uint64_t frame, const void *body,
                    size_t size);

/* Gives a new remote the timeline that is to be merged or resolved. */
void remote_request_steps(struct remote *remote, const struct script *timeline);

/* Between batches. The two timelines are the same before frame `first`. */
void remote_change_timeline(struct remote *remote, const struct script *timeline, uint64_t first);

/* Sends the batch, if anything has been asked. */
void remote_send(struct remote *remote);

/* After the loop has run: notices a runner that has ended, and sets `failure`. */
void remote_update(struct remote *remote);

#define NO_LIMIT UINT32_MAX

/* Sends the batch, and runs the loop until it is answered, the runner ends, or this long. */
void remote_wait(struct remote *remote, uint32_t milliseconds);

/* Ends the runner. After a change of its own to the timeline, the window must. */
void remote_hang_up(struct remote *remote);

#endif
