/* One side's last few frames, for the report of a divergence. */
#ifndef SIM_ANALYSIS_COMPARE_HISTORY_H
#define SIM_ANALYSIS_COMPARE_HISTORY_H

#include <cJSON.h>

#include "analysis/compare/difference.h"

#define HISTORY_FRAMES 9 /* the divergent one, and those before it */

struct history {
    struct schema schema;
    size_t row_size; /* of a state's image, or of all the values */
    uint8_t *rows;   /* in a ring; NULL if it keeps none */
    uint64_t frames[HISTORY_FRAMES];
    uint8_t joys[HISTORY_FRAMES];
    uint8_t joy2s[HISTORY_FRAMES];
    uint64_t count;
};

void history_begin(struct history *history, const struct schema *schema);
void history_end(struct history *history);

static inline bool history_has(const struct history *history, uint64_t frame)
{
    return history->count > 0 && history->frames[(history->count - 1) % HISTORY_FRAMES] == frame;
}

/* A frame that it has already is passed over. The input may be NULL. */
void history_add(struct history *history, uint64_t frame, const struct game_input *frame_input,
                 const struct snapshot *snapshot);

/* Gives each difference its value on the row before the last. */
void history_find_befores(const struct history *history, struct differences *found);

/* An object for each row, whose first key is `unit`. */
cJSON *history_to_json(const struct history *history, const char *unit);

#endif
