/*
 * A session of play, with no SDL in it: where the game is on its timeline, and how it moves along
 * it. Run the loop, call player_update, and show player_rendered.
 *
 * What lies ahead on the timeline is a script that is being replayed, or frames that were rewound.
 * It goes as soon as a frame is played live.
 */
#ifndef SIM_APP_WINDOW_PLAYER_H
#define SIM_APP_WINDOW_PLAYER_H

#include "app/window/reload.h"
#include "app/window/remote.h"

#define FAST_FORWARD_SPEED 8
#define SHUTDOWN_TIMEOUT 10000 /* milliseconds that a runner may hold up the end of play */

/* What the user holds down. */
struct held {
    uint8_t joy;
    bool rewinds;
    bool fast_forwards;
    uint8_t joy2;
    uint8_t key; /* the last that was typed, while it is still down; or 0 */
};

struct player {
    const struct play_options *options;
    struct remote *game;
    uint64_t frame; /* the one that it is on */
    uint64_t shown; /* the latest that has been rendered */
    uint64_t heard; /* the last whose sound has been taken */
    bool is_paused;
    bool stops_fast_forward; /* at a divergence: fast forward does nothing until it has been let go
                              */
    bool is_replaying;       /* the script plays, until it ends or the user takes over */
    uint32_t pending_steps;
    bool steps_idle;       /* the pending steps have no input, whatever is held or lies ahead */
    uint64_t rewind_ticks; /* how long the rewind has lasted */
    struct buffer typed;   /* keys that are still to reach the game */
    uint8_t lone_key;      /* the last frame's, if it had just one */
    uint32_t key_delay;    /* frames */

    uint64_t fault_frame; /* where the timeline stops the game, or NO_FRAME */
    struct error fault;
    bool fault_is_rendered; /* a runner that dies cannot render its frame */
    struct error problem;   /* a reload or a save that failed, until it is fixed or dismissed */
    struct error lost_save; /* the first save that failed */

    struct divergence
        divergence;        /* the timeline's first; of kind DIVERGENCE_NONE if none is known */
    struct remote *blamer; /* which finds its source lines; or NULL */

    uv_loop_t loop;
    struct reload reload;
    struct remote *candidate; /* the changed game, while it replays */
    uint32_t reload_count;
};

/* Waits for the first frame. A player points into itself, so it stays where it was opened. */
bool player_open(struct player *player, const struct play_options *options, struct error *error);
void player_close(struct player *player);

/* Lets so many frames' time pass. False if the game is still at work: offer them again later. */
bool player_tick(struct player *player, const struct held *held, uint32_t ticks);

/* All of these pause. A step is taken at the next tick. */
void player_step(struct player *player);
void player_step_idle(struct player *player);
void player_step_back(struct player *player);
void player_go_to(struct player *player, uint64_t frame); /* or as near as the timeline allows */

/* Goes to the end of another timeline, which has no `type` step. False while the game is busy. */
bool player_take_timeline(struct player *player, const struct script *timeline);

/* Appends the timeline's first frames to a script. */
void player_copy_timeline(const struct player *player, uint64_t frames, struct script *to);

/* For when the timeline, or the game, changes from this frame on. */
void player_forget_from(struct player *player, uint64_t frame);

void player_type(struct player *player, uint8_t key);

/* Makes it the `problem`, and logs it. */
void player_report(struct player *player, const struct error *problem);

/* Handles the runner's answers. It fails only if play cannot go on. */
bool player_update(struct player *player, struct error *error);

/* What is shown, or so many frames before it. NULL if that is not cached. */
const struct rendered_frame *player_rendered(struct player *player, uint64_t frames_before);

/* The sound of each frame that was played at its true speed, once. NULL when there is no more. */
const struct sound_frame *player_take_sound(struct player *player);

static inline bool player_is_at_fault(const struct player *player)
{
    return player->frame == player->fault_frame;
}

static inline bool player_has_diverged(const struct player *player)
{
    return player->divergence.kind != DIVERGENCE_NONE && player->frame >= player->divergence.frame;
}

/* Whether the frame that it is on is the one shown. */
bool player_is_settled(struct player *player);

double player_frame_rate(const struct player *player);

/* Ends play, once the pending frames are done: one of them may be writing a save. */
void player_stop(struct player *player);

/* A recording leads to the timeline's fault, or else to this frame. */
static inline uint64_t player_recorded_frames(const struct player *player)
{
    return player->fault_frame != NO_FRAME ? player->fault_frame : player->frame;
}

/* After player_stop: that script, with its typing merged into lines. */
const struct script *player_take_recording(struct player *player);

#endif
