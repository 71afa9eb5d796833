/*
 * The comparer: takes any two open targets to each frame that both have, and compares them there.
 * diff, --fast, files, fuzz, shrinking and blame's replay all go through it.
 *
 * The first side is a playback's target, or a file. The second is given the same input, or is a
 * file, whose rows then decide which frames are compared and how long the run is.
 */
#ifndef SIM_ANALYSIS_COMPARE_COMPARER_H
#define SIM_ANALYSIS_COMPARE_COMPARER_H

#include "analysis/compare/builds.h"
#include "analysis/compare/divergence.h"
#include "analysis/compare/history.h"
#include "analysis/compare/lookahead.h"
#include "analysis/compare/partial.h"
#include "analysis/compare/scans.h"

#define COMPARER_MAX_GAP 100000000 /* frames from one that is compared to the next */

/* All may be zero. */
struct comparer_options {
    bool compares_display;  /* both sides were opened to draw */
    bool compares_machines; /* both run one foreign program, scan by scan */
    struct builds *builds;  /* for two of a foreign program, both followed; or NULL */
    uint64_t picture_interval;
    struct time_limits limits;
    uint64_t last_frame;       /* of a file, to compare */
    bool plays_recorded_input; /* the second side's rows, in place of the playback's plan */
    bool keeps_history;
};

enum comparer_status {
    COMPARER_EQUAL,
    COMPARER_DIVERGED, /* see `divergence`. After a fault it can go no further */
    COMPARER_ENDED,    /* with the input or a file; it can go on if the playback is given more */
    COMPARER_TROUBLE   /* twin64's own, in the error */
};

struct comparer {
    struct comparer_options options;
    struct playback *playback; /* NULL if the first side is a file */
    struct target *sides[2];
    bool has_begun;
    enum comparer_status status;

    /* Of the latest frame. */
    uint64_t frame;
    const struct game_input *input; /* or NULL */
    const struct snapshot *snapshots[2];
    struct picture *pictures[2]; /* NULL until some are taken */
    struct divergence divergence;

    struct partial *partial;      /* NULL if both sides have the whole of a game's state */
    struct scan_check *scans;     /* if a C64 game's pictures are compared; else NULL */
    struct game_input last_input; /* of the frame before, which those scans may show */
    struct lookahead ahead;
    struct history history;

    /* Against a file. */
    uint64_t input_end;    /* the playback's last frame, once it has gone past; else MAX_FRAMES */
    uint64_t lone_rows[2]; /* that one of two files has alone */
    uint64_t joy_frames;   /* on which its joystick was compared with the playback's */
    bool is_cut;           /* it goes on past `last_frame` */
    bool has_passed_blank; /* row, since the last that was compared */
};

/* It borrows the playback and the targets. `ours` is the playback's target, if there is one. */
void comparer_begin(struct comparer *comparer, struct playback *playback, struct target *ours,
                    struct target *theirs, const struct comparer_options *options);
void comparer_end(struct comparer *comparer);

/* Goes to the next frame that both sides have, which at first is the present one, and compares. */
enum comparer_status comparer_next(struct comparer *comparer, struct error *error);

/* In its place, for a playback whose target has only itself to fail. It has no second side. */
enum comparer_status comparer_next_alone(struct comparer *comparer, struct error *error);

/* Each compares the sides where they stand, whatever their frames. */
enum comparer_status comparer_check(struct comparer *comparer, struct error *error);
enum comparer_status comparer_check_pictures(struct comparer *comparer, struct error *error);

/* Fills `pictures`. */
bool comparer_take_pictures(struct comparer *comparer, struct error *error);

/* Sets the status and the divergence for a target's error, as from opening it. Returns false. */
bool comparer_fail(struct comparer *comparer, const struct target_type *type,
                   const struct error *error);

/* Each of these moves the sides, or returns false with the status set. See stepping.c. */
bool comparer_step_theirs(struct comparer *comparer, struct error *error);
bool comparer_catch_up(struct comparer *comparer, struct error *error);
bool comparer_play_to(struct comparer *comparer, uint64_t frame, struct error *error);

#endif
