/* Which of a game's fields a file has covered, and on how many frames. */
#ifndef SIM_CAPTURE_SCOPE_H
#define SIM_CAPTURE_SCOPE_H

#include "base/memory.h"
#include "game/game.h"

/*
 * An element of a field, hidden or not, or a derived value, whose `index` is then its place among
 * those. The name may be in any case, and as taken[3] or bullet.x.
 */
bool column_find(const struct game *game, const char *name, struct column *column);

struct scope {
    const struct game *game;
    uint64_t *counts; /* by an element's place in the image; then the derived values */
};

void scope_open(struct scope *scope, const struct game *game);
void scope_close(struct scope *scope);

static inline uint64_t *scope_count_of(const struct scope *scope, const struct field *field,
                                       uint32_t index)
{
    return &scope->counts[field != NULL ? field->offset + index * field->stride
                                        : scope->game->state.size + index];
}

/* Two lists, of items such as "x", "taken_0 to taken_2" and "keys (on 3 of 50)". */
struct account {
    uint64_t frames;
    struct buffer *compared;
    struct buffer *left_out;
};

/* `count` is on how many of the frames it was compared. */
void account_add(const struct account *account, const char *name, uint64_t count);

void scope_tell(const struct scope *scope, const struct account *account);

/* Adds an item to a list that commas part. */
void list_add(struct buffer *list, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
