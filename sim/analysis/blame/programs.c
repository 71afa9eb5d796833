#include "analysis/blame/programs.h"

#include "target/builtin/builtin.h"
#include "target/builtin/foreign.h"

enum {
    SHORT_DELAY = 500, /* cycles, at most */
    DELAYED_FRAMES = 30
};

static struct program_event event_of(const struct foreign *foreign, struct last_write write,
                                     uint16_t address)
{
    return (struct program_event){write.frame > 0, write.frame > 0 ? write.frame - 1 : 0, write.pc,
                                  address, foreign};
}

static struct target_options replay_options(const struct comparison_request *request, size_t side)
{
    struct target_options options = *request->sides[side].options;
    options.saves = options.checks_faults = options.true_drive = false;
    options.plan = request->plan;
    return options;
}

/* Both sides, played again to the divergence. */
struct replay {
    struct target_options options[2];
    struct playback playback;
    struct target *targets[2];
    struct script given; /* the input, as the first side has paced it */
    struct program_event clock_reads[2];
};

/* Finds the last write and the last read of a clock in each side. Close it either way. */
static bool replay_open(struct replay *replay, const struct comparison_request *request,
                        const struct divergence *divergence, struct program_blame *blame)
{
    *replay = (struct replay){.options = {replay_options(request, 0), replay_options(request, 1)}};
    struct target_options *const options = replay->options;
    struct playback *const playback = &replay->playback;
    struct target **const targets = replay->targets;
    const uint16_t *const addresses = divergence->differences.kept[0].addresses;
    const uint16_t *const pointers = divergence->differences.kept[0].pointers;
    const bool has_model = subject_kind_of(&options[0]) != SUBJECT_FOREIGN;
    options[1].is_followed = true;
    for (size_t side = 0; side < 2; ++side) {
        options[side].blamed_address = addresses[side];
        options[side].blamed_pointer = pointers[side];
    }
    struct error error;
    if (!playback_open_on(playback, has_model ? &host_target : &builtin_target, &options[0],
                          request->plan, &error)) {
        return false;
    }
    targets[0] = playback->target;
    targets[1] = target_open(&builtin_target, &options[1], &error);
    bool ok = targets[1] != NULL;
    while (ok && playback->frame < divergence->frame) {
        ok = playback_next(playback, &error) && target_step(targets[1], playback->input, &error);
        if (ok) {
            script_append(&replay->given, playback->input, 1);
        }
    }
    for (size_t side = has_model; ok && side < 2; ++side) {
        const struct watch *const watch = builtin_foreign_of(targets[side])->watch;
        blame->sides[side] = event_of(options[side].foreign, watch->blamed_write, addresses[side]);
        blame->pointers[side] =
            event_of(options[side].foreign, watch->pointer_write, pointers[side]);
        replay->clock_reads[side] =
            event_of(options[side].foreign, watch->clock_read, watch->clock_address);
    }
    return ok;
}

static void replay_close(struct replay *replay)
{
    if (replay->targets[0] != NULL) {
        target_close(replay->targets[1]);
        playback_close(&replay->playback);
    }
    script_free(&replay->given);
}

static bool has_like(const struct differences *found, const struct difference *wanted)
{
    for (size_t at = 0; at < differences_kept(found); ++at) {
        const struct difference *const each = &found->kept[at];
        if (each->part == wanted->part &&
            (each->part == PART_STATE ? strcmp(each->name, wanted->name) == 0
                                      : each->array == wanted->array)) {
            return true;
        }
    }
    return false;
}

/* Whether two runs of one build now differ in the same thing as the two builds do. */
static bool differ_alike(struct target *const runs[2], const struct foreign *foreign,
                         const struct difference *wanted)
{
    struct error error;
    const struct snapshot *const snapshots[] = {runs[0]->type->read(runs[0], &error),
                                                runs[1]->type->read(runs[1], &error)};
    if (snapshots[0] == NULL || snapshots[1] == NULL ||
        runs[0]->asking.ending != runs[1]->asking.ending) {
        return false;
    }
    struct differences found = {0};
    struct builds *const builds = builds_new(runs, foreign, foreign);
    builds_compare(builds, snapshots, &found);
    builds_free(builds);
    return has_like(&found, wanted);
}

static bool is_just_before(uint64_t frame, uint64_t later)
{
    return frame <= later && later - frame <= DELAYED_FRAMES;
}

/*
 * Plays one build again with delays. Long ones make it many times slower, so they come only in the
 * first frames, whose lost time shifts every later clock, and just before the events that matter.
 */
static bool depends_on_time(const struct replay *replay, size_t side, uint32_t longest_delay,
                            const struct program_event *write, const struct divergence *divergence)
{
    struct target_options options = replay->options[side];
    options.blamed_address = options.blamed_pointer = 0;
    options.longest_delay = longest_delay;
    struct playback playback;
    struct error error;
    if (!playback_open_on(&playback, &builtin_target, &options,
                          &(struct input_plan){.script = &replay->given}, &error)) {
        return false;
    }
    bool ok = true;
    while (ok && playback.frame < divergence->frame) {
        const uint64_t frame = playback.frame;
        const bool is_delayed = longest_delay == SHORT_DELAY || frame < DELAYED_FRAMES ||
                                is_just_before(frame, write->frame) ||
                                is_just_before(frame, replay->clock_reads[side].frame) ||
                                is_just_before(frame, divergence->frame);
        builtin_foreign_of(playback.target)->longest_delay = is_delayed ? longest_delay : 0;
        ok = playback_next(&playback, &error);
    }
    const bool depends =
        ok && differ_alike((struct target *[]){replay->targets[side], playback.target},
                           options.foreign, &divergence->differences.kept[0]);
    playback_close(&playback);
    return depends;
}

void program_blame_find(struct program_blame *blame, const struct comparison_request *request,
                        const struct divergence *divergence)
{
    *blame = (struct program_blame){0};
    if (divergence->kind == DIVERGENCE_FAULT && !divergence->is_hosts_fault) {
        const uint16_t pc = divergence->fault.fault.pc;
        blame->sides[divergence->side] = (struct program_event){
            pc != 0, divergence->frame, pc, 0, request->sides[divergence->side].options->foreign};
    }
    for (size_t side = 0; side < 2; ++side) {
        if (divergence->writers[side] != 0) {
            blame->sides[side] =
                (struct program_event){true, divergence->frame, divergence->writers[side], 0,
                                       request->sides[side].options->foreign};
        }
    }
    if (divergence->kind != DIVERGENCE_VALUES ||
        divergence->differences.kept[0].addresses[1] == 0) {
        return;
    }
    struct replay replay;
    const bool has_two =
        replay_open(&replay, request, divergence, blame) && blame->sides[0].foreign != NULL;
    static const uint32_t delays[] = {SHORT_DELAY, 2000, 12000};
    for (size_t at = 0; has_two && !blame->is_of_timing && at < 2 * COUNT_OF(delays); ++at) {
        const size_t side = blame->timed_side = at % 2;
        blame->is_of_timing =
            depends_on_time(&replay, side, delays[at / 2], &blame->sides[side], divergence);
    }
    blame->clock_read = replay.clock_reads[blame->timed_side];
    replay_close(&replay);
}

void program_blame_repoint(struct program_blame *blame, const struct comparison_request *request)
{
    for (size_t side = 0; side < 2; ++side) {
        if (blame->sides[side].foreign != NULL) {
            blame->sides[side].foreign = blame->pointers[side].foreign =
                request->sides[side].options->foreign;
        }
    }
    blame->clock_read.foreign = request->sides[blame->timed_side].options->foreign;
}
