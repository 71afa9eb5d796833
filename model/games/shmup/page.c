/*
 * The text: the score row, and the page that comes down over the stars for the title and for the
 * end of a game. It is written to both screens, and a page moves by one row a frame.
 */
#include <twin64/c64.h>
#include <twin64/decimal.h>
#include <twin64/text.h>

#include "art.h"
#include "shmup.h"

enum cells {
    SCORE_CELL = 7,
    LIVES_CELL = 14,
    WAVE_CELL = 26,
    BEST_CELL = 34,
    OVER_ROW = 10,
    OVER_COLUMN = 11,
    LIFE = FIRST_GLYPH + ART_GLYPHS_LIFE
};

uint8_t page_still_rows;
uint16_t page_first_star_cell;
uint8_t page_is_turning;

static uint8_t shown_mode;
static uint8_t rows_written;

static void show_score(void)
{
    decimal_show(c64_screen + SCORE_CELL, game.score);
    memcpy(c64_screen2 + SCORE_CELL, c64_screen + SCORE_CELL, SCORE_DIGITS);
}

static void show_lives(void)
{
    static const uint8_t ships[2 * MAX_LIVES] = {LIFE, LIFE, LIFE, LIFE, LIFE, LIFE,
                                                 ' ',  ' ',  ' ',  ' ',  ' ',  ' '};

    memcpy(c64_screen + LIVES_CELL, ships + (uint8_t)(MAX_LIVES - game.lives), MAX_LIVES);
    memcpy(c64_screen2 + LIVES_CELL, c64_screen + LIVES_CELL, MAX_LIVES);
}

static void show_wave(void)
{
    decimal_show(c64_screen + WAVE_CELL, game.wave);
    memcpy(c64_screen2 + WAVE_CELL, c64_screen + WAVE_CELL, sizeof game.wave);
}

void page_show_best(void)
{
    if (data.lives) {
        decimal_show(c64_screen + BEST_CELL, game.best);
        memcpy(c64_screen2 + BEST_CELL, c64_screen + BEST_CELL, SCORE_DIGITS);
    }
}

static void show_mode(void)
{
    shown_mode = game.mode;
    rows_written = 0;
    page_is_turning = shown_mode != MODE_PLAYING || page_still_rows != 1;
    show_score();
    if (data.lives) {
        show_lives();
        show_wave();
    }
    page_show_best();
}

/* A game with no end to its lives shows only a score. */
void page_show_events(void)
{
    if (game.events & EVENT_MODE) {
        show_mode();
    }
    if (game.events & EVENT_HIT) {
        show_score();
    }
    if (data.lives && game.events & (EVENT_DEATH | EVENT_WAVE | EVENT_POWER)) {
        show_lives();
        show_wave();
    }
}

void page_init(void)
{
    text_print(c64_screen, data.lives ? "SCORE:               WAVE    BEST" : "SCORE:");
    memcpy(c64_screen2, c64_screen, SCREEN_COLUMNS);
    c64_fill(c64_colour + LIVES_CELL, LIGHT_BLUE, MAX_LIVES);
    c64_fill(c64_colour + LIVES_CELL + MAX_LIVES, GREY, SCREEN_COLUMNS - LIVES_CELL - MAX_LIVES);
    page_still_rows = 1;
    page_first_star_cell = SCREEN_CELL(2, 0);
    show_mode();
}

static void clear_row(uint8_t row)
{
    const uint16_t cell = (uint16_t)SCREEN_CELL(row, 0);

    c64_fill(c64_screen + cell, ' ', SCREEN_COLUMNS);
    c64_fill(c64_screen2 + cell, ' ', SCREEN_COLUMNS);
    memcpy(c64_colour + cell, star_colours, SCREEN_COLUMNS);
}

static void write_next_row(void)
{
    const uint16_t cell = (uint16_t)SCREEN_CELL(rows_written + 1, 0);

    if (shown_mode != MODE_OVER) {
        const uint8_t row = shown_mode == MODE_WON
                                ? (uint8_t)(PAGE_ENDING * PAGE_ROWS + rows_written)
                                : rows_written;

        memcpy(c64_screen + cell, data.page_text + SCREEN_CELL(row, 0), SCREEN_COLUMNS);
        c64_fill(c64_colour + cell, data.page_colour[row], SCREEN_COLUMNS);
    } else if (rows_written == OVER_ROW) {
        text_print(c64_screen + cell + OVER_COLUMN, "G A M E   O V E R");
        c64_fill(c64_colour + cell, WHITE, SCREEN_COLUMNS);
    }
    memcpy(c64_screen2 + cell, c64_screen + cell, SCREEN_COLUMNS);
    ++rows_written;
}

/* The row just below the still ones stays blank, since the split may show it in part or twice. */
void page_turn(void)
{
    if (shown_mode == MODE_PLAYING) {
        clear_row(--page_still_rows);
        page_first_star_cell -= SCREEN_COLUMNS;
        page_is_turning = page_still_rows != 1;
        return;
    }
    write_next_row();
    if (page_still_rows == rows_written) {
        clear_row(++page_still_rows);
        page_first_star_cell += SCREEN_COLUMNS;
    }
    page_is_turning = rows_written != PAGE_ROWS;
}
