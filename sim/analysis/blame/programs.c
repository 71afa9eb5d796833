#include "analysis/blame/programs.h"

#include "target/builtin/builtin.h"
#include "target/builtin/foreign.h"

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

/*
 * Plays both sides again, for the last write and the last read of a clock in each. `given` gets the
 * input, as the first side has paced it.
 */
static void replay(const struct comparison_request *request, const struct divergence *divergence,
                   struct program_blame *blame, struct program_event clock_reads[2],
                   struct script *given)
{
    struct target_options options[] = {replay_options(request, 0), replay_options(request, 1)};
    const bool has_model = subject_kind_of(&options[0]) != SUBJECT_FOREIGN;
    options[1].is_followed = true;
    for (size_t side = 0; side < 2; ++side) {
        options[side].blamed_address = divergence->differences.kept[0].addresses[side];
    }
    struct playback playback;
    struct error error;
    if (!playback_open_on(&playback, has_model ? &host_target : &builtin_target, &options[0],
                          request->plan, &error)) {
        return;
    }
    struct target *const targets[] = {playback.target,
                                      target_open(&builtin_target, &options[1], &error)};
    bool ok = targets[1] != NULL;
    while (ok && playback.frame < divergence->frame) {
        ok = playback_next(&playback, &error) && target_step(targets[1], playback.input, &error);
        if (ok) {
            script_append(given, playback.input, 1);
        }
    }
    for (size_t side = has_model; ok && side < 2; ++side) {
        const struct watch *const watch = builtin_foreign_of(targets[side])->watch;
        const uint16_t address = divergence->differences.kept[0].addresses[side];
        blame->sides[side] = event_of(options[side].foreign, watch->blamed_write, address);
        clock_reads[side] =
            event_of(options[side].foreign, watch->clock_read, watch->clock_address);
    }
    target_close(targets[1]);
    playback_close(&playback);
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

/* Whether a build, against itself with delays, differs in the same thing on the same frame. */
static bool depends_on_time(struct target_options options, const struct script *given,
                            const struct divergence *divergence, uint32_t longest_delay)
{
    struct playback playback;
    struct error error;
    if (!playback_open_on(&playback, &builtin_target, &options,
                          &(struct input_plan){.script = given}, &error)) {
        return false;
    }
    options.longest_delay = longest_delay;
    struct target *const delayed = target_open(&builtin_target, &options, &error);
    bool depends = false;
    if (delayed != NULL) {
        struct comparer comparer;
        struct builds *const builds = builds_new((struct target *[]){playback.target, delayed},
                                                 options.foreign, options.foreign);
        comparer_begin(&comparer, &playback, playback.target, delayed,
                       &(struct comparer_options){.builds = builds});
        const struct divergence *const own = &comparer.divergence;
        while (comparer_next(&comparer, &error) <= COMPARER_DIVERGED &&
               own->kind != DIVERGENCE_FAULT && comparer.frame < divergence->frame) {
        }
        depends = comparer.frame == divergence->frame && own->kind == DIVERGENCE_VALUES &&
                  has_like(&own->differences, &divergence->differences.kept[0]);
        comparer_end(&comparer);
        builds_free(builds);
    }
    target_close(delayed);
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
    struct program_event clock_reads[2] = {0};
    struct script given = {0};
    replay(request, divergence, blame, clock_reads, &given);
    const bool has_two = blame->sides[0].foreign != NULL;
    static const uint32_t delays[] = {500, 2000, 12000}; /* the quickest to play first */
    for (size_t at = 0; has_two && !blame->is_of_timing && at < 2 * COUNT_OF(delays); ++at) {
        blame->timed_side = at % 2;
        blame->is_of_timing =
            depends_on_time(replay_options(request, at % 2), &given, divergence, delays[at / 2]);
    }
    blame->clock_read = clock_reads[blame->timed_side];
    script_free(&given);
}

void program_blame_repoint(struct program_blame *blame, const struct comparison_request *request)
{
    for (size_t side = 0; side < 2; ++side) {
        if (blame->sides[side].foreign != NULL) {
            blame->sides[side].foreign = request->sides[side].options->foreign;
        }
    }
    blame->clock_read.foreign = request->sides[blame->timed_side].options->foreign;
}
