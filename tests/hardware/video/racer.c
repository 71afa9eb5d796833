/* A block scrolls over a still panel, and races the beam well or badly as its data says. */
#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/multiplex.h>

#define GAME_SUMMARY "a race with the beam"
#define GAME_DATA FIELD(uint8_t, way)
#define GAME_STATE FIELD(uint8_t, camera)

#include <twin64/define.h>

#include "racer.h"

enum {
    BLOCK = ' ' | 0x80,
    START = SCREEN_CELL(10, 35),
    LAMP = SCREEN_CELL(2, 20)
};

static uint8_t shown;

static void waste(uint8_t thousands)
{
    for (; thousands != 0; --thousands) {
        c64_fill(c64_screen2, 0, 150);
    }
}

static void list_scroll(void)
{
    raster_begin();
    raster_write(RASTER_TOP, VIC_CONTROL_X, (uint8_t)(7 - (game.camera & 7)));
    raster_write(211, VIC_CONTROL_X, CONTROL_X_NORMAL);
    raster_end(); /* LIST_COMES_LATE */
}

static void move_block(void)
{
    c64_screen[START - shown] = ' ';
    shown = game.camera >> 3;
    c64_screen[START - shown] = BLOCK;
}

/* Frame 5's list comes too late for its scan, and frame 6's overtakes it. */
static void list_once(void)
{
    if (game.camera > 6) {
        return;
    }
    waste(game.camera == 5 ? 9 : 0);
    raster_begin();
    if (game.camera <= 5) {
        raster_write(RASTER_TOP, VIC_BACKGROUND + 3, game.camera);
        multiplex_add(0, (uint8_t)(100 + game.camera), SHAPE_POINTER(game.camera), WHITE);
        multiplex_end();
    } else {
        raster_end();
    }
}

void game_init(void)
{
    c64_screen[LAMP] = BLOCK;
}

void game_step(void)
{
    ++game.camera;
}

void game_draw(void)
{
    switch (data.way) {
    case LIST_FIRST:
        list_scroll();
        move_block();
        waste(12);
        break;
    case MEMORY_FIRST:
    case LIST_COMES_LATE:
        move_block();
        waste(data.way == MEMORY_FIRST ? 1 : 7);
        list_scroll();
        break;
    case LIST_IS_SKIPPED:
        list_once();
        break;
    case CELL_COMES_LATE:
        waste(10);
        c64_colour[LAMP] = game.camera & 15;
        break;
    case HALF_A_CELL_COMES_LATE:
        c64_colour[LAMP] = (uint8_t)(1 + (game.camera & 1));
        waste(10);
        c64_screen[LAMP] = game.camera & 1 ? ' ' : BLOCK; /* HALF_A_CELL_COMES_LATE */
        break;
    default:
        if (data.way == ERASES_IN_A_LOAD) {
            frame_mark_load();
        }
        c64_fill(c64_screen + LAMP, ' ', 1); /* ERASES_AND_REDRAWS */
        waste(10);
        c64_screen[LAMP] = BLOCK;
    }
}
