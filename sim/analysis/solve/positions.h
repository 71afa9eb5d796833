/*
 * A set of positions, each with a state of the game and a payload for the caller. Two states are
 * the same position if they agree in the entries of GAME_POSITION, or in everything if there are
 * none.
 */
#ifndef SIM_ANALYSIS_SOLVE_POSITIONS_H
#define SIM_ANALYSIS_SOLVE_POSITIONS_H

#include "subject/game.h"

#define NO_POSITION UINT32_MAX

struct mask_word {
    size_t offset;
    uint64_t bits;
};

/* Which bytes of a state, as the PC lays it out, tell positions apart. */
struct position_mask {
    const struct game *game;
    uint8_t *image;    /* 0xFF in those fields */
    size_t extra_size; /* of a state, after the struct `game`; all of it counts */
    size_t count;
    struct mask_word *words;
    size_t byte_count;
    uint32_t *bytes; /* the same, as offsets */
};

void position_mask_open_empty(struct position_mask *mask, const struct game *game);

/* With the game's own position. Close it either way. */
bool position_mask_open(struct position_mask *mask, const struct game *game, struct error *error);
void position_mask_add(struct position_mask *mask, const struct field *field);
void position_mask_add_all(struct position_mask *mask);
void position_mask_extend(struct position_mask *mask, size_t extra_size);
void position_mask_close(struct position_mask *mask);

/* In how many of those bytes two states differ. */
uint32_t position_changes(const struct position_mask *mask, const uint8_t *one,
                          const uint8_t *other);

struct positions {
    const struct position_mask *mask;
    size_t state_size;
    size_t padded_size; /* in whole words, which is how states are hashed and compared */
    size_t record_size; /* the padded state, then the payload */
    uint8_t *key;       /* a padded copy of the state that is being looked up */
    uint32_t count;
    uint8_t **blocks;
    size_t block_capacity;
    struct position_slot *slots;
    size_t slot_count;          /* a power of two */
    bool has_merged;            /* two states that differ were taken for one position */
    const struct field *merged; /* in which they did, or NULL */
};

void positions_open(struct positions *positions, const struct position_mask *mask,
                    size_t payload_size);
void positions_close(struct positions *positions);

/* Both give the position's number; they count from 0 in the order of adding. */
uint32_t positions_find(const struct positions *positions, const uint8_t *state);
uint32_t positions_add(struct positions *positions, const uint8_t *state, bool *is_new);

/* Whether a state differs from the one that is kept for its position. If so, it notes the merge. */
bool positions_note_merge(struct positions *positions, uint32_t number, const uint8_t *state);

/* Its peak size in bytes if `more` positions were added. */
uint64_t positions_memory(const struct positions *positions, size_t more);

/* Whether twin64 would keep within `limit` bytes with `more` positions and `other` bytes besides.
 */
bool positions_fit(const struct positions *positions, size_t more, uint64_t other, uint64_t limit);

#define POSITIONS_IN_BLOCK 1024

/* A state and its payload never move. */
static inline uint8_t *positions_state(const struct positions *positions, uint32_t number)
{
    return positions->blocks[number / POSITIONS_IN_BLOCK] +
           number % POSITIONS_IN_BLOCK * positions->record_size;
}

static inline void *positions_payload(const struct positions *positions, uint32_t number)
{
    return positions_state(positions, number) + positions->padded_size;
}

#endif
