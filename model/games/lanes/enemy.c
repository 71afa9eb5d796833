/* An enemy walks in, takes a side of the player, lines up, winds up, lunges and backs off. */
#include <twin64/box.h>
#include <twin64/random.h>

#include "rules.h"

/* Across the street these are in spots, and up and down it in lines. */
enum distances {
    PUNCH_NEAR = 9,
    LUNGE_FROM = 16,
    PUNCH_FAR = 22,
    PUNCH_LINES = 3,
    STAND_OFF = 18,     /* just past the player's reach */
    LINE_UP_WITHIN = 6, /* of where it means to stand; until then it keeps clear of his fists */
    KEEP_CLEAR = 14
};

enum frames {
    PATIENCE = 110, /* of its own steps */
    ROAM_FRAMES = 24,
    ROAM_MORE_MASK = 31,
    FOOD_FRAMES = 250,
    NEXT_ENTRY_FRAMES = 20
};

enum {
    FOOD_CHANCE = 48 /* in 256 */
};

ZERO_PAGE(static uint8_t own; static uint8_t his; static uint8_t goal; static uint8_t gap;)
ZERO_PAGE(static uint8_t kind;)

/* An enemy of speed n steps on n frames of every eight, evenly spread. */
static uint8_t takes_step(void)
{
    static const uint8_t thresholds[MAX_SPEED] = {0, 4, 2, 6, 1, 5, 3, 7};

    kind = game.kind[actor];
    scratch = (uint8_t)(game.tick + actor);
    scratch &= MAX_SPEED - 1;
    goal = (uint8_t)(data.kind_speed[kind] + game.fury);
    return thresholds[scratch] < goal;
}

void enemy_walk(void)
{
    if (takes_step()) {
        fighter_walk();
    }
}

void enemy_roam(void)
{
    own = random_byte(game.random);
    SET(game.dx, game.facing[actor] == FACING_RIGHT ? GO_LEFT : GO_RIGHT);
    SET(game.dy, own & 0x80 ? GO_UP : GO_DOWN);
    own &= ROAM_MORE_MASK;
    ENTER(MODE_ROAMING, own + ROAM_FRAMES);
}

/* The side that it is on, or by cunning his back, unless there is no room there. */
void enemy_choose_flank(void)
{
    FIND_SPOT(own, actor);
    FIND_SPOT(his, PLAYER);
    kind = game.kind[actor];
    goal = random_byte(game.random);
    if (his < LEFT_END + PUNCH_FAR) {
        game.flank[actor] = FACING_LEFT;
    } else if (his > RIGHT_END - PUNCH_FAR) {
        game.flank[actor] = FACING_RIGHT;
    } else if (data.kind_cunning[kind] > goal) {
        SET(game.flank, game.facing[PLAYER]);
    } else {
        SET(game.flank, own < his ? FACING_RIGHT : FACING_LEFT);
    }
    ENTER(MODE_FREE, PATIENCE);
}

/* Turns to the player, finds the gap, and says whether a punch would land. */
static uint8_t face_player(void)
{
    if (own < his) {
        game.facing[actor] = FACING_RIGHT;
        gap = (uint8_t)(his - own);
    } else {
        game.facing[actor] = FACING_LEFT;
        gap = (uint8_t)(own - his);
    }
    goal = game.y[actor];
    return gap >= PUNCH_NEAR && gap <= PUNCH_FAR && box_near8(goal, game.y[PLAYER], PUNCH_LINES);
}

/* From afar it will lunge, so a player who only stands and swings cannot reach it first. */
static void wind_up(void)
{
    game.dx[actor] = 0;
    game.dy[actor] = 0;
    if (gap >= LUNGE_FROM) {
        SET(game.dx, own < his ? GO_RIGHT : GO_LEFT);
    }
    ENTER(MODE_WINDING_UP, data.kind_wind_up[kind]);
}

static void head_for_flank(void)
{
    if (game.flank[actor] == FACING_RIGHT) {
        goal = (uint8_t)(his - STAND_OFF);
        goal -= actor;
    } else {
        goal = (uint8_t)(his + STAND_OFF);
        goal += actor;
    }
    SET(game.dx, own == goal ? 0 : own < goal ? GO_RIGHT : GO_LEFT);
    his = game.y[PLAYER];
    scratch = game.y[actor];
    if (!box_near8(own, goal, LINE_UP_WITHIN)) {
        if (scratch < his) {
            his -= KEEP_CLEAR;
        } else {
            his += KEEP_CLEAR;
        }
    }
    own = scratch;
    SET(game.dy, own == his ? 0 : own < his ? GO_DOWN : GO_UP);
}

void enemy_close_in(void)
{
    if (!takes_step()) {
        return;
    }
    FIND_SPOT(own, actor);
    FIND_SPOT(his, PLAYER);
    SET(game.timer, game.timer[actor] - 1);
    if (!scratch || game.mode[PLAYER] >= MODE_FLYING) {
        enemy_roam();
    } else if (face_player()) {
        wind_up();
    } else {
        head_for_flank();
        fighter_walk();
    }
}

void enemy_enter(void)
{
    if (game.phase != PHASE_WAVE || data.wave_end[game.wave] == game.entered ||
        data.wave_at_once[game.wave] == game.present) {
        /* So that the three entrances take turns, and are not all tried on one frame. */
        SET(game.timer, NEXT_ENTRY_FRAMES + actor);
        return;
    }
    actor_place_in_game();
    kind = data.roster[game.entered];
    game.kind[actor] = kind;
    SET(game.health, data.kind_health[kind]);
    ++game.entered;
    ++game.present;
    enemy_choose_flank();
}

void enemy_leave(void)
{
    --game.present;
    if (game.foe == actor) {
        game.foe = PLAYER;
    }
    if (random_byte(game.random) < FOOD_CHANCE) {
        ENTER(MODE_FOOD, FOOD_FRAMES);
    } else {
        ENTER(MODE_ABSENT, NEXT_ENTRY_FRAMES);
    }
}
