/* The game's screen: the score line, a street from the data, the health bars and a message. */
#include <string.h>

#include <twin64/text.h>

#include "draw.h"

enum rows {
    SCORE_ROW = 0,
    BARS_ROW = 23,
    MESSAGE_ROW = 24
};

enum cells {
    CELL_SCORE = SCREEN_CELL(SCORE_ROW, 7),
    CELL_WAVE = SCREEN_CELL(SCORE_ROW, 21),
    CELL_BEST = SCREEN_CELL(SCORE_ROW, 33),
    CELL_LIVES = SCREEN_CELL(BARS_ROW, 1),
    CELL_HEALTH = SCREEN_CELL(BARS_ROW, 5),
    CELL_FOE_NAME = SCREEN_CELL(BARS_ROW, 18),
    CELL_FOE_HEALTH = SCREEN_CELL(BARS_ROW, 27),
    CELL_MESSAGE = SCREEN_CELL(MESSAGE_ROW, 10),
    BAR_CELLS = MAX_HEALTH / 2,
    MESSAGE_SIZE = 20
};

/* What is to be drawn again. A frame draws one of them. */
enum part {
    PART_HEALTH = 0x01,
    PART_FOE = 0x02,
    PART_SCORE = 0x04,
    PART_MESSAGE = 0x08,
    PART_TOTALS = 0x10,
    PART_ALL = 0x1F
};

static uint16_t first_cell; /* of the street, in the data */
static uint8_t stale;
static uint8_t shown_foe;

ZERO_PAGE(static uint8_t at; static uint8_t points; static uint8_t room;)

void street_init(void)
{
    memcpy(c64_charset + FIRST_TILE * GLYPH_SIZE, data.tiles, sizeof data.tiles);
    memcpy(c64_charset + FIRST_GLYPH * GLYPH_SIZE, art_glyphs, sizeof art_glyphs);
}

void street_begin(uint8_t street)
{
    static const uint16_t first_cells[MAX_STREETS] = {0, STREET_CELLS, 2 * STREET_CELLS,
                                                      3 * STREET_CELLS, 4 * STREET_CELLS};

    at = street;
    first_cell = first_cells[at];
    vic_write(VIC_CONTROL_X, CONTROL_X_NORMAL | CONTROL_X_MULTICOLOUR);
    vic_write(VIC_BORDER, BLACK);
    vic_write(VIC_BACKGROUND + 1, data.street_dark[at]);
    vic_write(VIC_BACKGROUND + 2, data.street_light[at]);
    if (game.phase == PHASE_OVER) {
        vic_write(VIC_BACKGROUND + 1, RED);
    }
    stale = PART_ALL;
}

static void paint_score_row(void)
{
    c64_fill(c64_screen, ' ', SCREEN_COLUMNS);
    c64_fill(c64_colour, CYAN, SCREEN_COLUMNS);
    text_print(c64_screen + CELL_SCORE - 6, "SCORE");
    text_print(c64_screen + CELL_WAVE - 5, "WAVE");
    text_print(c64_screen + CELL_BEST - 5, "BEST");
}

static void paint_bars_row(void)
{
    c64_fill(c64_screen + SCREEN_CELL(BARS_ROW, 0), ' ', SCREEN_COLUMNS);
    c64_fill(c64_colour + CELL_LIVES, RED, SCREEN_COLUMNS - 1);
    c64_fill(c64_colour + CELL_HEALTH, GREEN, BAR_CELLS);
    c64_fill(c64_colour + CELL_FOE_NAME, WHITE, NAME_SIZE);
}

void street_paint_row(uint8_t row)
{
    static uint16_t cell;

    if (row == SCORE_ROW) {
        paint_score_row();
        cell = 0;
    } else if (row < BARS_ROW) {
        memcpy(c64_screen + SCREEN_COLUMNS + cell, data.street_codes + first_cell + cell,
               SCREEN_COLUMNS);
        memcpy(c64_colour + SCREEN_COLUMNS + cell, data.street_colours + first_cell + cell,
               SCREEN_COLUMNS);
        cell += SCREEN_COLUMNS;
    } else if (row == BARS_ROW) {
        paint_bars_row();
    } else {
        c64_fill(c64_screen + SCREEN_CELL(MESSAGE_ROW, 0), ' ', SCREEN_COLUMNS);
        c64_fill(c64_colour + CELL_MESSAGE, YELLOW, MESSAGE_SIZE);
    }
}

/* `actor`'s health, from column `at`: two points a cell, in a bar as long as its full health. */
static void draw_bar(void)
{
    static uint8_t cells_left;

    points = game.health[actor];
    scratch = game.kind[actor];
    room = (uint8_t)(data.kind_health[scratch] + 1);
    room >>= 1;
    cells_left = BAR_CELLS;
    do {
        scratch = ' ';
        if (points >= 2) {
            scratch = GLYPH_BAR + 2;
            points -= 2;
            --room;
        } else if (room) {
            scratch = (uint8_t)(points + GLYPH_BAR);
            points = 0;
            --room;
        }
        (c64_screen + SCREEN_CELL(BARS_ROW, 0))[at] = scratch;
        ++at;
    } while (--cells_left);
}

static void draw_health(void)
{
    for (at = 0; at != MAX_LIVES; ++at) {
        scratch = at < game.lives ? GLYPH_HEART : ' ';
        (c64_screen + CELL_LIVES)[at] = scratch;
    }
    actor = PLAYER;
    at = CELL_HEALTH % SCREEN_COLUMNS;
    draw_bar();
}

static void draw_foe(void)
{
    actor = shown_foe = game.foe;
    if (actor == PLAYER) {
        c64_fill(c64_screen + CELL_FOE_NAME, ' ', NAME_SIZE + 1 + BAR_CELLS);
        return;
    }
    room = (uint8_t)(game.kind[actor] * NAME_SIZE);
    memcpy(c64_screen + CELL_FOE_NAME, data.kind_name + room, NAME_SIZE);
    at = CELL_FOE_HEALTH % SCREEN_COLUMNS;
    draw_bar();
}

/* By phase. */
static void draw_message(void)
{
    static const char *const messages[] = {"", "PRESS FIRE TO FIGHT!", "   HERE THEY COME   ",
                                           "                    ", "G A M E    O V E R !"};

    text_print(c64_screen + CELL_MESSAGE, messages[game.phase]);
}

static void draw_stale_part(void)
{
    if (stale & PART_HEALTH) {
        draw_health();
    } else if (stale & PART_FOE) {
        draw_foe();
    } else if (stale & PART_SCORE) {
        decimal_show(c64_screen + CELL_SCORE, game.score);
    } else if (stale & PART_MESSAGE) {
        draw_message();
    } else {
        decimal_show(c64_screen + CELL_WAVE, game.wave_number);
        decimal_show(c64_screen + CELL_BEST, game.best);
    }
    scratch = (uint8_t)(stale - 1);
    stale &= scratch; /* clears the lowest bit */
}

/* A frame on which something happens has enough to do, so its display update waits for the next. */
void street_draw(void)
{
    if (game.phase == PHASE_TITLE) {
        stale &= PART_SCORE | PART_MESSAGE | PART_TOTALS;
    } else if (game.events & (EVENT_HIT | EVENT_HEAL | EVENT_PHASE)) {
        stale |= game.events & (EVENT_HURT | EVENT_HEAL) ? PART_HEALTH | PART_FOE | PART_SCORE
                                                         : PART_FOE | PART_SCORE;
        return;
    } else if (shown_foe != game.foe) {
        stale |= PART_FOE;
    }
    if (stale) {
        draw_stale_part();
    }
}
