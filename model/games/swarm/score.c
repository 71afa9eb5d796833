/* The score, whose digits the kernel draws, and the best since the power came on. */
#include "swarm.h"

void score_clear(void)
{
    game.score[0] = game.score[1] = game.score[2] = game.score[3] = 0;
}

/* Fewer than 10. After 9999 the score starts again. */
void score_add(uint8_t points)
{
    uint8_t place = VCS_SCORE_DIGITS;

    do {
        uint8_t digit;

        --place;
        digit = (uint8_t)(game.score[place] + points);
        points = 0;
        if (digit >= 10) {
            digit -= 10;
            points = 1;
        }
        game.score[place] = digit;
    } while (points && place);
}

/* The digit at `place` and the next, in one byte. */
static uint8_t digit_pair(uint8_t place)
{
    const uint8_t tens = (uint8_t)(game.score[place] << 4);

    return (game.score + 1)[place] | tens;
}

void score_offer_as_best(void)
{
    const uint8_t high = digit_pair(0);
    const uint8_t low = digit_pair(2);

    if (high > game.best[0] || (high == game.best[0] && low > game.best[1])) {
        game.best[0] = high;
        game.best[1] = low;
    }
}

/* The kernel can only draw `score`, so to be shown the best changes places with it. */
void score_swap_with_best(void)
{
    const uint8_t high = digit_pair(0);
    const uint8_t low = digit_pair(2);

    game.score[0] = game.best[0] >> 4;
    game.score[1] = game.best[0] & 15;
    game.score[2] = game.best[1] >> 4;
    game.score[3] = game.best[1] & 15;
    game.best[0] = high;
    game.best[1] = low;
    game.gauge ^= GAUGE_BEST;
}
