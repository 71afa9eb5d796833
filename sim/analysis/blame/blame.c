#include "analysis/blame/blame.h"

#include <string.h>

#include "analysis/blame/replay.h"

/* cc65's helpers, such as staspidx, are no call of the game's. C's names begin with _. */
static const char *c_function_at(const struct labels *labels, uint16_t address)
{
    for (size_t at = 0; at < labels->count; ++at) {
        const char *const name = labels->items[at].name;
        if (labels->items[at].address == address && name[0] == '_' && name[1] != '_') {
            return name + 1;
        }
    }
    return NULL;
}

static const struct source_place *function_start(const struct sources *sources, uint16_t pc)
{
    const struct source_place *place = &sources->places[pc];
    if (place->function == NULL) {
        return NULL;
    }
    while (place > sources->places && place[-1].function == place->function) {
        --place;
    }
    return place->file != NULL ? place : NULL;
}

static uint16_t blamed_pc(const struct event *event)
{
    return event->game_pc != 0 ? event->game_pc : event->pc;
}

static struct source_place place_of(const struct blame *blame, const struct event *event)
{
    struct source_place place = blame->sources.places[blamed_pc(event)];
    if (event->game_pc != 0) {
        place.line = code_path_line(&event->path, &blame->sources);
    }
    return place;
}

/* In `x = f()` the mistake is as likely in f, so that is named too. */
static struct blamed locate(const struct blame *blame, const struct event *event)
{
    return (struct blamed){
        event->has_happened,
        event->frame,
        blamed_pc(event),
        place_of(blame, event),
        event->callee != 0 ? c_function_at(&blame->program.labels, event->callee) : NULL,
        event->helper != 0 ? function_start(&blame->sources, event->helper) : NULL};
}

/* The same replay, but ending with an earlier frame and tracing that. */
static struct replay replay_up_to(const struct replay *whole, uint64_t frame)
{
    struct replay replay = *whole;
    replay.fatal_input = frame == whole->last_frame ? whole->fatal_input : NULL;
    replay.traced_frame = replay.last_frame = frame;
    return replay;
}

/* Replays again if that frame was not the traced one, for the game's own line in it. */
static void trace_frame(const struct replay *whole, const struct replay_result *known,
                        uint64_t frame, struct replay_result *traced)
{
    const struct replay replay = replay_up_to(whole, frame);
    if (frame == whole->traced_frame || !replay_run(&replay, traced)) {
        *traced = *known;
    }
}

static void add_write(struct blame *blame, const struct replay *replay,
                      const struct replay_result *result, size_t which)
{
    struct replay_result traced = *result;
    if (result->writes[which].has_happened) {
        trace_frame(replay, result, result->writes[which].frame, &traced);
    }
    blame->writes[blame->write_count++] =
        (struct blamed_write){replay->about->kept[which], locate(blame, &traced.writes[which])};
}

static bool is_reproduced(const struct differences *found, const struct difference *wanted)
{
    for (size_t at = 0; at < differences_kept(found); ++at) {
        if (found->kept[at].part == wanted->part && found->kept[at].offset == wanted->offset) {
            return true;
        }
    }
    return false;
}

/* What is drawn follows from the state, if that differs too. */
static bool is_worth_naming(const struct differences *about, const struct replay_result *result,
                            size_t which)
{
    return is_reproduced(&result->found, &about->kept[which]) &&
           (about->kept[which].part == PART_STATE) == (about->kept[0].part == PART_STATE);
}

/* Causes first, and each line of source once, for the first of the differences that it wrote. */
static void find_writes(struct blame *blame, const struct replay *replay,
                        const struct replay_result *result, size_t most)
{
    const size_t count = differences_kept(replay->about);
    struct source_place places[DIFFERENCES_KEPT];
    bool is_named[DIFFERENCES_KEPT] = {0};
    size_t order[DIFFERENCES_KEPT];
    causes_sort(&result->causes, count, order);
    for (size_t at = 0; at < count; ++at) {
        places[at] = place_of(blame, &result->writes[at]);
    }
    for (size_t n = 0; n < count && blame->write_count < most; ++n) {
        const struct source_place *const place = &places[order[n]];
        size_t first = 0;
        while (first < count &&
               (places[first].file != place->file || places[first].line != place->line ||
                !is_worth_naming(replay->about, result, first))) {
            ++first;
        }
        if (first < count && !is_named[first]) {
            is_named[first] = true;
            add_write(blame, replay, result, first);
        }
    }
}

/* And what differs once the frame has run on past it. */
static void find_fault(struct blame *blame, const struct replay *whole,
                       const struct replay_result *result)
{
    struct replay_result traced;
    trace_frame(whole, result, result->fault.frame, &traced);
    blame->outcome = BLAME_FAULT;
    blame->fault = locate(blame, &traced.fault);
    blame->error = traced.error;
    blame->frame = result->fault.frame;
    struct replay replay = replay_up_to(whole, result->fault.frame);
    replay.about = &result->found;
    if (result->found.count > 0 && replay_run(&replay, &traced)) {
        find_writes(blame, &replay, &traced, 1);
    }
}

static void find_pixel(struct blame *blame, const struct wrong_pixels *wrong,
                       const struct replay *whole)
{
    blame->outcome = BLAME_NO_WRITE;
    if (!pixel_cause_find(wrong, whole->options, whole->plan, &blame->pixel)) {
        return;
    }
    const struct differences about = {.count = 1, .kept = {blame->pixel.place}};
    struct replay replay = replay_up_to(whole, blame->pixel.frame);
    struct replay_result result;
    replay.about = &about;
    replay.last_clock = blame->pixel.clock;
    if (replay_run(&replay, &result) && result.writes[0].has_happened) {
        blame->outcome = BLAME_PIXEL;
        add_write(blame, &replay, &result, 0);
    }
}

void blame_find(struct blame *blame, const struct divergence *divergence,
                const struct target_type *against, const struct target_options *options,
                const struct input_plan *plan)
{
    const bool has_host_failed = divergence->kind == DIVERGENCE_FAULT && divergence->is_hosts_fault;
    *blame = (struct blame){.frame = divergence->frame,
                            .is_fault_known = against == &builtin_target && !has_host_failed};
    if (divergence->kind == DIVERGENCE_NONE || divergence_is_of_time(divergence) ||
        (has_host_failed && !divergence->has_input) ||
        subject_kind_of(options) != SUBJECT_C64_GAME) {
        return;
    }
    if (!program_open(&blame->program, options->game, options->prg_path, &blame->error) ||
        !sources_read(&blame->sources, &blame->program, &blame->error)) {
        blame->outcome = BLAME_NO_SOURCES;
        return;
    }
    const struct replay replay = {.options = options,
                                  .plan = plan,
                                  .labels = &blame->program.labels,
                                  .sources = &blame->sources,
                                  .about = &divergence->differences,
                                  .last_frame = divergence->frame,
                                  .fatal_input = has_host_failed ? &divergence->input : NULL,
                                  .traced_frame = divergence->frame};
    if (divergence->kind == DIVERGENCE_PIXELS) {
        find_pixel(blame, &divergence->pixels, &replay);
        return;
    }
    struct replay_result result;
    if (!replay_run(&replay, &result)) {
        return;
    }
    blame->breaches = result.breaches;
    if (result.fault.has_happened) {
        find_fault(blame, &replay, &result);
        return;
    }
    find_writes(blame, &replay, &result, BLAME_MAX_WRITES);
    blame->outcome = blame->write_count > 0                           ? BLAME_WRITES
                     : against != &builtin_target && !has_host_failed ? BLAME_NOT_REPRODUCED
                                                                      : BLAME_NOTHING;
}

void blame_free(struct blame *blame)
{
    sources_free(&blame->sources);
    program_close(&blame->program);
}
