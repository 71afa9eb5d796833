/* What `solve` is to reach: comparisons of fields, derived values and numbers, joined by &&. */
#ifndef SIM_ANALYSIS_SOLVE_GOAL_H
#define SIM_ANALYSIS_SOLVE_GOAL_H

#include "analysis/solve/positions.h"

#define GOAL_MAX_COMPARISONS 64

struct term {
    enum {
        TERM_NUMBER,
        TERM_FIELD,
        TERM_DERIVED
    } kind;
    const struct field *field;
    int64_t number; /* the number itself, the field's element, or the derived value's index */
};

/* A comparison holds if it allows the order that its terms are in. */
enum order {
    ORDER_LESS = 1,
    ORDER_EQUAL = 2,
    ORDER_GREATER = 4
};

struct goal {
    const struct game *game;
    size_t count;
    struct goal_comparison {
        struct term terms[2];
        uint8_t allowed; /* enum order bits */
    } comparisons[GOAL_MAX_COMPARISONS];
    bool has_derived;
    uint8_t *image; /* of the state; only these bytes of it are kept up to date */
    struct goal_byte {
        size_t offset;
        size_t host_offset;
    } * bytes;
    size_t byte_count;
    int64_t *derived;
};

/* Free it either way. */
bool goal_parse(struct goal *goal, const struct game *game, const char *text, struct error *error);
void goal_free(struct goal *goal);

/* The game's position and the goal's fields, so that a search sees them change. Close it either
 * way. */
bool goal_open_mask(const struct goal *goal, struct position_mask *mask, struct error *error);

/* By how much the running host misses the goal, summed over its comparisons. 0 if it holds. */
uint64_t goal_distance(const struct goal *goal);

#endif
