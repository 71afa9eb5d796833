/*
 * A host that runs only game_step, and can be rolled back to any saved copy of the struct `game`.
 * The disk is not part of that copy, so a rollback also undoes the game's saves. Whatever a search
 * finds this way is replayed from power-on before it is reported.
 */
#ifndef SIM_ANALYSIS_SOLVE_ROLLBACK_H
#define SIM_ANALYSIS_SOLVE_ROLLBACK_H

#include <string.h>

#include "target/playback.h"
#include "target/tracer.h"

/* Do not move or copy it once it is open, and no other host may be open on the game. */
struct rollback_host {
    struct playback playback;
    const struct module *module;
    const struct disk *initial_disk;
    uint8_t *state; /* the struct `game`, as the PC lays it out */
    size_t state_size;
    bool is_disk_used; /* since the last rollback */
    const struct tracer *tracer;
    size_t carried_size; /* so many of its carried bytes follow `game` in a copy; 0 unless set */
};

bool rollback_open(struct rollback_host *host, const struct target_options *options,
                   struct error *error);
/* With draws, for a caller that plays from power-on or also undoes what they change. */
bool rollback_open_with_draws(struct rollback_host *host, const struct target_options *options,
                              struct error *error);
void rollback_close(struct rollback_host *host);

void rollback_reset_disk(struct rollback_host *host);

static inline const uint8_t *rollback_save(const struct rollback_host *host, uint8_t *state)
{
    memcpy(state, host->state, host->state_size);
    for (size_t at = 0; at < host->carried_size; ++at) {
        state[host->state_size + at] = host->tracer->origin[host->tracer->carried[at]];
    }
    return state;
}

/* Whether the tracer has since found more carried bytes than a copy holds. */
static inline bool rollback_has_missed_state(const struct rollback_host *host)
{
    return host->tracer != NULL && host->tracer->carried_count > host->carried_size;
}

static inline void rollback_to(struct rollback_host *host, const void *state)
{
    memcpy(host->state, state, host->state_size);
    for (size_t at = 0; at < host->carried_size; ++at) {
        host->tracer->origin[host->tracer->carried[at]] =
            ((const uint8_t *)state)[host->state_size + at];
    }
    if (host->is_disk_used) {
        rollback_reset_disk(host);
    }
}

/* Starts a script from the current state. The script must outlive its playing. */
static inline void rollback_begin(struct rollback_host *host, const struct script *script)
{
    input_begin(&host->playback.stream, &(struct input_plan){.script = script}, host->module->game);
}

/* As playback_next. After a failure the host cannot be used again. */
static inline bool rollback_next(struct rollback_host *host, struct error *error)
{
    if (!playback_next(&host->playback, error)) {
        return false;
    }
    if (*host->module->served != NULL) {
        host->is_disk_used = true;
    }
    return true;
}

/* Plays a whole script. False if the game fails. */
bool rollback_play(struct rollback_host *host, const struct script *script, struct error *error);

#endif
