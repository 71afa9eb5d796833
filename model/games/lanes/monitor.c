/* The screen of a scripted fight: its counters, a wall and the four lanes. */
#include <twin64/text.h>

#include "draw.h"

enum rows {
    TEXT_ROWS = 7,
    WALL_ROW = 8,
    PLANE_ROW = 10,
    BELOW_PLANE_ROW = 23
};

enum cells {
    CELL_FRAME = SCREEN_CELL(2, 9),
    CELL_PASS = SCREEN_CELL(2, 23),
    CELL_RESULT = SCREEN_CELL(2, 35),
    CELL_ORDER = SCREEN_CELL(3, 9),
    CELL_LANES = SCREEN_CELL(3, 23),
    CELL_ATTACKS = SCREEN_CELL(4, 9),
    CELL_HITS = SCREEN_CELL(4, 23),
    CELL_WIDEST = SCREEN_CELL(5, 9),
    CELL_OUTSIDE = SCREEN_CELL(5, 23),
    CELL_CYCLES = SCREEN_CELL(6, 9),
    CELL_WORST = SCREEN_CELL(6, 23)
};

enum {
    RESULT_SIZE = 4
};

static uint8_t is_stale;
static uint8_t shown_result;
static uint8_t lane_digits[PLANE_BOTTOM + 1]; /* by y */

void monitor_init(void)
{
    uint8_t lane;

    for (lane = 0; lane != LANES; ++lane) {
        c64_fill(lane_digits + PLANE_TOP + lane * LANE_HEIGHT, lane | '0', LANE_HEIGHT);
    }
}

void monitor_begin(void)
{
    vic_write(VIC_CONTROL_X, CONTROL_X_NORMAL);
    is_stale = 1;
    shown_result = RESULT_NONE;
}

void monitor_paint_row(uint8_t row)
{
    static const char *const labels[TEXT_ROWS] = {" LANES: THE FIGHT MONITOR",
                                                  "",
                                                  " FRAME   000   PASS    000  RESULT ----",
                                                  " ORDER   0000  LANES   0000",
                                                  " ATTACKS 0000  HITS    0000",
                                                  " WIDEST  0     OUTSIDE 0000",
                                                  " CYCLES        WORST"};
    static const uint8_t colours[BELOW_PLANE_ROW] = {
        YELLOW,    WHITE,     WHITE,     WHITE, WHITE, WHITE,  CYAN,   BLACK,
        RED,       RED,       BROWN,     BROWN, BROWN, ORANGE, ORANGE, ORANGE,
        DARK_GREY, DARK_GREY, DARK_GREY, GREY,  GREY,  GREY,   GREY};
    const uint16_t cell = (uint16_t)SCREEN_CELL(row, 0);
    uint8_t code = ' ';

    if (row < BELOW_PLANE_ROW) {
        c64_fill(c64_colour + cell, colours[row], SCREEN_COLUMNS);
        if (row >= WALL_ROW) {
            code = row < PLANE_ROW ? GLYPH_BRICKS : ' ' | REVERSE;
        }
    }
    c64_fill(c64_screen + cell, code, SCREEN_COLUMNS);
    if (row < TEXT_ROWS) {
        text_print(c64_screen + cell, labels[row]);
    } else if (row == TEXT_ROWS) {
        figure_place(FIGURE_LAST, CELL_CYCLES);
        figure_place(FIGURE_WORST, CELL_WORST);
    }
}

static void draw_result(void)
{
    static const char words[] = "----PASSFAIL";
    static const uint8_t borders[] = {BLACK, GREEN, RED};
    uint8_t letter;
    uint8_t at;

    shown_result = game.result;
    vic_write(VIC_BORDER, borders[shown_result]);
    letter = (uint8_t)(shown_result * RESULT_SIZE);
    for (at = 0; at != RESULT_SIZE; ++at, ++letter) {
        const uint8_t code = SCREEN_CODE(words[letter]);

        (c64_screen + CELL_RESULT)[at] = code;
    }
}

/* decimal_show without its loop, in a third of the time. */
#define SHOW(cell, digits, n) (c64_screen[(cell) + (n)] = (uint8_t)((digits)[n] | '0'))
#define SHOW_THREE(cell, digits) \
    (SHOW(cell, digits, 0), SHOW(cell, digits, 1), SHOW(cell, digits, 2))
#define SHOW_FOUR(cell, digits) (SHOW_THREE(cell, digits), SHOW(cell, digits, 3))

static void draw_counts(void)
{
    SHOW_THREE(CELL_PASS, game.pass);
    SHOW_FOUR(CELL_ATTACKS, game.attacks);
    SHOW_FOUR(CELL_HITS, game.hits);
    SHOW_FOUR(CELL_OUTSIDE, game.outside);
    c64_screen[CELL_WIDEST] = game.widest < 10 ? (uint8_t)(game.widest | '0') : '+';
    if (shown_result != game.result) {
        draw_result();
    }
    is_stale = 0;
}

#define DRAW_LANE(n) (c64_screen[CELL_LANES + (n)] = lane_digits[game.y[n]])

void monitor_draw(void)
{
    SHOW_THREE(CELL_FRAME, game.pass_frame);
    SHOW_FOUR(CELL_ORDER, game.order);
    DRAW_LANE(0);
    DRAW_LANE(1);
    DRAW_LANE(2);
    DRAW_LANE(3);
    /* The first frame of a pass has enough to do, so its counts wait for the next. */
    if (game.tick == 1) {
        is_stale = 1;
    } else if (game.events || is_stale) {
        draw_counts();
    }
    figure_sample();
}
