#include <twin64/runs.h>

#include <twin64/game.h>

ZERO_PAGE(static const uint8_t *codes; static uint8_t at; static uint8_t left;
          static uint8_t count;)

uint8_t runs_tile_at(const uint8_t *row, uint8_t column)
{
    left = column;
    codes = row;
    at = 0;
    for (;;) {
        count = codes[at];
        ++at;
        if (count & RUNS_REPEAT) {
            count &= RUNS_COUNT;
            if (left < count) {
                return codes[at];
            }
            ++at;
        } else {
            if (left < count) {
                at += left;
                return codes[at];
            }
            at += count;
        }
        left -= count;
    }
}
