/* The executor's half for foreign programs: one alone, two builds, or a model and one. */
#include <stdlib.h>

#include "analysis/fuzz/executor.h"

void programs_save(const struct executor *executor, struct checkpoint *checkpoint)
{
    for (size_t side = 0; side < 2; ++side) {
        const struct builtin_foreign *const program = executor->programs[side];
        if (program != NULL) {
            builtin_foreign_save(program, &checkpoint->programs[side]);
            disk_close(&checkpoint->disks[side]);
            disk_copy(&checkpoint->disks[side], program->target.own_disk);
        }
    }
}

/* A program that fails before its first frame is a finding, which each start then meets. */
static bool open_side(struct executor *executor, size_t side, struct target_options options,
                      struct error *error)
{
    options.model = executor->options.model;
    options.saves = false;
    options.plan = NULL;
    options.draws = executor->options.other_build != NULL;
    struct target *const target = target_open(&builtin_target, &options, error);
    if (target == NULL && error->status == STATUS_FAILED) {
        executor->init_fault = *error;
        executor->failed_side = (uint8_t)side;
        return true;
    }
    executor->programs[side] = builtin_foreign_of(target);
    if (target != NULL && executor->coverage == NULL) {
        cpu_count_branches(&executor->programs[side]->started.machine.cpu);
        executor->coverage = &executor->programs[side]->started.machine.cpu.coverage;
    }
    return target != NULL;
}

bool programs_open(struct executor *executor, const struct target_options *options,
                   struct error *error)
{
    const bool has_model = options->game != NULL;
    executor->options.foreign = has_model ? NULL : options->foreign;
    executor->code = (struct extent){0, KERNAL_ROM};
    if (!open_side(executor, has_model, *options, error) ||
        (options->other_build != NULL && !open_side(executor, 1, *options->other_build, error))) {
        return false;
    }
    struct builtin_foreign *const *const programs = executor->programs;
    if (options->other_build != NULL && programs[0] != NULL && programs[1] != NULL) {
        executor->builds =
            builds_new((struct target *[]){&programs[0]->target, &programs[1]->target},
                       options->foreign, options->other_build->foreign);
    }
    return true;
}

void programs_close(struct executor *executor)
{
    builds_free(executor->builds);
    for (size_t side = 0; side < 2; ++side) {
        target_close(executor->programs[side] != NULL ? &executor->programs[side]->target : NULL);
        disk_close(&executor->power_on.disks[side]);
        disk_close(&executor->mark.disks[side]);
    }
}

void programs_restore(struct executor *executor, const struct checkpoint *checkpoint)
{
    for (size_t side = 0; side < 2; ++side) {
        struct builtin_foreign *const program = executor->programs[side];
        if (program != NULL) {
            builtin_foreign_restore(program, &checkpoint->programs[side]);
            disk_close(program->target.own_disk);
            disk_copy(program->target.own_disk, &checkpoint->disks[side]);
        }
    }
}

bool programs_begin(struct executor *executor)
{
    struct playback *const playback = &executor->playback;
    struct comparer *const comparer = &executor->comparer;
    struct target *const ours = &executor->programs[0]->target;
    *playback = (struct playback){.target = ours, .frame = ours->frame};
    input_pace_by(&playback->stream, &ours->asking, 0);
    if (executor->programs[1] == NULL) {
        *comparer = (struct comparer){.playback = playback, .frame = ours->frame};
        return true;
    }
    comparer_begin(comparer, playback, ours, &executor->programs[1]->target,
                   &(struct comparer_options){.builds = executor->builds});
    return comparer_next(comparer, &executor->trouble) == COMPARER_EQUAL;
}

uint64_t programs_clock(const struct executor *executor)
{
    uint64_t clock = 0;
    for (size_t side = 0; side < 2; ++side) {
        const struct builtin_foreign *const program = executor->programs[side];
        clock += program != NULL ? program->started.machine.cpu.state.clock : 0;
    }
    return clock;
}
