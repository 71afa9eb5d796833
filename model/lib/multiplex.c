/*
 * Sorted by y, the upper eight sprites get a hardware sprite each, and each lower one reuses the
 * next of those, if it is free in time. If not, then on one frame the lower sprite is left out, and
 * on the next it takes the place of an upper one. So none is left out on both.
 */
#include <twin64/multiplex.h>

#include <string.h>

#include <twin64/chips.h>
#include <twin64/game.h>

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

/*
 * Sprites are sorted into a chain for each band of 16 lines. Unlike sort.h's, that sort is as fast
 * when they come and go, and so change their numbers, as when they stay.
 */
enum {
    FIRST_BAND = 2 * RASTER_SPRITES, /* in `links`, after a link for each sprite of either list */
    BANDS = 16,
    NO_LINK = 0xFF
};

static uint8_t links[FIRST_BAND + BANDS];
static uint8_t turn;

/* For each list, by its first sprite: whether `shown` is in the order in which they were added. */
static uint8_t is_plain[RASTER_SPRITES + 1];

/* A plan is a hot path, so its functions share these in the zero page. */
ZERO_PAGE(static uint8_t sprite; static uint8_t other; static uint8_t at; static uint8_t y;)
ZERO_PAGE(static uint8_t place; static uint8_t line; static uint8_t done;)

/* For the next move: its first line, its soonest end, and the end that is too near a write. */
ZERO_PAGE(static uint8_t first_line; static uint8_t first_done; static uint8_t after_done;)
static uint8_t next_write;
static uint8_t last_upper; /* the place of the upper sprite that was last made to give way */

static void make_plain(void)
{
    place = raster_first_sprite;
    for (other = SPRITE_COUNT; other; --other) {
        raster.shown[place] = place;
        ++place;
    }
    is_plain[raster_first_sprite] = 1;
}

static void sort_sprites(void)
{
    memset(links + FIRST_BAND, NO_LINK, BANDS);
    sprite = raster_next_sprite;
    do {
        --sprite;
        y = raster.y[sprite];
        if ((uint8_t)(y - RASTER_FIRST_Y) > LAST_Y - RASTER_FIRST_Y) {
            continue;
        }
        at = (uint8_t)(y >> 4) | FIRST_BAND;
        while ((other = links[at]) != NO_LINK && raster.y[other] < y) {
            at = other;
        }
        links[sprite] = other;
        links[at] = sprite;
    } while (sprite != raster_first_sprite);
}

static void find_next_write(void)
{
    after_done = raster.line[next_write];
    if (after_done != RASTER_END) {
        after_done -= LINES_BEFORE_WRITE - 1;
    }
}

/* Puts off all further moves until after the next listed write. */
static void pass_write(void)
{
    first_line = raster.line[next_write];
    first_done = RASTER_END;
    if (first_line < RASTER_END - LINES_AFTER_WRITE) {
        first_done = (uint8_t)(first_line + LINES_AFTER_WRITE);
    }
    ++next_write;
    find_next_write();
}

/* Plans a move to `sprite`: the `line` on which it may start, and the one on which it is `done`. */
static void place_lower(void)
{
    other = (uint8_t)(place - SPRITE_COUNT);
    line = raster.y[raster.shown[other]];
    y = raster.y[sprite];
    if ((uint8_t)(y - line) >= SPRITE_LINES + FIRST_MOVE_LINES) {
        line += SPRITE_LINES;
        for (;;) {
            if (line < first_line) {
                line = first_line;
            }
            done = (uint8_t)(line + FIRST_MOVE_LINES);
            if (done < first_done) {
                done = first_done;
            }
            if (y < done) {
                break;
            }
            if (done < after_done) {
                raster.shown[place] = sprite;
                raster.move_line[place] = line;
                first_done = (uint8_t)(done + NEXT_MOVE_LINES);
                ++place;
                return;
            }
            pass_write();
        }
    }
    if (turn & 1) {
        --last_upper;
        raster.shown[last_upper] = sprite;
    }
}

/* Leaves `place` after the last sprite shown. */
static void plan(void)
{
    static uint8_t after_uppers;

    sort_sprites();
    is_plain[raster_first_sprite] = 0;
    if (++turn == TURNS_BEFORE_SLIP) {
        turn = 0;
    }
    raster.line[raster_next] = RASTER_END;
    next_write = raster.ready ^ RASTER_LIST_SIZE;
    while (raster.line[next_write] == RASTER_TOP) {
        ++next_write;
    }
    find_next_write();
    first_line = first_done = 0;
    place = raster_first_sprite;
    after_uppers = last_upper = (uint8_t)(place + SPRITE_COUNT);
    at = FIRST_BAND + RASTER_FIRST_Y / 16;
    do {
        for (sprite = links[at]; sprite != NO_LINK; sprite = links[sprite]) {
            if (place < after_uppers) {
                raster.shown[place] = sprite;
                ++place;
            } else {
                place_lower();
            }
        }
    } while (++at != FIRST_BAND + BANDS);
    if ((uint8_t)(place - raster_first_sprite) != RASTER_SPRITES) {
        raster.move_line[place] = RASTER_END;
    }
}

void multiplex_end(void)
{
    at = (uint8_t)(raster_next_sprite - raster_first_sprite);
    if (at > SPRITE_COUNT) {
        plan();
        at = (uint8_t)(place - raster_first_sprite);
    } else if (!is_plain[raster_first_sprite]) {
        make_plain();
    }
    raster.sprite_count[raster_first_sprite] = at;
    raster_end();
}
