#include "analysis/fuzz/feedback.h"

#include <stdlib.h>

#include "analysis/solve/rollback.h"

enum {
    MAX_DISCOVERIES = 12, /* of a kind, in a trial; what is passed over is left for a later one */
    SMALL_FIELD = 64,     /* elements */
    STABLE_VALUES = 16,   /* at most, in a sample of play */
    MAX_COMBINATIONS = 16384,
    SAMPLE_FRAMES = 20000,
    COST_BUCKET = 64, /* cycles */
    BRANCH_BLOCK = 256
};

enum feature_kind {
    FEATURE_BRANCH,
    FEATURE_COST,
    FEATURE_VALUE,
    FEATURE_COMBINATION,
    FEATURE_PROGRESS, /* and all that follow */
    FEATURE_KEY = 0x10000
};

static uint64_t feature_of(uint32_t kind, uint64_t detail)
{
    return feature_with(0, (uint64_t)kind << 32 | detail);
}

static bool choose_watched(struct feedback *feedback, const struct game *game, struct error *error)
{
    if (*game->module->game->position != NULL) {
        return position_mask_open(&feedback->watched, game, error);
    }
    position_mask_open_empty(&feedback->watched, game);
    for (size_t at = 0; at < game->state.field_count; ++at) {
        const struct field *const field = &game->state.fields[at];
        if (field->shown > 0 && field->count <= SMALL_FIELD &&
            feedback->watched.byte_count < MAX_WATCHED) {
            position_mask_add(&feedback->watched, field);
        }
    }
    return true;
}

/* A game that fails here does so in a trial too. */
static void choose_stable(struct feedback *feedback, const struct target_options *options)
{
    const struct position_mask *const watched = &feedback->watched;
    struct rollback_host host;
    struct error ignored;
    if (!rollback_open(&host, options, &ignored)) {
        return;
    }
    struct sample {
        uint8_t first_value;
        uint16_t value_count;
        bool has_had[256];
    } *const samples = memory_new(watched->byte_count, sizeof *samples);
    input_begin(&host.playback.stream, &(struct input_plan){.frames = SAMPLE_FRAMES},
                host.module->game);
    do {
        for (size_t at = 0; at < watched->byte_count; ++at) {
            const uint8_t value = host.state[watched->bytes[at]];
            samples[at].first_value = host.playback.frame == 0 ? value : samples[at].first_value;
            samples[at].value_count += !samples[at].has_had[value];
            samples[at].has_had[value] = true;
        }
    } while (rollback_next(&host, &ignored));
    for (size_t at = 0; at < watched->byte_count && feedback->stable_count < MAX_WATCHED; ++at) {
        if (samples[at].value_count <= STABLE_VALUES) {
            feedback->stable[feedback->stable_count++] =
                (struct stable_byte){watched->bytes[at], samples[at].first_value};
        }
    }
    free(samples);
    rollback_close(&host);
}

bool feedback_open(struct feedback *feedback, const struct target_options *options,
                   struct error *error)
{
    if (options->game == NULL) {
        return true;
    }
    if (!choose_watched(feedback, options->game, error)) {
        return false;
    }
    choose_stable(feedback, options);
    return true;
}

void feedback_close(struct feedback *feedback)
{
    position_mask_close(&feedback->watched);
    free(feedback->learnt.bytes);
    free(feedback->discoveries.bytes);
}

void feedback_begin(struct feedback *feedback, struct message new_features,
                    struct executor *executor)
{
    uint64_t feature = 0;
    for (struct message learnt = message_of(&feedback->learnt); learnt.size > 0;) {
        message_take(&learnt, &feature, sizeof feature);
        novelty_forget(&feedback->known, feature);
    }
    while (new_features.size > 0) {
        message_take(&new_features, &feature, sizeof feature);
        novelty_add(&feedback->known, feature);
    }
    feedback->learnt.size = feedback->written = feedback->discoveries.size = 0;
    if (executor->coverage != NULL) {
        memset(executor->coverage->branches, 0, sizeof executor->coverage->branches);
    }
    if (executor->programs[0] != NULL) {
        executor->programs[0]->watch->known.count = 0;
    }
    memset(feedback->passed, 0, sizeof feedback->passed);
    memset(feedback->counts, 0, sizeof feedback->counts);
    feedback->last_combination = 0;
}

static bool has_room(const struct feedback *feedback, enum discovery_kind kind,
                     const struct buffer *route, uint64_t frames)
{
    return feedback->counts[kind] < MAX_DISCOVERIES && route->size <= ROUTE_MAX_SIZE &&
           frames <= ROUTE_MAX_FRAMES;
}

static void learn(struct feedback *feedback, uint64_t feature)
{
    if (novelty_is_new(&feedback->known, feature)) {
        novelty_add(&feedback->known, feature);
        buffer_append(&feedback->learnt, &feature, sizeof feature);
    }
}

bool feedback_write_discovery(struct feedback *feedback, enum discovery_kind kind,
                              const struct buffer *route, uint64_t frames)
{
    if (feedback->learnt.size == feedback->written) {
        return false;
    }
    const struct discovery discovery = {kind, (uint32_t)frames};
    buffer_append(&feedback->discoveries, &discovery, sizeof discovery);
    message_add_part(&feedback->discoveries,
                     (struct message){feedback->learnt.bytes + feedback->written,
                                      feedback->learnt.size - feedback->written});
    message_add_part(&feedback->discoveries, message_of(route));
    feedback->written = feedback->learnt.size;
    ++feedback->counts[kind];
    return true;
}

static bool observe_stable_bytes(struct feedback *feedback, const uint8_t *state,
                                 const struct buffer *route, uint64_t frames)
{
    const struct stable_byte *const stable = feedback->stable;
    uint64_t combination = feature_of(FEATURE_COMBINATION, 0);
    uint32_t progress = 0;
    for (size_t at = 0; at < feedback->stable_count; ++at) {
        combination = combination * 0x100000001B3U + state[stable[at].offset];
        progress += state[stable[at].offset] != stable[at].first_value;
    }
    if (combination == feedback->last_combination) {
        return false;
    }
    feedback->last_combination = combination;
    bool is_new = false;
    if (has_room(feedback, DISCOVERY_PROGRESS, route, frames)) {
        for (size_t at = 0; at < feedback->stable_count; ++at) {
            learn(feedback,
                  feature_of(FEATURE_PROGRESS + progress, at << 8 | state[stable[at].offset]));
        }
        is_new = feedback_write_discovery(feedback, DISCOVERY_PROGRESS, route, frames);
    }
    /* Hashed into a bounded range, since endless combinations would fill the feature set. */
    if (has_room(feedback, DISCOVERY_COMBINATION, route, frames)) {
        learn(feedback,
              feature_of(FEATURE_COMBINATION, feature_with(combination, 0) % MAX_COMBINATIONS));
        is_new |= feedback_write_discovery(feedback, DISCOVERY_COMBINATION, route, frames);
    }
    return is_new;
}

bool feedback_learn_values(struct feedback *feedback)
{
    const struct position_mask *const watched = &feedback->watched;
    const uint8_t *const state = watched->game->module->game->state;
    for (size_t at = 0; at < watched->byte_count; ++at) {
        learn(feedback, feature_of(FEATURE_VALUE, at << 8 | state[watched->bytes[at]]));
    }
    return feedback->learnt.size > feedback->written;
}

bool feedback_observe_state(struct feedback *feedback, const struct buffer *route, uint64_t frames)
{
    const bool has_new_value = has_room(feedback, DISCOVERY_VALUE, route, frames) &&
                               feedback_learn_values(feedback) &&
                               feedback_write_discovery(feedback, DISCOVERY_VALUE, route, frames);
    return observe_stable_bytes(feedback, feedback->watched.game->module->game->state, route,
                                frames) ||
           has_new_value;
}

/* No branch in the loop, so that the compiler makes vector code of it. */
static bool has_new_branch(const uint8_t *branches, const uint8_t *passed)
{
    uint8_t any = 0;
    for (size_t at = 0; at < BRANCH_BLOCK; ++at) {
        any |= (uint8_t)(branches[at] & ~passed[at]);
    }
    return any != 0;
}

/* A foreign program's progress: a key that it was testing for, or a small value in a variable. */
static void observe_program(struct feedback *feedback, const struct buffer *route,
                            const struct executor *executor)
{
    const struct watch *const watch = executor->programs[0]->watch;
    const struct debug_info *const debug = &watch->foreign->debug;
    if (has_room(feedback, DISCOVERY_PROGRESS, route, executor->playback.frame)) {
        for (size_t at = 0; at < watch->match_count; ++at) {
            learn(feedback, feature_of(FEATURE_KEY + (uint32_t)at, watch->matches[at]));
        }
        feedback_write_discovery(feedback, DISCOVERY_PROGRESS, route, executor->playback.frame);
    }
    if (has_room(feedback, DISCOVERY_VALUE, route, executor->playback.frame)) {
        for (size_t at = 0; at < debug->object_count; ++at) {
            const uint8_t value = watch->machine->cpu.state.memory[debug->objects[at].first];
            if (debug->objects[at].size <= 2 && value < STABLE_VALUES) {
                learn(feedback, feature_of(FEATURE_VALUE, at << 8 | value));
            }
        }
        feedback_write_discovery(feedback, DISCOVERY_VALUE, route, executor->playback.frame);
    }
}

void feedback_observe_code(struct feedback *feedback, const struct buffer *route,
                           const struct executor *executor)
{
    if (executor->programs[0] != NULL) {
        observe_program(feedback, route, executor);
    }
    if (!has_room(feedback, DISCOVERY_CODE, route, executor->playback.frame)) {
        return;
    }
    const uint8_t *const branches = executor->coverage->branches;
    const struct extent code = executor->code;
    for (uint32_t block = code.first / BRANCH_BLOCK * BRANCH_BLOCK; block < code.end;
         block += BRANCH_BLOCK) {
        if (!has_new_branch(branches + block, feedback->passed + block)) {
            continue;
        }
        for (uint32_t at = block; at < block + BRANCH_BLOCK; ++at) {
            if (branches[at] != 0 && feedback->passed[at] == 0) {
                feedback->passed[at] = 0xFF;
                learn(feedback, feature_of(FEATURE_BRANCH, at));
            }
        }
    }
    learn(feedback, feature_of(FEATURE_COST, executor->worst / COST_BUCKET));
    feedback_write_discovery(feedback, DISCOVERY_CODE, route, executor->playback.frame);
}
