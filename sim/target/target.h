/*
 * A target is whatever can run a game: give it a frame's input, read what it holds.
 *
 * It opens stopped just after game_init. If the game itself hangs, crashes or breaks an invariant,
 * the error's status is STATUS_FAILED, and its message continues a sentence that begins with the
 * target's name. Any other status is trouble with twin64's own tools or input.
 */
#ifndef SIM_TARGET_TARGET_H
#define SIM_TARGET_TARGET_H

#include <twin64/c64_view.h>
#include <twin64/vcs_view.h>

#include "base/memory.h"
#include "base/model.h"
#include "disk/disk.h"
#include "game/game.h"
#include "video/picture.h"

/* Valid until the target's next step. */
struct snapshot {
    const uint8_t *state; /* an image, as game/layout.h has it */
    struct c64_view c64;  /* only if the target was opened to draw */
    struct vcs_view vcs;  /* in its place, for an Atari 2600 game */
    bool has_cycles;
    uint32_t cycles;        /* this frame's cost, by the port's meter */
    uint16_t missed_frames; /* so far: frames that began a scan late */
};

/* What a self-grading program made of itself. */
struct grade {
    uint8_t result; /* GRADE_PASS or GRADE_FAIL */
    uint8_t border;
    int32_t values[GRADE_MAX_VALUES];
    bool has_meter;
    uint32_t frames;
    uint32_t worst;
    uint32_t median;
};

struct input_plan;

struct target_options {
    struct game *game;
    enum model model;
    bool draws;                   /* false if only the state will be read, which may be quicker */
    const struct buffer *grading; /* from grading.h: runs the self-grading form; or NULL */
    /* What the game's saves go to and come from, or NULL for a fresh, empty disk. */
    struct disk *disk;
    const char *prg_path; /* another build of the game, or NULL */
    const char *emulator; /* the emulator to run, or NULL to find it */
    const char *roms;     /* a folder of ROMs, or NULL to find them */
    bool true_drive;      /* emulate a 1541's own processor, from the user's ROM */

    /* What will be asked of it, for a target that cannot be stepped and so must run ahead. */
    const struct input_plan *plan;
    uint64_t picture_interval; /* in frames, or 0 */
};

struct target;

struct target_type {
    const char *name;
    struct target *(*open)(const struct target_options *options, struct error *error);
    bool (*step)(struct target *target, const struct game_input *frame_input, struct error *error);
    const struct snapshot *(*read)(struct target *target, struct error *error);
    /* The picture of the last frame drawn, once a whole scan has shown it. */
    bool (*picture)(struct target *target, struct picture *picture, struct error *error);
    /* In place of steps, for a target opened with `grading`: plays the script to its grade. If
     * the game fails on the way, grade->frames still says how far it came. */
    bool (*grade)(struct target *target, struct grade *grade, struct error *error);
    void (*close)(struct target *target);
};

/* The first member of each target's own struct. */
struct target {
    const struct target_type *type;
    char description[256]; /* what ran, for reports: "VICE 3.7.1 x64sc with Open ROMs" */
};

extern const struct target_type host_target;
extern const struct target_type vice_target;
extern const struct target_type stella_target;

/* So many steps of the host on one input, at less cost. Returns how many it played without failing.
 */
uint64_t host_hold(struct target *host, const struct game_input *frame_input, uint64_t frames,
                   struct error *error);

/*
 * A target that can run this game. Beside the targets' own names, "emulator" is the real emulator
 * of the game's machine, and NULL is the quickest target that is not the host.
 */
const struct target_type *target_find(const struct game *game, const char *name,
                                      struct error *error);

/* Whether `name` is a target, but one that runs only another machine's games. */
bool target_is_foreign(const struct game *game, const char *name);

static inline void target_close(struct target *target)
{
    if (target != NULL) {
        target->type->close(target);
    }
}

#endif
