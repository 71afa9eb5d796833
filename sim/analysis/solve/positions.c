#include "analysis/solve/positions.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define FIRST_SLOT_COUNT 1024
#define BASE_MEMORY (10 << 20) /* bytes: twin64 itself, and a struct heuristic */

struct position_slot {
    uint32_t hash;
    uint32_t after; /* the position's number plus one; 0 in an empty slot */
};

static size_t round_to_words(size_t size)
{
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

static uint64_t word_at(const uint8_t *state, size_t offset)
{
    uint64_t word = 0;
    memcpy(&word, state + offset, sizeof word);
    return word;
}

void position_mask_extend(struct position_mask *mask, size_t extra_size)
{
    const size_t state_size = mask->game->module->game->state_size;
    const size_t size = round_to_words(state_size + extra_size);
    uint8_t *const bytes = memory_new(size, 1);
    layout_from_image(&mask->game->state, mask->image, bytes);
    memset(bytes + state_size, 0xFF, extra_size);
    free(mask->words);
    free(mask->bytes);
    mask->words = memory_new(size / sizeof(uint64_t), sizeof *mask->words);
    mask->bytes = memory_new(size, sizeof *mask->bytes);
    mask->extra_size = extra_size;
    mask->count = 0;
    for (size_t offset = 0; offset < size; offset += sizeof(uint64_t)) {
        if (word_at(bytes, offset) != 0) {
            mask->words[mask->count++] = (struct mask_word){offset, word_at(bytes, offset)};
        }
    }
    mask->byte_count = 0;
    for (uint32_t offset = 0; offset < size; ++offset) {
        if (bytes[offset] != 0) {
            mask->bytes[mask->byte_count++] = offset;
        }
    }
    free(bytes);
}

void position_mask_add(struct position_mask *mask, const struct field *field)
{
    for (uint32_t index = 0; index < field->count; ++index) {
        for (uint8_t byte = 0; byte < field->width; ++byte) {
            mask->image[field_byte_offset(field, index, byte)] = 0xFF;
        }
    }
    position_mask_extend(mask, mask->extra_size);
}

void position_mask_add_all(struct position_mask *mask)
{
    memset(mask->image, 0xFF, mask->game->state.size);
    position_mask_extend(mask, mask->extra_size);
}

/* The field that holds a byte of the struct `game`; NULL for padding or a redzone. */
static const struct field *field_at(const struct game *game, size_t offset)
{
    const struct span *span = game->state.spans;
    while (offset - span->host_offset >= span->size) {
        if (++span == game->state.spans + game->state.span_count) {
            return NULL;
        }
    }
    const struct field *field = game->state.fields + game->state.field_count - 1;
    while (field->offset > span->offset + offset - span->host_offset) {
        --field;
    }
    return field;
}

/* Returns whether there was one. */
static bool add_entry(struct position_mask *mask, const char *name)
{
    bool is_found = false;
    for (size_t at = 0; at < mask->game->state.field_count; ++at) {
        const struct field *const field = &mask->game->state.fields[at];
        if (strcmp(name, field->group) == 0 || strcmp(name, field->name) == 0) {
            position_mask_add(mask, field);
            is_found = true;
        }
    }
    return is_found;
}

void position_mask_open_empty(struct position_mask *mask, const struct game *game)
{
    *mask = (struct position_mask){.game = game, .image = memory_new(game->state.size, 1)};
}

bool position_mask_open(struct position_mask *mask, const struct game *game, struct error *error)
{
    const struct module_game *const described = game->module->game;
    position_mask_open_empty(mask, game);
    if (*described->position == NULL) {
        position_mask_add_all(mask);
    }
    for (const char *const *name = described->position; *name != NULL; ++name) {
        if (!add_entry(mask, *name)) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: PART(%s) names nothing in GAME_STATE",
                        game->name, *name);
        }
    }
    return true;
}

void position_mask_close(struct position_mask *mask)
{
    free(mask->image);
    free(mask->words);
    free(mask->bytes);
}

uint32_t position_changes(const struct position_mask *mask, const uint8_t *one,
                          const uint8_t *other)
{
    uint32_t count = 0;
    for (size_t at = 0; at < mask->byte_count; ++at) {
        count += one[mask->bytes[at]] != other[mask->bytes[at]];
    }
    return count;
}

void positions_open(struct positions *positions, const struct position_mask *mask,
                    size_t payload_size)
{
    const size_t state_size = mask->game->module->game->state_size + mask->extra_size;
    *positions =
        (struct positions){.mask = mask,
                           .state_size = state_size,
                           .padded_size = round_to_words(state_size),
                           .key = memory_new(round_to_words(state_size), 1),
                           .record_size = round_to_words(state_size) + round_to_words(payload_size),
                           .slots = memory_new(FIRST_SLOT_COUNT, sizeof *positions->slots),
                           .slot_count = FIRST_SLOT_COUNT};
}

void positions_close(struct positions *positions)
{
    for (size_t block = 0; block * POSITIONS_IN_BLOCK < positions->count; ++block) {
        free(positions->blocks[block]);
    }
    free((void *)positions->blocks);
    free(positions->slots);
    free(positions->key);
    *positions = (struct positions){0};
}

static uint32_t hash_of(const struct position_mask *mask, const uint8_t *state)
{
    uint64_t hash = 0;
    for (const struct mask_word *word = mask->words; word < mask->words + mask->count; ++word) {
        hash =
            (hash ^ hash >> 32 ^ (word_at(state, word->offset) & word->bits)) * 0x9E3779B97F4A7C15U;
    }
    return (uint32_t)((hash ^ hash >> 32) * 0xBF58476D1CE4E5B9U >> 32);
}

static bool is_same(const struct position_mask *mask, const uint8_t *one, const uint8_t *other)
{
    uint64_t different = 0;
    for (const struct mask_word *word = mask->words; word < mask->words + mask->count; ++word) {
        different |= (word_at(one, word->offset) ^ word_at(other, word->offset)) & word->bits;
    }
    return different == 0;
}

/* The slot that holds the state's position, or else the empty one that would. */
static struct position_slot *find_slot(const struct positions *positions, const uint8_t *state,
                                       uint32_t *hash)
{
    memcpy(positions->key, state, positions->state_size);
    *hash = hash_of(positions->mask, positions->key);
    for (size_t at = *hash;; ++at) {
        struct position_slot *const slot = &positions->slots[at & (positions->slot_count - 1)];
        if (slot->after == 0 ||
            (slot->hash == *hash && is_same(positions->mask, positions->key,
                                            positions_state(positions, slot->after - 1)))) {
            return slot;
        }
    }
}

uint32_t positions_find(const struct positions *positions, const uint8_t *state)
{
    uint32_t hash = 0;
    return find_slot(positions, state, &hash)->after - 1;
}

static bool needs_more_slots(uint64_t count, uint64_t slot_count)
{
    return count >= slot_count / 4 * 3;
}

static void double_slots(struct positions *positions)
{
    const size_t last = 2 * positions->slot_count - 1;
    struct position_slot *const slots = memory_new(last + 1, sizeof *slots);
    for (size_t old = 0; old < positions->slot_count; ++old) {
        if (positions->slots[old].after != 0) {
            size_t at = positions->slots[old].hash & last;
            while (slots[at].after != 0) {
                at = (at + 1) & last;
            }
            slots[at] = positions->slots[old];
        }
    }
    free(positions->slots);
    positions->slots = slots;
    positions->slot_count = last + 1;
}

uint32_t positions_add(struct positions *positions, const uint8_t *state, bool *is_new)
{
    uint32_t hash = 0;
    struct position_slot *const slot = find_slot(positions, state, &hash);
    *is_new = slot->after == 0;
    if (!*is_new) {
        return slot->after - 1;
    }
    const uint32_t number = positions->count++;
    if (number % POSITIONS_IN_BLOCK == 0) {
        const size_t block = number / POSITIONS_IN_BLOCK;
        positions->blocks = memory_grow((void *)positions->blocks, &positions->block_capacity,
                                        block + 1, sizeof *positions->blocks);
        positions->blocks[block] = memory_new(POSITIONS_IN_BLOCK, positions->record_size);
    }
    memcpy(positions_state(positions, number), state, positions->state_size);
    *slot = (struct position_slot){hash, number + 1};
    if (needs_more_slots(positions->count, positions->slot_count)) {
        double_slots(positions);
    }
    return number;
}

bool positions_note_merge(struct positions *positions, uint32_t number, const uint8_t *state)
{
    const uint8_t *const kept = positions_state(positions, number);
    if (memcmp(kept, state, positions->state_size) == 0) {
        return false;
    }
    if (!positions->has_merged) {
        size_t offset = 0;
        while (kept[offset] == state[offset]) {
            ++offset;
        }
        positions->has_merged = true;
        positions->merged = field_at(positions->mask->game, offset);
    }
    return true;
}

uint64_t positions_memory(const struct positions *positions, size_t more)
{
    const uint64_t count = (uint64_t)positions->count + more;
    uint64_t slot_count = positions->slot_count;
    uint64_t old_slot_count = 0;
    for (; needs_more_slots(count, slot_count); slot_count *= 2) {
        old_slot_count = slot_count;
    }
    return (count + POSITIONS_IN_BLOCK) * positions->record_size +
           (slot_count + old_slot_count) * sizeof *positions->slots;
}

bool positions_fit(const struct positions *positions, size_t more, uint64_t other, uint64_t limit)
{
    return positions->count < NO_POSITION - 1 - more &&
           positions_memory(positions, more) + other + BASE_MEMORY <= limit;
}
