/*
 * Sorted by y, the upper eight sprites get a hardware sprite each, and each lower one reuses the
 * next of those, if it is free in time. If not, then on one frame the lower sprite is left out, and
 * on the next it takes the place of an upper one. So none is left out on both.
 */
#include <twin64/multiplex.h>

#include <twin64/chips.h>
#include <twin64/game.h>
#include <twin64/sort.h>

/* In raster lines, with bad lines and eight sprites slowing the player down. */
enum {
    SPRITE_LINES = 22,    /* from a sprite's y to the first line on which it is free */
    FIRST_MOVE_LINES = 4, /* from a move's line to its end, if it needs an interrupt */
    NEXT_MOVE_LINES = 2,  /* and if it follows another at once */
    LINES_BEFORE_WRITE = RASTER_LEAD + 3, /* a move ends so long before a listed write... */
    LINES_AFTER_WRITE = 7,                /* ...or so long after it */
    LAST_Y = 249
};

/* Turns alternate, but slip now and then: a sprite that shakes in step could lose every one. */
enum {
    TURNS_BEFORE_SLIP = 31
};

static uint8_t order[RASTER_SPRITES]; /* of the sprites as they were added; kept for the sort */
static uint8_t order_count;
static uint8_t keys[RASTER_SPRITES];
static uint8_t turn;

/* For each list, by its first sprite: whether `shown` is in the order in which they were added. */
static uint8_t is_plain[RASTER_SPRITES + 1];

ZERO_PAGE(static uint8_t count; static uint8_t at; static uint8_t place; static uint8_t sprite;)
ZERO_PAGE(static uint8_t y; static uint8_t line; static uint8_t done; static uint8_t next_write;)

static uint8_t first_line; /* for the next move */
static uint8_t first_done;

static void make_plain(void)
{
    place = raster_first_sprite;
    for (at = SPRITE_COUNT; at; --at) {
        raster.shown[place] = place;
        ++place;
    }
    is_plain[raster_first_sprite] = 1;
}

/* Makes `order` hold 0 to count - 1, and keeps what it can of the last frame's. */
static void resize_order(void)
{
    place = 0;
    for (at = 0; at != order_count; ++at) {
        sprite = order[at];
        if (sprite < count) {
            order[place] = sprite;
            ++place;
        }
    }
    for (; place != count; ++place) {
        order[place] = place;
    }
    order_count = count;
}

static void sort_sprites(void)
{
    if (order_count != count) {
        resize_order();
    }
    place = raster_first_sprite;
    for (at = 0; at != count; ++at) {
        y = raster.y[place];
        keys[at] = y;
        ++place;
    }
    sort_by_key(order, keys, count);
}

/* Finds the `line` for the move to `y` that would be shown at `place`, and when it is `done`. */
static uint8_t can_move(void)
{
    sprite = (raster.shown - SPRITE_COUNT)[place];
    line = raster.y[sprite];
    if ((uint8_t)(y - line) < SPRITE_LINES + FIRST_MOVE_LINES) {
        return 0;
    }
    line += SPRITE_LINES;
    for (;;) {
        if (line < first_line) {
            line = first_line;
        }
        done = (uint8_t)(line + FIRST_MOVE_LINES);
        if (done < first_done) {
            done = first_done;
        }
        if (done > y) {
            return 0;
        }
        sprite = raster.line[next_write];
        if (sprite == RASTER_END || (uint8_t)(done + LINES_BEFORE_WRITE) <= sprite) {
            return 1;
        }
        first_line = sprite;
        first_done = sprite < LAST_Y - LINES_AFTER_WRITE ? (uint8_t)(sprite + LINES_AFTER_WRITE)
                                                         : RASTER_END;
        ++next_write;
    }
}

static void plan(void)
{
    static uint8_t after_uppers;
    static uint8_t last_upper;
    static uint8_t lower;

    sort_sprites();
    is_plain[raster_first_sprite] = 0;
    turn = turn == TURNS_BEFORE_SLIP - 1 ? 0 : (uint8_t)(turn + 1);
    raster.line[raster_next] = RASTER_END;
    next_write = raster.ready ^ RASTER_LIST_SIZE;
    while (raster.line[next_write] == RASTER_TOP) {
        ++next_write;
    }
    first_line = first_done = 0;
    place = raster_first_sprite;
    after_uppers = (uint8_t)(place + SPRITE_COUNT);
    last_upper = after_uppers;
    for (at = 0; at != count; ++at) {
        sprite = order[at];
        y = keys[sprite];
        if (y < RASTER_FIRST_Y || y > LAST_Y) {
            continue;
        }
        sprite += raster_first_sprite;
        raster.shown[place] = sprite;
        if (place < after_uppers) {
            ++place;
        } else if (can_move()) {
            raster.move_line[place] = line;
            first_done = (uint8_t)(done + NEXT_MOVE_LINES);
            ++place;
        } else if (turn & 1) {
            --last_upper;
            lower = raster.shown[place];
            raster.shown[last_upper] = lower;
        }
    }
    count = (uint8_t)(place - raster_first_sprite);
    if (count != RASTER_SPRITES) {
        raster.move_line[place] = RASTER_END;
    }
}

void multiplex_end(void)
{
    count = (uint8_t)(raster_next_sprite - raster_first_sprite);
    if (count > SPRITE_COUNT) {
        plan();
    } else if (!is_plain[raster_first_sprite]) {
        make_plain();
    }
    raster.sprite_count[raster_first_sprite] = count;
    raster_end();
}
