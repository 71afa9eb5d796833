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
    if (executor->builtin != NULL) {
        builtin_save(executor->builtin, &checkpoint->machine);
        copy_disk(&checkpoint->disk, &executor->disk);
    }
    programs_save(executor, checkpoint);
}

static bool open_game(struct executor *executor, struct error *error)
{
    struct target_options theirs = executor->options;
    theirs.disk = &executor->disk;
    disk_copy(&executor->disk, executor->options.disk);
    struct builtin *const builtin = executor->builtin = builtin_new(&theirs, error);
    if (builtin == NULL) {
        return false;
    }
    if (builtin_boot(builtin, &executor->init_fault)) {
        builtin_start(builtin, &executor->init_fault);
    }
    const struct area code = builtin->ownership.code;
    cpu_count_branches(&builtin->machine.cpu);
    executor->coverage = &builtin->machine.cpu.coverage;
    executor->code = (struct extent){code.first, (uint32_t)code.first + code.size};
    return true;
}

struct executor *executor_new(const struct target_options *options, enum model model,
                              struct error *error)
{
    struct executor *const executor = memory_new(1, sizeof *executor);
    executor->options = *options;
    executor->options.model = model;
    if (!(subject_kind_of(options) == SUBJECT_FOREIGN ? programs_open(executor, options, error)
                                                      : open_game(executor, error))) {
        executor_free(executor);
        return NULL;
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
        programs_close(executor);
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
    /* A foreign program is only lent to the playback. */
    executor->playback.target = executor->playback.host;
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
    if (executor->builtin != NULL) {
        builtin_restore(executor->builtin, &checkpoint->machine);
        copy_disk(&executor->disk, &checkpoint->disk);
    } else if (executor->init_fault.status != STATUS_OK) {
        *comparer = (struct comparer){0};
        *error = executor->init_fault;
        comparer_fail(comparer, &builtin_target, error);
        comparer->divergence.side = executor->failed_side;
        return false;
    }
    programs_restore(executor, checkpoint);
    if (executor->programs[0] != NULL) {
        return programs_begin(executor);
    }
    if (!playback_open_on(playback, &host_target, &executor->options,
                          &(struct input_plan){.script = route}, error)) {
        *comparer = (struct comparer){0};
        return comparer_fail(comparer, &host_target, error);
    }
    while (playback_next(playback, error)) {
    }
    comparer_begin(
        comparer, playback, playback->target,
        executor->builtin != NULL ? &executor->builtin->target : &executor->programs[1]->target,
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
        const uint64_t clock = programs_clock(executor);
        const enum comparer_status status =
            (comparer->sides[1] != NULL ? comparer_next : comparer_next_alone)(comparer,
                                                                               &executor->trouble);
        executor->cycles += programs_clock(executor) - clock;
        if (status == COMPARER_ENDED) {
            return true;
        }
        --executor->frames_left;
        executor->has_used_storage |= awaits_storage;
        if (status != COMPARER_EQUAL && !divergence_is_of_time(&comparer->divergence)) {
            return false;
        }
        const uint32_t cycles = executor->builtin != NULL ? comparer->snapshots[1]->cycles : 0;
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
