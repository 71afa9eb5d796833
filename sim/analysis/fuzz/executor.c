#include "analysis/fuzz/executor.h"

#include <stdlib.h>

#include "base/guard.h"

/* Milliseconds. No frame that a 6502 can play takes the PC a thousandth of this. */
#define HOST_TIMEOUT 100

static void copy_disk(struct disk *to, const struct disk *from)
{
    disk_close(to);
    disk_copy(to, from);
}

static void save(const struct executor *executor, struct checkpoint *checkpoint)
{
    builtin_save(executor->builtin, &checkpoint->machine);
    copy_disk(&checkpoint->disk, &executor->disk);
}

struct executor *executor_new(const struct target_options *options, enum model model,
                              struct error *error)
{
    struct executor *const executor = memory_new(1, sizeof *executor);
    executor->options = *options;
    executor->options.model = model;
    struct target_options theirs = executor->options;
    theirs.disk = &executor->disk;
    disk_copy(&executor->disk, options->disk);
    executor->builtin = builtin_new(&theirs, error);
    if (executor->builtin == NULL) {
        executor_free(executor);
        return NULL;
    }
    if (builtin_boot(executor->builtin, &executor->init_fault)) {
        builtin_start(executor->builtin, &executor->init_fault);
    }
    save(executor, &executor->power_on);
    guard_set_timeout(HOST_TIMEOUT);
    return executor;
}

void executor_free(struct executor *executor)
{
    if (executor != NULL) {
        executor_stop(executor);
        target_close(executor->builtin != NULL ? &executor->builtin->target : NULL);
        disk_close(&executor->disk);
        disk_close(&executor->power_on.disk);
        disk_close(&executor->mark.disk);
        free(executor);
    }
}

void executor_stop(struct executor *executor)
{
    if (executor->playback.target != NULL) {
        comparer_end(&executor->comparer);
    }
    playback_close(&executor->playback);
}

void executor_mark(struct executor *executor)
{
    save(executor, &executor->mark);
}

/* The host gets there by playing the route. */
static bool go_back(struct executor *executor, const struct checkpoint *checkpoint,
                    const struct script *route)
{
    struct playback *const playback = &executor->playback;
    struct comparer *const comparer = &executor->comparer;
    struct error *const error = &executor->trouble;
    executor_stop(executor);
    builtin_restore(executor->builtin, &checkpoint->machine);
    copy_disk(&executor->disk, &checkpoint->disk);
    if (!playback_open_on(playback, &host_target, &executor->options,
                          &(struct input_plan){.script = route}, error)) {
        *comparer = (struct comparer){0};
        return comparer_fail(comparer, &host_target, error);
    }
    while (playback_next(playback, error)) {
    }
    comparer_begin(
        comparer, playback, playback->target, &executor->builtin->target,
        &(struct comparer_options){.compares_display = true, .limits = executor->limits});
    if (playback->failed) {
        return comparer_fail(comparer, &host_target, error);
    }
    if (executor->init_fault.status != STATUS_OK) {
        *error = executor->init_fault;
        return comparer_fail(comparer, &builtin_target, error);
    }
    return comparer_next(comparer, error) == COMPARER_EQUAL;
}

bool executor_start(struct executor *executor)
{
    return go_back(executor, &executor->power_on, &(struct script){0});
}

bool executor_rewind(struct executor *executor, const struct script *route)
{
    return go_back(executor, &executor->mark, route);
}

bool executor_play(struct executor *executor, const struct script *script)
{
    struct comparer *const comparer = &executor->comparer;
    playback_continue(&executor->playback, &(struct input_plan){.script = script});
    while (executor->frames_left > 0) {
        const bool awaits_storage = executor_awaits_storage(executor);
        const enum comparer_status status = comparer_next(comparer, &executor->trouble);
        if (status == COMPARER_ENDED) {
            return true;
        }
        --executor->frames_left;
        executor->has_used_storage |= awaits_storage;
        if (status != COMPARER_EQUAL && !divergence_is_of_time(&comparer->divergence)) {
            return false;
        }
        const uint32_t cycles = comparer->snapshots[1]->cycles;
        executor->cycles += cycles;
        if (cycles > executor->worst && !comparer->snapshots[1]->is_load) {
            executor->worst = cycles;
        }
        if (status != COMPARER_EQUAL) {
            return false;
        }
    }
    return true;
}
