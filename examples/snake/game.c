/* Snake: eat the apples, grow, and keep off the walls and your own tail. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/random.h>
#include <twin64/text.h>

#include "art.h"

#define GAME_SUMMARY "eat, grow, and keep off your own tail"

enum {
    WIDTH = 16, /* so that a cell's number is one byte */
    HEIGHT = 16,
    CELLS = WIDTH * HEIGHT,
    START_CELL = 8 * WIDTH + 3,
    CORNER = SCREEN_CELL(5, 12), /* of the field, on the screen */
    FIRST_GLYPH = 64
};

#define GAME_DATA                   \
    FIELD(uint8_t, frames_per_move) \
    FIELD(uint8_t, growth)

/* Each cell of the body holds the joystick direction in which the snake left it; others hold 0. */
#define GAME_STATE               \
    FIELD(uint16_t, score)       \
    FIELD(uint8_t, is_alive)     \
    FIELD(uint8_t, head)         \
    FIELD(uint8_t, tail)         \
    FIELD(uint8_t, heading)      \
    FIELD(uint8_t, to_grow)      \
    FIELD(uint8_t, apple)        \
    FIELD(uint8_t, wait)         \
    FIELD(uint16_t, random)      \
    ARRAY(uint8_t, cells, CELLS) \
    HIDDEN(cells)

#define GAME_VERDICT          \
    EXPECT(score, game.score) \
    EXPECT(head, game.head)
#define GAME_INVARIANTS HOLDS(game.cells[game.head] != 0 && game.cells[game.tail] != 0)

#include <twin64/define.h>

static uint8_t beside(uint8_t cell, uint8_t direction)
{
    if (direction & (JOY_UP | JOY_DOWN)) {
        return (uint8_t)(direction == JOY_UP ? cell - WIDTH : cell + WIDTH);
    }
    return (uint8_t)(direction == JOY_LEFT ? cell - 1 : cell + 1);
}

/* Each sum wraps, so one comparison finds the first and the last row, or column. */
static uint8_t is_wall(uint8_t cell)
{
    return (uint8_t)(cell + WIDTH) < 2 * WIDTH || (uint8_t)(cell + 1) % WIDTH < 2;
}

/* On the next free cell after a random one. Once the snake fills the field, anywhere. */
static void drop_apple(void)
{
    uint8_t tries = 0;

    game.apple = random_byte(game.random);
    while ((is_wall(game.apple) || game.cells[game.apple]) && ++tries != 0) {
        ++game.apple;
    }
}

static void start(void)
{
    memset(game.cells, 0, sizeof game.cells);
    game.score = 0;
    game.is_alive = 1;
    game.head = game.tail = START_CELL;
    game.cells[game.head] = game.heading = JOY_RIGHT;
    game.to_grow = data.growth;
    game.wait = 0;
    drop_apple();
}

/* The snake turns only at right angles, and a diagonal counts as the part of it that does. */
static void steer(void)
{
    const uint8_t is_upright = game.cells[game.head] & (JOY_UP | JOY_DOWN);
    const uint8_t wanted = input.joy & (is_upright ? JOY_LEFT | JOY_RIGHT : JOY_UP | JOY_DOWN);
    if (wanted != 0 && (wanted & (wanted - 1)) == 0) {
        game.heading = wanted;
    }
}

static void move(void)
{
    const uint8_t next = beside(game.head, game.heading);

    if (is_wall(next) || game.cells[next]) {
        game.is_alive = 0;
        return;
    }
    game.cells[game.head] = game.heading;
    game.cells[next] = game.heading;
    game.head = next;
    if (game.to_grow != 0) {
        --game.to_grow;
    } else {
        const uint8_t old_tail = game.tail;

        game.tail = beside(old_tail, game.cells[old_tail]);
        game.cells[old_tail] = 0;
    }
    if (next == game.apple) {
        ++game.score;
        game.to_grow += data.growth;
        drop_apple();
    }
}

void game_step(void)
{
    if (!game.is_alive) {
        if (input.joy & JOY_FIRE) {
            start();
        }
        return;
    }
    steer();
    if (++game.wait >= data.frames_per_move) {
        game.wait = 0;
        move();
    }
}

static uint8_t shown_alive;
static uint8_t shown_head;
static uint8_t shown_tail;

static void put(uint8_t cell, uint8_t code, uint8_t colour)
{
    const uint16_t at = (uint16_t)(CORNER + SCREEN_CELL(cell / WIDTH, cell % WIDTH));
    c64_screen[at] = code;
    c64_colour[at] = colour;
}

void game_draw(void)
{
    uint8_t row;

    if (game.is_alive != shown_alive) {
        frame_mark_load(); /* wiping the field takes about a scan */
        shown_alive = game.is_alive;
        text_print(c64_screen + SCREEN_CELL(22, 15), game.is_alive ? "          " : "PRESS FIRE");
        for (row = 1; game.is_alive && row < HEIGHT - 1; ++row) {
            c64_fill(c64_screen + CORNER + SCREEN_CELL(row, 1), ' ', WIDTH - 2);
        }
        shown_head = shown_tail = game.tail;
    } else if (game.head == shown_head) {
        return;
    }
    put(shown_head, FIRST_GLYPH + ART_GLYPHS_BODY, GREEN);
    if (game.tail != shown_tail) {
        put(shown_tail, ' ', GREEN);
    }
    put(game.apple, FIRST_GLYPH + ART_GLYPHS_APPLE, LIGHT_RED);
    put(game.head, FIRST_GLYPH + ART_GLYPHS_HEAD, game.is_alive ? LIGHT_GREEN : RED);
    shown_head = game.head;
    shown_tail = game.tail;
    text_decimal(c64_screen + SCREEN_CELL(3, 21), game.score, 3);
}

void game_init(void)
{
    uint8_t cell = 0;

    memcpy(c64_charset + FIRST_GLYPH * GLYPH_SIZE, art_glyphs, sizeof art_glyphs);
    do {
        if (is_wall(cell)) {
            put(cell, ' ' | REVERSE, BROWN);
        }
    } while (++cell != 0);
    text_print(c64_screen + SCREEN_CELL(3, 15), "SCORE");
    start();
}
