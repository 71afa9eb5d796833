/* C that means one thing to the PC's compiler and another to cc65 2.19, or would but for our flags.
 */
#include <stddef.h>

#include "mistakes.h"

uint16_t score = 60000U;
uint16_t bonus = 10000U;
int16_t left_of_screen = -8;
uint16_t right_edge = 320;
char step = -1;
uint8_t player_x = 10;
uint8_t enemy_x = 30;
int16_t velocity = -3;
uint8_t map[3] = {5, 0, 0};

static void add_wraps(void)
{
    game.value = score + bonus; /* add-wraps */
}

static void mixed_signs(void)
{
    game.value = left_of_screen > right_edge; /* mixed-signs */
}

static void char_sign(void)
{
    int16_t x = 100;
    x += step;
    game.value = x;
}

static void literal(void)
{
    static const char title[] = "Aa";
    game.value = (long)(uint8_t)title[0] * 1000 + (uint8_t)title[1];
}

static int place(uint8_t x, uint8_t y)
{
    return x * 10 + y;
}

static void argument_order(void)
{
    game.value = place(count_calls(), count_calls()); /* argument-order */
}

static void byte_difference(void)
{
    game.value = (player_x - enemy_x) / 10; /* byte-difference */
}

static int16_t launch_speed(void)
{
    static const uint8_t jump_table[2] = {3, 200};
    return -jump_table[1];
}

static void negate_byte(void)
{
    game.value = launch_speed(); /* negate-byte */
}

static void signed_divide(void)
{
    game.value = velocity / 4; /* signed-divide */
}

struct point {
    int16_t x;
    int16_t y;
};

static struct point spawn_point(void)
{
    struct point p;
    p.x = 160;
    p.y = 100;
    return p;
}

static void struct_return(void)
{
    struct point p;
    p = spawn_point();
    game.value = p.y; /* struct-return */
}

static void countdown(void)
{
    register uint16_t left = 1000;
    register uint16_t cells = 0;
    do {
        ++cells;
    } while (--left);
    game.value = cells; /* countdown */
}

struct enemy {
    uint8_t awake;
    const uint8_t *frames;
} boss;

static void lost_store(void)
{
    int facing = 1;
    const uint8_t *l = map;
    const uint8_t *r = map + 1;
    struct enemy *e = &boss;
    e->frames = (facing == 0) ? l : r;
    e->awake = 77;
    game.value = boss.awake; /* lost-store */
}

static long or_and_value(void)
{
    uint8_t *cell = map;
    return *cell != 5 || *cell == 5 && *(cell + 1) == 5;
}

static void or_and(void)
{
    game.value = or_and_value(); /* or-and */
}

const struct mistake traps[] = {{"add-wraps", add_wraps},
                                {"mixed-signs", mixed_signs},
                                {"char-sign", char_sign},
                                {"literal", literal},
                                {"argument-order", argument_order},
                                {"byte-difference", byte_difference},
                                {"negate-byte", negate_byte},
                                {"signed-divide", signed_divide},
                                {"struct-return", struct_return},
                                {"countdown", countdown},
                                {"lost-store", lost_store},
                                {"or-and", or_and},
                                {NULL, NULL}};
