#include "analysis/fuzz/finding.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <uv.h>

#include "analysis/fuzz/shortcut.h"
#include "base/cleanup.h"
#include "base/file.h"

/* All work is counted in 6502 cycles, so that no result depends on the PC's clock. */
#define MOST_WORK 5000000000U
#define WORK_OF_A_FRAME 400
#define WORK_OF_A_START 200000
#define WORK_OF_A_HANG 150000000
#define WORK_OF_A_FOLLOWED_CYCLE 3
#define FEW_LINES 8
#define INTERRUPTED_DIVISOR 16 /* times less work, after Ctrl-C */

struct shrinking {
    struct shrink_oracle oracle;
    struct executor *executor;
    struct divergence *failure;
    uint64_t work; /* beside the executor's cycles */
};

static bool fails_alike(void *context, struct script *script)
{
    struct shrinking *const shrinking = context;
    struct executor *const executor = shrinking->executor;
    const struct divergence *const failure = &executor->comparer.divergence;
    executor->frames_left = MAX_FRAMES;
    const bool has_started = executor_start(executor);
    const bool fails = !has_started || !executor_play(executor, script);
    if (fails && has_started) {
        steps_cut(script, &executor->playback.stream);
    } else if (fails) {
        script_free(script);
    }
    shrinking->work += WORK_OF_A_START + WORK_OF_A_FRAME * executor->playback.frame;
    if (fails && failure->kind == DIVERGENCE_FAULT && failure->fault.fault.kind == FAULT_HANG) {
        shrinking->work += WORK_OF_A_HANG;
    }
    const uint64_t cycles =
        executor->cycles * (executor->options.is_followed ? WORK_OF_A_FOLLOWED_CYCLE : 1);
    if (shrinking->work + cycles > MOST_WORK / (cleanup_interrupted() ? INTERRUPTED_DIVISOR : 1)) {
        shrinking->oracle.tries_left = 0;
    }
    executor_stop(executor);
    return executor->comparer.status == COMPARER_DIVERGED &&
           divergence_is_like(failure, shrinking->failure);
}

/* Generated input uses all of both joysticks, and a finding seldom needs that much. */
static void shrink_by_dropping_controls(struct script *script, struct shrink_oracle *oracle)
{
    const uint16_t second = sticks_of(0, JOY_FIRE * 2 - 1);
    const uint16_t dropped[] = {second,   (uint16_t)~second, JOY_UP,  JOY_DOWN,
                                JOY_LEFT, JOY_RIGHT,         JOY_FIRE};
    for (size_t which = 0; which < COUNT_OF(dropped); ++which) {
        struct script candidate = {0};
        bool is_used = false;
        for (size_t at = 0; at < script->count; ++at) {
            struct script_step step = script->steps[at];
            const uint16_t sticks = input_sticks(&step.input);
            is_used |= (sticks & dropped[which]) != 0;
            input_set_sticks(&step.input, sticks & (uint16_t)~dropped[which]);
            script_append_step(&candidate, &step);
        }
        if (is_used) {
            shrink_try(script, &candidate, oracle);
        }
        script_free(&candidate);
    }
}

static void shrink(struct script *script, const struct target_options *options,
                   struct shrink_oracle *oracle)
{
    if (options->game != NULL && options->game->module->game->prompt == NULL &&
        !cleanup_interrupted()) {
        shrink_by_shortcuts(script, options, oracle);
    }
    if (options->game == NULL) {
        shrink_by_dropping_controls(script, oracle);
    }
    bool has_shrunk = true;
    while (has_shrunk) {
        has_shrunk = shrink_by_deleting(script, oracle);
        has_shrunk |= shrink_by_joining(script, oracle);
        has_shrunk = has_shrunk || (script->count > FEW_LINES && shrink_at_random(script, oracle));
        has_shrunk = has_shrunk || shrink_each_step(script, oracle);
    }
}

bool finding_shrink(struct executor *executor, struct divergence *failure, struct script *script)
{
    struct shrinking shrinking = {{fails_alike, &shrinking, UINT64_MAX}, executor, failure, 0};
    executor->limits = divergence_limits(failure);
    executor->cycles = 0;
    bool ok = fails_alike(&shrinking, script);
    if (ok) {
        shrink(script, &executor->options, &shrinking.oracle);
        ok = fails_alike(&shrinking, script);
    }
    if (ok) {
        *failure = executor->comparer.divergence;
    }
    /* A failure in game_init needs no input, but a script with no frames would compare nothing. */
    script_append(script, &(struct game_input){0}, script->count == 0);
    return ok;
}

char *finding_save(const char *folder, const char *name, const struct divergence *failure,
                   const struct script *script, struct error *error)
{
    char *const steps = script_text(script);
    char *const text = script->origin != NULL
                           ? memory_printf(SCRIPT_ORIGIN "%s\n%s", script->origin, steps)
                           : memory_printf("%s", steps);
    char *const stem = memory_printf("%s%s%s-%" PRIu64, folder != NULL ? folder : "",
                                     folder != NULL && *path_name(folder) != '\0' ? "/" : "", name,
                                     failure->frame);
    const struct buffer contents = {.bytes = (uint8_t *)text, .size = strlen(text)};
    char *path = file_reserve(stem, ".txt", &contents, error);
    if (path != NULL && !file_write(path, text, contents.size, error)) {
        if (!file_has_contents(path)) {
            remove(path);
        }
        free(path);
        path = NULL;
    }
    free(stem);
    free(text);
    free(steps);
    return path;
}
