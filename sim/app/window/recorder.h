/*
 * `play --record`. The file is rewritten twice a second, so that a kill loses little. What it held
 * before is first copied to NAME-old.EXT, and a session with no input leaves it alone.
 */
#ifndef SIM_APP_WINDOW_RECORDER_H
#define SIM_APP_WINDOW_RECORDER_H

#include "app/window/player.h"

/* Start it zeroed. */
struct recorder {
    const char *path; /* NULL if nothing is recorded */
    bool is_stream;   /* a pipe or a device, which is written only at the end */
    bool has_old_contents;
    bool has_failed; /* the last time */
    uint64_t due;    /* by uv_hrtime */
};

/* Refuses a path that cannot be written. */
bool recorder_open(struct recorder *recorder, const char *path, struct error *error);

/* Saves the input so far, if that is due. A failure is reported through the player. */
void recorder_update(struct recorder *recorder, struct player *player);

/* After player_stop: saves the whole recording. Only the first call does anything. */
bool recorder_finish(struct recorder *recorder, struct player *player, struct error *error);

#endif
