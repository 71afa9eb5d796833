#include "analysis/solve/heuristic.h"

enum {
    MAX_PAIRS = 512, /* for one position; an action game changes too much at once for them */
    DISTANCE_BITS = 20,
    CHANGE_BITS = 10,
    TIER_SHIFT = DISTANCE_BITS + CHANGE_BITS,
    LATENESS_BITS = 22,
    SELDOM = 16, /* a byte is part of the scene if it changes in fewer than one move in so many */
    MAX_BUSY_BYTES = 24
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

/* Returns how late the scene was discovered if the state has a pair that is new there, or 0. */
static uint64_t add_to_scene(struct heuristic *seen, const struct position_mask *mask,
                             const uint8_t *before, const uint8_t *state)
{
    uint64_t busy[MAX_BUSY_BYTES];
    size_t busy_count = 0;
    uint64_t scene = 0;
    uint64_t lateness = 1;
    const uint16_t discovery = (uint16_t)(seen->discoveries + (seen->discoveries != UINT16_MAX));
    ++seen->move_count;
    for (size_t at = 0; at < mask->byte_count; ++at) {
        const uint8_t value = state[mask->bytes[at]];
        uint32_t *const changes = &seen->changes[at % HEURISTIC_BYTES];
        uint16_t *const discovered = &seen->discovered[at % HEURISTIC_BYTES][value];
        *changes += value != before[mask->bytes[at]];
        if (*changes <= seen->move_count / SELDOM) {
            if (*discovered == 0) {
                *discovered = seen->discoveries = discovery;
            }
            lateness += *discovered;
            scene = scene * 0x100000001B3U + value;
        } else if (busy_count < MAX_BUSY_BYTES) {
            busy[busy_count++] = at << 8 | value;
        }
    }
    scene = feature_with(0, scene);
    bool is_new = false;
    for (size_t one = 0; one < busy_count; ++one) {
        const uint64_t context = feature_with(scene, busy[one]);
        for (size_t other = 0; other <= one; ++other) {
            is_new |= novelty_add(&seen->in_scenes, feature_with(context, busy[other]));
        }
    }
    return is_new ? lateness : 0;
}

uint32_t heuristic_rank(struct heuristic *seen, const struct position_mask *mask,
                        const uint8_t *start, const uint8_t *before, const uint8_t *state,
                        uint64_t distance)
{
    const uint32_t group =
        saturate(distance, DISTANCE_BITS) << CHANGE_BITS |
        saturate(mask->byte_count - position_changes(mask, start, state), CHANGE_BITS);
    const uint64_t context = feature_with(0, group);
    const bool has_new_value = add_values(&seen->in_groups, mask, context, state);
    bool has_new_pair = false;
    if (position_changes(mask, before, state) * mask->byte_count <= MAX_PAIRS) {
        for (size_t at = 0; at < mask->byte_count; ++at) {
            const uint8_t value = state[mask->bytes[at]];
            has_new_pair |=
                value != before[mask->bytes[at]] &&
                add_values(&seen->in_groups, mask, feature_with(context, at << 8 | value), state);
        }
    }
    const uint64_t lateness = add_to_scene(seen, mask, before, state);
    if (has_new_value || has_new_pair) {
        return (has_new_value ? 0U : 1U) << TIER_SHIFT | group;
    }
    if (lateness == 0) {
        return 3U << TIER_SHIFT | group;
    }
    const uint32_t age = (1U << LATENESS_BITS) - 1 - saturate(lateness, LATENESS_BITS);
    return 2U << TIER_SHIFT | saturate(distance, TIER_SHIFT - LATENESS_BITS) << LATENESS_BITS | age;
}
