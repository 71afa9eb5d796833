#include "analysis/solve/shrink.h"

#define RANDOM_TRIES 1500
#define MOST_HOLDS 4 /* in one of them */

static size_t count_presses(const struct script *script)
{
    size_t count = 0;
    for (size_t at = 0; at < script->count; ++at) {
        count += (size_t)__builtin_popcount(input_sticks(&script->steps[at].input));
    }
    return count;
}

static bool is_shorter(const struct script *one, const struct script *other)
{
    return one->count != other->count     ? one->count < other->count
           : one->frames != other->frames ? one->frames < other->frames
                                          : count_presses(one) < count_presses(other);
}

bool shrink_try(struct script *script, struct script *candidate, struct shrink_oracle *oracle)
{
    bool is_taken = false;
    if (oracle->tries_left > 0) {
        --oracle->tries_left;
        is_taken = oracle->accepts(oracle->context, candidate) && is_shorter(candidate, script);
    }
    if (is_taken) {
        steps_exchange(script, candidate);
    }
    script_free(candidate);
    return is_taken;
}

/* With `by`, if there is one, in place of the steps from `first` up to `end`. */
static bool try_replacing(struct script *script, size_t first, size_t end,
                          const struct script_step *by, struct shrink_oracle *oracle)
{
    struct script candidate = {0};
    steps_append(&candidate, script, 0, first);
    if (by != NULL) {
        script_append_step(&candidate, by);
    }
    steps_append(&candidate, script, end, script->count);
    return shrink_try(script, &candidate, oracle);
}

/* Tries a change on long runs of steps, and then on ever shorter ones. */
static bool sweep(struct script *script, size_t shortest,
                  bool (*change)(struct script *script, size_t first, size_t end,
                                 struct shrink_oracle *oracle),
                  struct shrink_oracle *oracle)
{
    enum {
        FINE = 4 /* runs up to this long are tried at every place */
    };
    bool has_shrunk = false;
    for (size_t size = script->count / 2 + 1; size >= shortest;
         size = size > 2 * FINE ? size / 2 : size - 1) {
        for (size_t first = 0; first + size <= script->count && oracle->tries_left > 0;) {
            if (change(script, first, first + size, oracle)) {
                has_shrunk = true;
            } else {
                first += size > FINE ? size / 2 : 1;
            }
        }
    }
    return has_shrunk;
}

static bool try_deleting(struct script *script, size_t first, size_t end,
                         struct shrink_oracle *oracle)
{
    return try_replacing(script, first, end, NULL, oracle);
}

bool shrink_by_deleting(struct script *script, struct shrink_oracle *oracle)
{
    return sweep(script, 1, try_deleting, oracle);
}

static bool is_all_holds(const struct script *script, size_t first, size_t end, uint64_t *frames)
{
    *frames = 0;
    for (size_t at = first; at < end; ++at) {
        if (script->steps[at].line != NULL) {
            return false;
        }
        *frames += script->steps[at].frames;
    }
    return true;
}

static bool try_joining(struct script *script, size_t first, size_t end,
                        struct shrink_oracle *oracle)
{
    struct script_step hold = {0};
    if (!is_all_holds(script, first, end, &hold.frames)) {
        return false;
    }
    const uint16_t joys[] = {input_sticks(&script->steps[first].input),
                             input_sticks(&script->steps[end - 1].input), 0};
    for (size_t at = 0; at < COUNT_OF(joys); ++at) {
        hold.input = input_holding(joys[at]);
        const bool is_new = at == 0 || (joys[at] != joys[0] && joys[at] != joys[at - 1]);
        if (is_new && try_replacing(script, first, end, &hold, oracle)) {
            return true;
        }
    }
    return false;
}

bool shrink_by_joining(struct script *script, struct shrink_oracle *oracle)
{
    return sweep(script, 2, try_joining, oracle);
}

/* With fewer holds in place of a random run of steps, that last as long. */
static bool try_at_random(struct script *script, struct random *random,
                          struct shrink_oracle *oracle)
{
    const uint32_t count = (uint32_t)script->count;
    const uint32_t size = 2 + random_below(random, count - 1);
    const uint32_t first = random_below(random, count - size + 1);
    uint64_t frames = 0;
    if (!is_all_holds(script, first, first + size, &frames)) {
        return false;
    }
    struct script candidate = {0};
    steps_append(&candidate, script, 0, first);
    for (uint32_t left = 1 + random_below(random, size < MOST_HOLDS + 1 ? size - 1 : MOST_HOLDS);
         left > 0; --left) {
        const uint64_t held = left > 1 ? random_next(random) % (2 * frames / left + 1) : frames;
        const struct game_input sticks =
            input_holding(input_sticks(&script->steps[random_below(random, count)].input));
        script_append(&candidate, &sticks, held);
        frames -= held;
    }
    steps_append(&candidate, script, first + size, count);
    return shrink_try(script, &candidate, oracle);
}

bool shrink_at_random(struct script *script, struct shrink_oracle *oracle)
{
    struct random random = {script->frames + script->count};
    for (int tries = 0; tries < RANDOM_TRIES && script->count > 1 && oracle->tries_left > 0;
         ++tries) {
        if (try_at_random(script, &random, oracle)) {
            return true;
        }
    }
    return false;
}

bool shrink_each_step(struct script *script, struct shrink_oracle *oracle)
{
    bool has_shrunk = false;
    for (size_t at = 0; at < script->count; ++at) {
        for (uint16_t bit = sticks_of(0, JOY_FIRE); bit != 0 && at < script->count; bit >>= 1) {
            struct script_step step = script->steps[at];
            const uint16_t sticks = input_sticks(&step.input);
            input_set_sticks(&step.input, sticks ^ bit);
            has_shrunk |= (sticks & bit) != 0 && try_replacing(script, at, at + 1, &step, oracle);
        }
        for (uint64_t cut = at < script->count ? script->steps[at].frames / 2 : 0;
             cut > 0 && at < script->count; cut /= 2) {
            struct script_step step = script->steps[at];
            if (step.frames > cut) {
                step.frames -= cut;
                has_shrunk |= try_replacing(script, at, at + 1, &step, oracle);
            }
        }
    }
    return has_shrunk;
}
