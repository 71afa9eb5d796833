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
    CELL_OTHER =
        SCREEN_CELL(BARS_ROW, 18), /* a name and a bar: the second player's, or the foe's */
    CELL_SHARED_FOE = SCREEN_CELL(MESSAGE_ROW, 9), /* the foe's, in a game for two */
    CELL_MESSAGE = SCREEN_CELL(MESSAGE_ROW, 10),
    BAR_CELLS = MAX_HEALTH / 2
};

/* What is to be drawn again. A frame draws one of them. */
enum part {
    PART_HEALTH = 0x01,
    PART_PARTNER = 0x02,
    PART_FOE = 0x04,
    PART_SCORE = 0x08,
    PART_MESSAGE = 0x10,
    PART_TOTALS = 0x20,
    PART_ALL = 0x3F
};

static uint16_t first_cell; /* of the street, in the data */
static uint16_t painted_cells;
static uint8_t stale;
static uint8_t shown_foe;

void street_init(void)
{
    memcpy(c64_charset + FIRST_TILE * GLYPH_SIZE, data.tiles, sizeof data.tiles);
    memcpy(c64_charset + FIRST_GLYPH * GLYPH_SIZE, art_glyphs, sizeof art_glyphs);
}

void street_begin(uint8_t street)
{
    static const uint16_t first_cells[MAX_STREETS] = {0, STREET_CELLS, 2 * STREET_CELLS,
                                                      3 * STREET_CELLS, 4 * STREET_CELLS};

    first_cell = first_cells[street];
    vic_write(VIC_CONTROL_X, CONTROL_X_NORMAL | CONTROL_X_MULTICOLOUR);
    vic_write(VIC_BORDER, BLACK);
    vic_write(VIC_BACKGROUND + 1, data.street_dark[street]);
    vic_write(VIC_BACKGROUND + 2, data.street_light[street]);
    if (game.phase == PHASE_OVER) {
        vic_write(VIC_BACKGROUND + 1, RED);
    }
    stale = PART_ALL;
}

void street_show_best(void)
{
    stale |= PART_TOTALS;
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
    c64_fill(c64_colour + CELL_OTHER, WHITE, NAME_SIZE);
}

void street_paint_row(uint8_t row)
{
    if (row == SCORE_ROW) {
        paint_score_row();
        painted_cells = 0;
    } else if (row < BARS_ROW) {
        memcpy(c64_screen + SCREEN_COLUMNS + painted_cells,
               data.street_codes + first_cell + painted_cells, SCREEN_COLUMNS);
        memcpy(c64_colour + SCREEN_COLUMNS + painted_cells,
               data.street_colours + first_cell + painted_cells, SCREEN_COLUMNS);
        painted_cells += SCREEN_COLUMNS;
    } else if (row == BARS_ROW) {
        paint_bars_row();
    } else {
        c64_fill(c64_screen + SCREEN_CELL(MESSAGE_ROW, 0), ' ', SCREEN_COLUMNS);
        c64_fill(c64_colour + SCREEN_CELL(MESSAGE_ROW, 0), YELLOW, SCREEN_COLUMNS);
    }
}

/* Two points of health a cell, in a bar as long as the actor's full health. */
static void draw_bar(uint16_t cell, uint8_t actor)
{
    const uint8_t kind = game.kind[actor];
    const uint8_t length = (uint8_t)(data.kind_health[kind] + 1) >> 1;
    const uint8_t points = game.health[actor];
    const uint8_t full_cells = points >> 1;
    uint8_t *const bar = c64_screen + cell;

    c64_fill(bar, ' ', BAR_CELLS);
    c64_fill(bar, GLYPH_BAR, length);
    c64_fill(bar, GLYPH_BAR + 2, full_cells);
    if (points & 1) {
        bar[full_cells] = GLYPH_BAR + 1;
    }
}

static void draw_name_and_bar(uint16_t cell, uint8_t actor)
{
    const uint8_t name = (uint8_t)(game.kind[actor] * NAME_SIZE);

    memcpy(c64_screen + cell, data.kind_name + name, NAME_SIZE);
    draw_bar(cell + NAME_SIZE + 1, actor);
}

static void draw_health(void)
{
    c64_fill(c64_screen + CELL_LIVES, ' ', MAX_LIVES);
    c64_fill(c64_screen + CELL_LIVES, GLYPH_HEART, game.lives);
    draw_bar(CELL_HEALTH, PLAYER);
}

static void draw_partner(void)
{
    c64_fill(c64_colour + CELL_OTHER + NAME_SIZE + 1, IS_PLAYER(PARTNER) ? GREEN : RED, BAR_CELLS);
    if (IS_PLAYER(PARTNER)) {
        draw_name_and_bar(CELL_OTHER, PARTNER);
    }
}

static void draw_foe(void)
{
    const uint16_t cell = IS_PLAYER(PARTNER) ? CELL_SHARED_FOE : CELL_OTHER;

    shown_foe = game.foe;
    if (cell == CELL_SHARED_FOE && game.phase != PHASE_WAVE) {
        c64_screen[CELL_SHARED_FOE] = ' '; /* the message has the rest of that place */
    } else if (game.foe == PLAYER) {
        c64_fill(c64_screen + cell, ' ', NAME_SIZE + 1 + BAR_CELLS);
    } else {
        draw_name_and_bar(cell, game.foe);
    }
}

static void draw_message(void)
{
    static const char *const by_phase[] = {"",
                                           "PRESS FIRE TO FIGHT!",
                                           "   HERE THEY COME   ",
                                           "                    ",
                                           "G A M E    O V E R !",
                                           "  T H E    E N D !  "};
    const char *message = by_phase[game.phase];

    if (game.phase == PHASE_READY && data.wave_has_boss[game.wave]) {
        message = "HERE COMES THE BOSS!";
    }
    text_print(c64_screen + CELL_MESSAGE, message);
}

static void draw_stale_part(void)
{
    if (stale & PART_HEALTH) {
        draw_health();
    } else if (stale & PART_PARTNER) {
        draw_partner();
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
    stale &= (uint8_t)(stale - 1); /* clears the lowest bit */
}

void street_note_events(void)
{
    if (game.phase == PHASE_TITLE) {
        stale &= PART_SCORE | PART_MESSAGE | PART_TOTALS;
    } else if (game.events & (EVENT_HIT | EVENT_HEAL | EVENT_PHASE)) {
        stale |= PART_FOE | PART_SCORE;
        if (game.events & (EVENT_HURT | EVENT_HEAL)) {
            stale |= IS_PLAYER(PARTNER) ? PART_HEALTH | PART_PARTNER : PART_HEALTH;
        }
    } else if (shown_foe != game.foe) {
        stale |= PART_FOE;
    }
}

void street_draw(void)
{
    if (stale) {
        draw_stale_part();
    }
}
