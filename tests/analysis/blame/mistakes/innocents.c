/* Correct code that looks like one of the faults. */
#include <string.h>

#include "mistakes.h"

struct pair {
    uint8_t first;
    uint8_t second;
};

struct record {
    uint8_t length;
    uint8_t text[9];
};

static void copy_half_filled(void)
{
    static struct record kept;
    static struct pair small_copy;
    struct pair small;
    struct record large;
    struct record large_copy;
    small.first = 1;
    small_copy = small;
    large.length = 2;
    large_copy = large;
    kept = large_copy;
    game.value = small_copy.first + kept.length;
}

static void set_bit_field(void)
{
    struct {
        unsigned low : 3;
        unsigned high : 9;
    } bits;
    bits.high = 300;
    game.value = bits.high;
}

static void sum_down(uint8_t from)
{
    uint8_t here[4];
    here[0] = from;
    if (from > 0) {
        sum_down(from - 1);
    }
    game.value += here[0];
}

static void recurse(void)
{
    sum_down(100);
}

static void patch_own_code(void)
{
    count_calls();
    game.value = count_calls();
}

const struct mistake innocents[] = {{"half-filled", copy_half_filled},
                                    {"bit-field", set_bit_field},
                                    {"recursion", recurse},
                                    {"self-modifying", patch_own_code},
                                    {NULL, NULL}};
