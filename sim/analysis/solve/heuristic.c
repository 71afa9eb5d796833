#include "analysis/solve/heuristic.h"

enum {
    MAX_PAIRS = 512, /* for one position; an action game changes too much at once for them */
    DISTANCE_BITS = 20,
    CHANGE_BITS = 10
};

/* Whether any of the state's values is new in that context. */
static bool add_values(struct novelty *seen, const struct position_mask *mask, uint64_t context,
                       const uint8_t *state)
{
    bool is_new = false;
    for (size_t at = 0; at < mask->byte_count; ++at) {
        is_new |= novelty_add(seen, feature_with(context, at << 8 | state[mask->bytes[at]]));
    }
    return is_new;
}

static uint32_t saturate(uint64_t number, int bits)
{
    return number >> bits == 0 ? (uint32_t)number : (1U << bits) - 1;
}

uint32_t heuristic_rank(struct novelty *seen, const struct position_mask *mask,
                        const uint8_t *start, const uint8_t *before, const uint8_t *state,
                        uint64_t distance)
{
    const uint32_t group =
        saturate(distance, DISTANCE_BITS) << CHANGE_BITS |
        saturate(mask->byte_count - position_changes(mask, start, state), CHANGE_BITS);
    const uint64_t context = feature_with(0, group);
    const bool has_new_value = add_values(seen, mask, context, state);
    bool has_new_pair = false;
    if (position_changes(mask, before, state) * mask->byte_count <= MAX_PAIRS) {
        for (size_t at = 0; at < mask->byte_count; ++at) {
            const uint8_t value = state[mask->bytes[at]];
            has_new_pair |= value != before[mask->bytes[at]] &&
                            add_values(seen, mask, feature_with(context, at << 8 | value), state);
        }
    }
    return (has_new_value ? 0U : has_new_pair ? 1U : 2U) << (DISTANCE_BITS + CHANGE_BITS) | group;
}
