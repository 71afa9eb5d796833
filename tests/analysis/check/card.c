/* A test card: something for each type of check to look at. */
#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/text.h>

#define GAME_SUMMARY "shows a test card"
#define GAME_STATE FIELD(uint8_t, frames)
#define GAME_VERDICT EXPECT(frames, game.frames)

#include <twin64/define.h>

void game_init(void)
{
    text_print(c64_screen + SCREEN_CELL(1, 2), "HELLO, C64");
    c64_screen[SCREEN_CELL(1, 2)] |= REVERSE;
    text_print(c64_screen + SCREEN_CELL(3, 0), is_ntsc ? "NTSC" : "PAL");
    figure_place(FIGURE_LAST, SCREEN_CELL(5, 0));

    /* A red bar of four cells, and a yellow sprite that is solid. */
    c64_fill(c64_screen + SCREEN_CELL(8, 0), REVERSE | ' ', 4);
    c64_fill(c64_colour + SCREEN_CELL(8, 0), RED, 4);
    c64_fill(c64_shapes, 0xFF, SHAPE_SIZE - 1);
    c64_sprite_pointers[0] = SHAPE_POINTER(0);
    vic_write(VIC_SPRITE_X, 100);
    vic_write(VIC_SPRITE_Y, 150);
    vic_write(VIC_SPRITE_COLOUR, YELLOW);
    vic_write(VIC_SPRITE_ENABLE, 1);
}

void game_step(void)
{
    ++game.frames;
}

void game_draw(void)
{
    text_decimal(c64_screen + SCREEN_CELL(10, 0), game.frames, 2);
}
