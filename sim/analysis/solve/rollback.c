#include "analysis/solve/rollback.h"

bool rollback_open_with_draws(struct rollback_host *host, const struct target_options *options,
                              struct error *error)
{
    struct target_options unseen = *options;
    unseen.draws = false;
    *host = (struct rollback_host){.initial_disk = options->disk, .tracer = options->tracer};
    if (!playback_open(&host->playback, &unseen, &(struct input_plan){0}, false, error)) {
        return false;
    }
    host->module = options->game->module;
    host->state = host->module->game->state;
    host->state_size = host->module->game->state_size;
    return true;
}

bool rollback_open(struct rollback_host *host, const struct target_options *options,
                   struct error *error)
{
    struct target_options step_only = *options;
    step_only.skips_draws = true;
    return rollback_open_with_draws(host, &step_only, error);
}

void rollback_close(struct rollback_host *host)
{
    playback_close(&host->playback);
}

void rollback_reset_disk(struct rollback_host *host)
{
    disk_close(&host->playback.disk);
    disk_copy(&host->playback.disk, host->initial_disk);
    host->is_disk_used = false;
}

bool rollback_play(struct rollback_host *host, const struct script *script, struct error *error)
{
    rollback_begin(host, script);
    while (rollback_next(host, error)) {
    }
    return !host->playback.failed;
}
