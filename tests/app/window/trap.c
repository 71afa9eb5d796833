/* A test game: x goes with the joystick, and the data says what goes wrong when it reaches 100. */
#include <stdlib.h>

#include <twin64/c64.h>
#include <twin64/game.h>

enum harm {
    HARM_NONE,
    HARM_INVARIANT,
    HARM_CRASH,
    HARM_SILENT_END,
    HARM_HANG
};

#define TRAP_X 100

#define GAME_SUMMARY "goes wrong on purpose"
#define GAME_STATE            \
    FIELD(uint32_t, frames)   \
    FIELD(int16_t, x)         \
    ARRAY(uint8_t, map, 1000) \
    HIDDEN(map)               \
    FIELD(int32_t, a_name_that_is_wider_than_the_panel)
#define GAME_DATA        \
    FIELD(uint8_t, pace) \
    FIELD(uint8_t, harm)
#define GAME_DERIVED VALUE(twice, 2 * game.x)
#define GAME_INVARIANTS HOLDS(data.harm != HARM_INVARIANT || game.x < TRAP_X)

#include <twin64/define.h>

void game_init(void)
{
    game.map[999] = 231;
    game.a_name_that_is_wider_than_the_panel = -2000000000L;
    sid_write(SID_VOLUME, 15);
    sid_write(SID_FREQUENCY_HIGH, 29);
    sid_write(SID_SUSTAIN_RELEASE, 0xF0);
    sid_write(SID_CONTROL, SID_TRIANGLE | SID_GATE);
}

static void do_harm(void)
{
#ifndef __CC65__
    static volatile uint8_t *volatile nowhere = (uint8_t *)8;
    static volatile uint8_t is_hung = 1;
    if (data.harm == HARM_CRASH) {
        *nowhere = 0;
    } else if (data.harm == HARM_SILENT_END) {
        _Exit(7);
    }
    while (data.harm == HARM_HANG && is_hung) {
    }
#endif
}

void game_step(void)
{
    ++game.frames;
    if (input.joy & JOY_RIGHT) {
        game.x += data.pace;
    }
    if (input.joy & JOY_LEFT) {
        game.x -= data.pace;
    }
    if (game.x >= TRAP_X) {
        do_harm();
    }
}

/* The trail depends on every frame so far, so only a true replay draws it right. */
void game_draw(void)
{
    static uint16_t cell;

    cell = (uint16_t)((cell + 1 + input.joy) % SCREEN_CELLS);
    c64_screen[cell] = (uint8_t)((c64_screen[cell] + 1) & 63);
    vic_write(VIC_BORDER, game.frames & 1 ? WHITE : BLACK);
}
