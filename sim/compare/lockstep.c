#include "compare/lockstep.h"

#include <stdlib.h>

#include "target/playback.h"

struct lockstep {
    const struct target_options *options;
    const struct lockstep_options *how;
    struct comparison *comparison;
    struct playback playback;
    struct target *other;
    const struct target_type *at_work; /* whose fault an error would be */
    struct differences found;
};

static bool take_picture(struct lockstep *run, struct target *target, struct picture **picture,
                         struct error *error)
{
    run->at_work = target->type;
    *picture = memory_new(1, sizeof **picture);
    return target->type->picture(target, *picture, error);
}

/* With `compares` false, it only fetches them for the report of a divergence. */
static bool look_at_pictures(struct lockstep *run, bool compares, struct error *error)
{
    struct comparison *const comparison = run->comparison;
    struct picture *pictures[2] = {NULL, NULL};
    const bool ok = take_picture(run, run->playback.host, &pictures[0], error) &&
                    take_picture(run, run->other, &pictures[1], error);
    if (ok && compares) {
        ++comparison->pictures;
        compare_pictures(pictures[0], pictures[1], &run->found);
    }
    for (size_t side = 0; side < 2; ++side) {
        if (ok && run->found.count > 0 && comparison->screens[side] == NULL) {
            comparison->screens[side] = pictures[side];
        } else {
            free(pictures[side]);
        }
    }
    return ok;
}

static bool compare_frame(struct lockstep *run, struct error *error)
{
    struct comparison *const comparison = run->comparison;
    const uint64_t frame = run->playback.frame;
    const uint64_t interval = run->how->picture_interval;
    const struct snapshot *const theirs = run->other->type->read(run->other, error);
    if (theirs == NULL) {
        return false;
    }
    run->found.count = 0;
    compare_snapshots(run->options->game, run->options->draws,
                      host_target.read(run->playback.host, error), theirs, &run->found);
    if (frame > 0 && theirs->has_cycles) {
        comparison->has_cycles = true;
        comparison->missed_frames = theirs->missed_frames;
        comparison->worst_cycles =
            theirs->cycles > comparison->worst_cycles ? theirs->cycles : comparison->worst_cycles;
        if (frame == 1 || theirs->vcs.free_cycles < comparison->free_cycles) {
            comparison->free_cycles = theirs->vcs.free_cycles;
        }
    }
    if (run->found.count > 0 && comparison->divergent_frames == 0 && run->options->draws) {
        struct error no_pictures;
        look_at_pictures(run, false, &no_pictures);
    } else if (interval != 0 && frame != 0 && frame % interval == 0 && run->found.count == 0 &&
               !look_at_pictures(run, true, error)) {
        return false;
    }
    comparison_count(comparison, frame, run->playback.input, &run->found);
    return true;
}

static bool compare_last_picture(struct lockstep *run, struct error *error)
{
    const uint64_t interval = run->how->picture_interval;
    if (interval == 0 || run->playback.frame % interval == 0 || run->found.count > 0) {
        return true;
    }
    if (!look_at_pictures(run, true, error)) {
        return false;
    }
    --run->comparison->frames;
    comparison_count(run->comparison, run->playback.frame, run->playback.input, &run->found);
    return true;
}

static bool compare_run(struct lockstep *run, struct error *error)
{
    for (;;) {
        if (!compare_frame(run, error)) {
            return false;
        }
        if (run->found.count > 0 && !run->how->keeps_going) {
            return true;
        }
        run->at_work = &host_target;
        if (!playback_next(&run->playback, error)) {
            return !run->playback.failed && compare_last_picture(run, error);
        }
        run->at_work = run->other->type;
        if (!run->at_work->step(run->other, run->playback.input, error)) {
            return false;
        }
    }
}

bool lockstep_compare(const struct target_options *options, const struct input_plan *plan,
                      const struct lockstep_options *how, struct comparison *comparison,
                      struct error *error)
{
    *comparison = (struct comparison){.sides = {host_target.name, how->against->name}};
    if (how->against == &host_target) {
        return FAIL(error, STATUS_BAD_INPUT, "the host cannot be compared with itself");
    }
    comparison->compared = memory_printf(
        "%s", !game_is_c64(options->game)
                  ? "state, list order, drawn objects, 262 scanlines, 2000 free cycles"
              : options->draws
                  ? "state, screen, colours, characters, sprites, video and sound registers"
                  : "state");
    struct lockstep run = {options, how, comparison, .at_work = how->against};
    if (!playback_open(&run.playback, options, plan, false, error)) {
        return false;
    }
    struct disk disk;
    disk_copy(&disk, options->disk);
    struct target_options theirs = *options;
    theirs.disk = &disk;
    theirs.plan = plan;
    theirs.picture_interval = how->picture_interval;
    run.other = how->against->open(&theirs, error);
    if (run.other != NULL) {
        comparison->description = memory_printf("%s", run.other->description);
    }
    bool ok = run.other != NULL && compare_run(&run, error);
    if (!ok && error->status == STATUS_FAILED) {
        comparison_count_fault(comparison, run.playback.frame, run.playback.input, run.at_work,
                               error);
        ok = true;
    }
    target_close(run.other);
    disk_close(&disk);
    playback_close(&run.playback);
    return ok && comparison_check_not_empty(comparison, error);
}
