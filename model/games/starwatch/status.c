/* What stands above the window: the picture, and the status bar's heading and numbers. */
#include "starwatch.h"

ZERO_PAGE(static uint16_t rest; static uint8_t ones; static uint8_t tens; static uint8_t hundreds;)

static void spell_number(register uint8_t *digits, uint16_t number)
{
    rest = number;
    for (hundreds = '0'; rest >= 100; ++hundreds) {
        rest -= 100;
    }
    ones = (uint8_t)rest;
    for (tens = '0'; ones >= 10; ++tens) {
        ones -= 10;
    }
    if (hundreds == '0') {
        hundreds = ' ';
        if (tens == '0') {
            tens = ' ';
        }
    }
    digits[0] = hundreds;
    digits[1] = tens;
    digits[2] = ones | '0';
}

void status_update(void)
{
    static uint8_t picture;

    spell_number(game.digits + SCORE_DIGITS, game.score);
    spell_number(game.digits + TURNS_DIGITS, game.turns);
    if (room_is_lit()) {
        game.heading = data.room_heading[game.room];
        picture = data.room_picture[game.room];
    } else {
        game.heading = HEADING_DARK;
        picture = data.dark_picture;
    }
    if (picture != game.picture) {
        game.picture = picture;
        /* Its head, its batches of glyphs and its rows. */
        game.picture_parts_left = (data.store + PICTURE_BATCH_COUNT)[data.picture_at[picture]];
        game.picture_parts_left += 1 + PICTURE_ROWS;
    }
}
