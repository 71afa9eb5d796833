/* A test game with a field of every kind. dot.s plays by the same rules, in its own way. */
#include <twin64/game.h>

#define GAME_SUMMARY "moves a dot"
#define GAME_STATE           \
    FIELD(uint16_t, x)       \
    FIELD(uint8_t, y)        \
    FIELD(int8_t, speed)     \
    DIGITS(score, 4)         \
    ARRAY(uint8_t, trail, 4) \
    SPLIT(goal, 2)           \
    STRUCTS(shot, 2, MEMBER(uint8_t, age) MEMBER(uint16_t, x))
#define GAME_DERIVED VALUE(column, game.x / 8)

#include <twin64/define.h>

void game_init(void)
{
    game.x = 250;
    game.y = 100;
    game.goal_lo[1] = 0x34;
    game.goal_hi[1] = 0x12;
    game.shot[0].age = 7;
    game.shot[1].x = 0x0102;
}

void game_step(void)
{
    static uint8_t place;

    game.speed = (input.joy & JOY_LEFT) ? -3 : (input.joy & JOY_RIGHT) ? 3 : 0;
    game.x += game.speed;
    if (input.joy & JOY_DOWN) {
        ++game.y;
    }
    if (input.joy & JOY_FIRE) {
        for (place = 4; place-- > 0 && ++game.score[place] == 10;) {
            game.score[place] = 0;
        }
    }
    game.trail[game.y & 3] = (uint8_t)game.x;
}

void game_draw(void)
{
}
