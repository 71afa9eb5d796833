#include "app/window/machines.h"

#include <stdlib.h>

/* Reading the clock costs as much as a frame on the host, so only one frame in so many is timed. */
#define TIMING_INTERVAL 7

static bool wants_other(const struct machines *machines)
{
    return machines->options.game != NULL && machines->type != &host_target;
}

bool machines_are_on(const struct machines *machines)
{
    return machines->playback.target != NULL && (machines->other != NULL) == wants_other(machines);
}

struct target *machines_side(const struct machines *machines, size_t side)
{
    const bool is_last = side + 1 == machines_side_count(machines);
    return is_last && machines->other != NULL ? machines->other : machines->playback.target;
}

static bool compare(struct machines *machines, struct error *error)
{
    struct comparer *const comparer = &machines->comparer;
    if (!machines->are_compared || machines->other == NULL) {
        return true;
    }
    comparer->frame = machines->playback.frame;
    comparer->input = comparer->frame > 0 ? &machines->input : NULL;
    machines->playback.failer = machines->type;
    machines->playback.failed = comparer_check(comparer, error) == COMPARER_TROUBLE ||
                                comparer->divergence.kind == DIVERGENCE_FAULT;
    return !machines->playback.failed;
}

static void save_if_due(struct machines *machines)
{
    struct target *const first = machines->playback.target;
    struct target *const other = machines->other;
    if (!checkpoints_are_due(&machines->checkpoints, machines->playback.frame, machines->work) ||
        !machines_are_on(machines) || first->type->save == NULL ||
        (other != NULL && other->type->save == NULL)) {
        return;
    }
    struct buffer saved = {0};
    first->type->save(first, &saved);
    if (other != NULL) {
        other->type->save(other, &saved);
    }
    checkpoints_add(&machines->checkpoints, machines->playback.frame, message_of(&saved));
    machines->work = 0;
    free(saved.bytes);
}

void machines_close(struct machines *machines)
{
    comparer_end(&machines->comparer);
    machines->comparer = (struct comparer){0};
    target_close(machines->other);
    machines->other = NULL;
    playback_close(&machines->playback);
    checkpoints_drop_from(&machines->checkpoints, 0);
}

bool machines_power_on(struct machines *machines, const struct input_plan *plan, bool has_other,
                       struct error *error)
{
    struct playback *const playback = &machines->playback;
    const struct target_options *const options = &machines->options;
    machines_close(machines);
    if (!playback_open_on(playback, options->game != NULL ? &host_target : machines->type, options,
                          plan, error)) {
        return false;
    }
    if (has_other && wants_other(machines)) {
        playback->failer = machines->type;
        machines->other = target_open(machines->type, options, error);
        if (machines->other == NULL) {
            return false;
        }
        comparer_begin(&machines->comparer, playback, playback->host, machines->other,
                       &(struct comparer_options){.compares_display = true});
    }
    save_if_due(machines);
    return compare(machines, error);
}

bool machines_next(struct machines *machines, struct error *error)
{
    struct playback *const playback = &machines->playback;
    const uint64_t before = playback->frame;
    const bool is_timed = before % TIMING_INTERVAL == 0;
    const uint64_t start = is_timed ? uv_hrtime() : 0;
    bool ok = playback_next(playback, error);
    if (playback->frame != before) {
        const struct game *const game = machines->options.game;
        machines->input = *playback->input;
        machines->input.recorded = game != NULL ? *game->module->served : NULL;
        playback->input = &machines->input;
    }
    ok = ok && (machines->other == NULL || playback_step(playback, machines->other, error)) &&
         compare(machines, error);
    if (ok && is_timed) {
        machines->work += (uv_hrtime() - start) * TIMING_INTERVAL;
        save_if_due(machines);
    }
    return ok;
}

static void swap_disks(struct disk *one, struct disk *other)
{
    const struct disk held = *one;
    *one = *other;
    *other = held;
}

/* A game's replies are recorded, so it can use the disk itself. Any other program uses a copy. */
bool machines_next_on_disk(struct machines *machines, struct disk *saves, bool *has_used_disk,
                           struct error *error)
{
    if (machines->options.game != NULL) {
        swap_disks(&machines->playback.disk, saves);
        const bool ok = machines_next(machines, error);
        swap_disks(&machines->playback.disk, saves);
        *has_used_disk = machines->input.recorded != NULL;
        return ok;
    }
    const struct buffer *const image = &machines->playback.target->own_disk->image;
    struct buffer before = {0};
    buffer_append(&before, image->bytes, image->size);
    const bool ok = machines_next(machines, error);
    *has_used_disk = !buffer_equals(&before, image);
    if (*has_used_disk) {
        disk_save_changed_files(saves, &before, image);
    }
    free(before.bytes);
    return ok;
}

static void restore(struct target *target, uint64_t frame, struct message *saved)
{
    if (target != NULL) {
        target->type->restore(target, saved);
        target->frame = frame;
    }
}

bool machines_approach(struct machines *machines, uint64_t frame, struct error *error)
{
    const struct checkpoint *const last = checkpoints_find(&machines->checkpoints, frame);
    const uint64_t present = machines->playback.frame;
    if (last == NULL || (present <= frame && present >= last->frame)) {
        return present <= frame;
    }
    struct buffer saved = {0};
    checkpoint_unpack(last, &saved);
    struct message rest = message_of(&saved);
    restore(machines->playback.target, last->frame, &rest);
    restore(machines->other, last->frame, &rest);
    free(saved.bytes);
    machines->playback.frame = last->frame;
    machines->work = 0;
    return compare(machines, error);
}
