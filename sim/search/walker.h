/*
 * The host's rules alone, which may be put back in any state that they have been in. That is sound
 * since a step keeps nothing of consequence outside the struct `game`. Only the disk lies outside,
 * so each jump undoes what was saved. Whatever a walker finds is checked from power-on.
 */
#ifndef SIM_SEARCH_WALKER_H
#define SIM_SEARCH_WALKER_H

#include <string.h>

#include "target/playback.h"

/* It stays where it was opened, and no other host may be open on the game. */
struct walker {
    struct playback playback;
    const struct module *module;
    const struct disk *first_disk;
    uint8_t *state; /* the struct `game`, as the PC lays it out */
    size_t state_size;
    bool has_used_disk; /* ever */
    bool is_disk_used;  /* since the last jump */
};

bool walker_open(struct walker *walker, const struct target_options *options, struct error *error);
void walker_close(struct walker *walker);

void walker_reset_disk(struct walker *walker);

static inline void walker_jump(struct walker *walker, const void *state)
{
    memcpy(walker->state, state, walker->state_size);
    if (walker->is_disk_used) {
        walker_reset_disk(walker);
    }
}

/* From wherever it stands. The script must last while it plays. */
static inline void walker_begin(struct walker *walker, const struct script *script)
{
    input_begin(&walker->playback.stream, &(struct input_plan){.script = script},
                walker->module->game);
}

/* As playback_next. After a failure it is of no more use. */
static inline bool walker_next(struct walker *walker, struct error *error)
{
    if (!playback_next(&walker->playback, error)) {
        return false;
    }
    if (walker->module->served() != NULL) {
        walker->has_used_disk = walker->is_disk_used = true;
    }
    return true;
}

/* To its end. False if the game fails on the way. */
bool walker_play(struct walker *walker, const struct script *script, struct error *error);

#endif
