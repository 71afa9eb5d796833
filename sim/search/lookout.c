#include "search/lookout.h"

#include <stdlib.h>

#include "search/rollback.h"

enum {
    MAX_DISCOVERIES = 12, /* of a kind, in a trial; what is passed over is left for a later one */
    SMALL_FIELD = 64,     /* elements */
    CALM_VALUES = 16,     /* at most, in a sample of play */
    MAX_SCENES = 16384,
    SAMPLE_FRAMES = 20000,
    COST_GRAIN = 64, /* cycles */
    BRANCH_BLOCK = 256
};

enum fact_kind {
    FACT_BRANCH,
    FACT_COST,
    FACT_VALUE,
    FACT_SCENE,
    FACT_STAGE /* and all that follow */
};

static uint64_t fact_of(uint32_t kind, uint64_t detail)
{
    return feature_with(0, (uint64_t)kind << 32 | detail);
}

static bool choose_watched(struct lookout *lookout, const struct game *game, struct error *error)
{
    if (*game->module->game->position != NULL) {
        return position_mask_open(&lookout->watched, game, error);
    }
    position_mask_open_empty(&lookout->watched, game);
    for (size_t at = 0; at < game->state.field_count; ++at) {
        const struct field *const field = &game->state.fields[at];
        if (field->shown > 0 && field->count <= SMALL_FIELD &&
            lookout->watched.byte_count < MAX_WATCHED) {
            position_mask_add(&lookout->watched, field);
        }
    }
    return true;
}

/* A game that fails here does so in a trial too. */
static void choose_calm(struct lookout *lookout, const struct target_options *options)
{
    const struct position_mask *const watched = &lookout->watched;
    struct rollback_host walker;
    struct error ignored;
    if (!rollback_open(&walker, options, &ignored)) {
        return;
    }
    struct sample {
        uint8_t first_value;
        uint16_t value_count;
        bool has_had[256];
    } *const samples = memory_new(watched->byte_count, sizeof *samples);
    input_begin(&walker.playback.stream, &(struct input_plan){.frames = SAMPLE_FRAMES},
                walker.module->game);
    do {
        for (size_t at = 0; at < watched->byte_count; ++at) {
            const uint8_t value = walker.state[watched->bytes[at]];
            samples[at].first_value = walker.playback.frame == 0 ? value : samples[at].first_value;
            samples[at].value_count += !samples[at].has_had[value];
            samples[at].has_had[value] = true;
        }
    } while (rollback_next(&walker, &ignored));
    for (size_t at = 0; at < watched->byte_count && lookout->calm_count < MAX_WATCHED; ++at) {
        if (samples[at].value_count <= CALM_VALUES) {
            lookout->calm[lookout->calm_count++] =
                (struct calm_byte){watched->bytes[at], samples[at].first_value};
        }
    }
    free(samples);
    rollback_close(&walker);
}

bool lookout_open(struct lookout *lookout, const struct target_options *options,
                  struct error *error)
{
    if (!choose_watched(lookout, options->game, error)) {
        return false;
    }
    choose_calm(lookout, options);
    return true;
}

void lookout_close(struct lookout *lookout)
{
    position_mask_close(&lookout->watched);
    free(lookout->learnt.bytes);
    free(lookout->discoveries.bytes);
}

void lookout_begin(struct lookout *lookout, struct message new_facts, struct twins *twins)
{
    uint64_t fact = 0;
    for (struct message learnt = message_of(&lookout->learnt); learnt.size > 0;) {
        message_take(&learnt, &fact, sizeof fact);
        novelty_forget(&lookout->known, fact);
    }
    while (new_facts.size > 0) {
        message_take(&new_facts, &fact, sizeof fact);
        novelty_add(&lookout->known, fact);
    }
    lookout->learnt.size = lookout->written = lookout->discoveries.size = 0;
    struct cpu_coverage *const coverage = &twins->builtin->machine.cpu.coverage;
    memset(coverage->branches, 0, sizeof coverage->branches);
    memset(lookout->passed, 0, sizeof lookout->passed);
    memset(lookout->counts, 0, sizeof lookout->counts);
    lookout->last_scene = 0;
}

static bool has_room(const struct lookout *lookout, enum discovery_kind kind,
                     const struct buffer *route, uint64_t frames)
{
    return lookout->counts[kind] < MAX_DISCOVERIES && route->size <= ROUTE_MAX_SIZE &&
           frames <= ROUTE_MAX_FRAMES;
}

static void learn(struct lookout *lookout, uint64_t fact)
{
    if (novelty_is_new(&lookout->known, fact)) {
        novelty_add(&lookout->known, fact);
        buffer_append(&lookout->learnt, &fact, sizeof fact);
    }
}

bool lookout_write_discovery(struct lookout *lookout, enum discovery_kind kind,
                             const struct buffer *route, uint64_t frames)
{
    if (lookout->learnt.size == lookout->written) {
        return false;
    }
    const struct discovery discovery = {kind, (uint32_t)frames};
    buffer_append(&lookout->discoveries, &discovery, sizeof discovery);
    message_add_part(&lookout->discoveries,
                     (struct message){lookout->learnt.bytes + lookout->written,
                                      lookout->learnt.size - lookout->written});
    message_add_part(&lookout->discoveries, message_of(route));
    lookout->written = lookout->learnt.size;
    ++lookout->counts[kind];
    return true;
}

static bool see_calm_bytes(struct lookout *lookout, const uint8_t *state,
                           const struct buffer *route, uint64_t frames)
{
    const struct calm_byte *const calm = lookout->calm;
    uint64_t scene = fact_of(FACT_SCENE, 0);
    uint32_t stage = 0;
    for (size_t at = 0; at < lookout->calm_count; ++at) {
        scene = scene * 0x100000001B3U + state[calm[at].offset];
        stage += state[calm[at].offset] != calm[at].first_value;
    }
    if (scene == lookout->last_scene) {
        return false;
    }
    lookout->last_scene = scene;
    bool is_new = false;
    if (has_room(lookout, DISCOVERY_STAGE, route, frames)) {
        for (size_t at = 0; at < lookout->calm_count; ++at) {
            learn(lookout, fact_of(FACT_STAGE + stage, at << 8 | state[calm[at].offset]));
        }
        is_new = lookout_write_discovery(lookout, DISCOVERY_STAGE, route, frames);
    }
    /* Where there is no end of scenes, they would fill the memory of facts. */
    if (has_room(lookout, DISCOVERY_SCENE, route, frames)) {
        learn(lookout, fact_of(FACT_SCENE, feature_with(scene, 0) % MAX_SCENES));
        is_new |= lookout_write_discovery(lookout, DISCOVERY_SCENE, route, frames);
    }
    return is_new;
}

bool lookout_learn_values(struct lookout *lookout)
{
    const struct position_mask *const watched = &lookout->watched;
    const uint8_t *const state = watched->game->module->game->state;
    for (size_t at = 0; at < watched->byte_count; ++at) {
        learn(lookout, fact_of(FACT_VALUE, at << 8 | state[watched->bytes[at]]));
    }
    return lookout->learnt.size > lookout->written;
}

bool lookout_see_state(struct lookout *lookout, const struct buffer *route, uint64_t frames)
{
    const bool has_new_value = has_room(lookout, DISCOVERY_VALUE, route, frames) &&
                               lookout_learn_values(lookout) &&
                               lookout_write_discovery(lookout, DISCOVERY_VALUE, route, frames);
    return see_calm_bytes(lookout, lookout->watched.game->module->game->state, route, frames) ||
           has_new_value;
}

/* No branch in the loop, so that the compiler makes vector code of it. */
static bool has_news(const uint8_t *branches, const uint8_t *passed)
{
    uint8_t any = 0;
    for (size_t at = 0; at < BRANCH_BLOCK; ++at) {
        any |= (uint8_t)(branches[at] & ~passed[at]);
    }
    return any != 0;
}

void lookout_see_code(struct lookout *lookout, const struct buffer *route,
                      const struct twins *twins)
{
    if (!has_room(lookout, DISCOVERY_CODE, route, twins->playback.frame)) {
        return;
    }
    const struct machine *const machine = &twins->builtin->machine;
    const uint8_t *const branches = machine->cpu.coverage.branches;
    const struct area code = machine->ownership.code;
    for (uint32_t block = code.first / BRANCH_BLOCK * BRANCH_BLOCK;
         block < (uint32_t)code.first + code.size; block += BRANCH_BLOCK) {
        if (!has_news(branches + block, lookout->passed + block)) {
            continue;
        }
        for (uint32_t at = block; at < block + BRANCH_BLOCK; ++at) {
            if (branches[at] != 0 && lookout->passed[at] == 0) {
                lookout->passed[at] = 0xFF;
                learn(lookout, fact_of(FACT_BRANCH, at));
            }
        }
    }
    learn(lookout, fact_of(FACT_COST, twins->worst / COST_GRAIN));
    lookout_write_discovery(lookout, DISCOVERY_CODE, route, twins->playback.frame);
}
