/*
 * A program for timing 6502 cores, with the kinds of work that games give cc65: byte arrays,
 * pointers, structs, calls, and 16- and 32-bit sums. It returns 0 if it got the right answer.
 */
#include <stdint.h>
#include <string.h>

enum {
    ROUNDS = 200,
    SIEVE_SIZE = 2000,
    ACTOR_COUNT = 24,
    SCREEN_SIZE = 1000
};

struct actor {
    int16_t x;
    int8_t speed;
    uint8_t depth;
};

static uint8_t is_composite[SIEVE_SIZE];
static uint8_t screen[SCREEN_SIZE];
static struct actor actors[ACTOR_COUNT];
static uint8_t order[ACTOR_COUNT];
static uint16_t seed;

static uint16_t next_random(void)
{
    seed ^= (uint16_t)(seed << 7);
    seed ^= seed >> 9;
    seed ^= (uint16_t)(seed << 8);
    return seed;
}

static uint16_t count_primes(void)
{
    static uint16_t count;
    static uint16_t number;
    static uint16_t multiple;

    memset(is_composite, 0, sizeof is_composite);
    for (count = 0, number = 2; number < SIEVE_SIZE; ++number) {
        if (!is_composite[number]) {
            ++count;
            for (multiple = number + number; multiple < SIEVE_SIZE; multiple += number) {
                is_composite[multiple] = 1;
            }
        }
    }
    return count;
}

static void move(struct actor *actor)
{
    actor->x += actor->speed;
    if (actor->x < 0 || actor->x > 319) {
        actor->x = (int16_t)(next_random() % 320);
        actor->speed = (int8_t)((next_random() & 15) - 8);
    }
    actor->depth = (uint8_t)(actor->depth + (next_random() & 7));
}

static void sort_by_depth(void)
{
    static uint8_t next;
    static uint8_t place;
    static uint8_t moved;

    for (next = 1; next < ACTOR_COUNT; ++next) {
        moved = order[next];
        for (place = next; place > 0 && actors[order[place - 1]].depth > actors[moved].depth;
             --place) {
            order[place] = order[place - 1];
        }
        order[place] = moved;
    }
}

static uint16_t play_frames(void)
{
    uint8_t frame;
    uint8_t actor;
    uint32_t score = 0;

    seed = 1;
    for (actor = 0; actor < ACTOR_COUNT; ++actor) {
        order[actor] = actor;
        actors[actor].x = -1;
        actors[actor].speed = 0;
        actors[actor].depth = 0;
    }
    for (frame = 0; frame < 25; ++frame) {
        memmove(screen, screen + 1, SCREEN_SIZE - 1);
        for (actor = 0; actor < ACTOR_COUNT; ++actor) {
            move(&actors[actor]);
            screen[actor * 40 + (actors[actor].x >> 3)] = actor;
        }
        sort_by_depth();
        score += (uint32_t)actors[order[0]].x * frame;
    }
    return (uint16_t)score;
}

int main(void)
{
    static uint16_t round;
    static uint16_t total;

    for (round = 0; round < ROUNDS; ++round) {
        total = count_primes() + play_frames();
    }
    return total != 64197U;
}
