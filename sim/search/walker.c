#include "search/walker.h"

bool walker_open(struct walker *walker, const struct target_options *options, struct error *error)
{
    struct target_options rules_only = *options;
    rules_only.draws = false;
    *walker = (struct walker){.first_disk = options->disk};
    if (!playback_open(&walker->playback, &rules_only, &(struct input_plan){0}, false, error)) {
        return false;
    }
    walker->module = options->game->module;
    walker->state = walker->module->game->state;
    walker->state_size = walker->module->game->state_size;
    return true;
}

void walker_close(struct walker *walker)
{
    playback_close(&walker->playback);
}

void walker_reset_disk(struct walker *walker)
{
    disk_close(&walker->playback.disk);
    disk_copy(&walker->playback.disk, walker->first_disk);
    walker->is_disk_used = false;
}

bool walker_play(struct walker *walker, const struct script *script, struct error *error)
{
    walker_begin(walker, script);
    while (walker_next(walker, error)) {
    }
    return !walker->playback.failed;
}
