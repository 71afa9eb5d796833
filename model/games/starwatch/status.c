/* What stands above the window: the picture, and the status bar's heading and numbers. */
#include "starwatch.h"

/* By subtraction, since a 6502 cannot divide. */
static void spell_number(uint8_t *digits, uint16_t number)
{
    uint8_t hundreds = '0';
    uint8_t tens = '0';
    uint8_t ones;

    for (; number >= 100; number -= 100) {
        ++hundreds;
    }
    for (ones = (uint8_t)number; ones >= 10; ones -= 10) {
        ++tens;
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
    uint8_t picture;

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
