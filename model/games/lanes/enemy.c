/* An enemy walks in, takes a side of a player, lines up, winds up, lunges and backs off. */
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

/* An enemy of speed n steps on n frames of every eight, evenly spread. */
static uint8_t takes_step(uint8_t enemy)
{
    static const uint8_t thresholds[MAX_SPEED] = {0, 4, 2, 6, 1, 5, 3, 7};
    const uint8_t kind = game.kind[enemy];
    const uint8_t beat = (uint8_t)(game.tick + enemy) & (MAX_SPEED - 1);
    const uint8_t haste = (uint8_t)(game.rage[enemy] + game.fury);
    const uint8_t speed = (uint8_t)(data.kind_speed[kind] + haste);

    return thresholds[beat] < speed;
}

void enemy_walk(uint8_t enemy)
{
    if (takes_step(enemy)) {
        fighter_walk(enemy);
    }
}

void enemy_roam(uint8_t enemy)
{
    const uint8_t chance = random_byte(game.random);
    const uint8_t dx = game.facing[enemy] == FACING_RIGHT ? GO_LEFT : GO_RIGHT;
    const uint8_t dy = chance & 0x80 ? GO_UP : GO_DOWN;

    game.dx[enemy] = dx;
    game.dy[enemy] = dy;
    ENTER_MODE(enemy, MODE_ROAMING, (uint8_t)((chance & ROAM_MORE_MASK) + ROAM_FRAMES));
}

/* Each of two players has an enemy of his own, unless one of them is down. */
static uint8_t choose_quarry(uint8_t enemy)
{
    const uint8_t own_player = enemy & 1;

    if (!IS_PLAYER(PARTNER)) {
        return PLAYER;
    }
    return game.mode[own_player] < MODE_FLYING ? own_player : own_player ^ 1;
}

/* The side that it is on, or by cunning his back, unless there is no room there. */
void enemy_choose_flank(uint8_t enemy)
{
    const uint8_t quarry = choose_quarry(enemy);
    const uint8_t own_spot = SPOT_OF(enemy);
    const uint8_t his_spot = SPOT_OF(quarry);
    const uint8_t kind = game.kind[enemy];
    const uint8_t chance = random_byte(game.random);
    uint8_t flank = own_spot < his_spot ? FACING_RIGHT : FACING_LEFT;

    if (his_spot < LEFT_END + PUNCH_FAR) {
        flank = FACING_LEFT;
    } else if (his_spot > RIGHT_END - PUNCH_FAR) {
        flank = FACING_RIGHT;
    } else if (data.kind_cunning[kind] > chance) {
        flank = game.facing[quarry];
    }
    game.quarry[enemy] = quarry;
    game.flank[enemy] = flank;
    ENTER_MODE(enemy, MODE_FREE, PATIENCE);
}

/* From afar it will lunge, so a player who only stands and swings cannot reach it first. */
static void wind_up(uint8_t enemy, uint8_t gap)
{
    const uint8_t kind = game.kind[enemy];
    const uint8_t forwards = game.facing[enemy] == FACING_RIGHT ? GO_RIGHT : GO_LEFT;
    const uint8_t dx = gap >= LUNGE_FROM ? forwards : 0;

    game.dx[enemy] = dx;
    game.dy[enemy] = 0;
    ENTER_MODE(enemy, MODE_WINDING_UP, data.kind_wind_up[kind]);
}

static void head_for_flank(uint8_t enemy, uint8_t own_spot, uint8_t his_spot)
{
    const uint8_t quarry = game.quarry[enemy];
    const uint8_t spot = own_spot; /* cc65 compares a local faster than a parameter */
    const uint8_t stand_off = (uint8_t)(STAND_OFF + enemy);
    const uint8_t goal_spot = game.flank[enemy] == FACING_RIGHT ? (uint8_t)(his_spot - stand_off)
                                                                : (uint8_t)(his_spot + stand_off);
    const uint8_t dx = spot == goal_spot ? 0 : spot < goal_spot ? GO_RIGHT : GO_LEFT;
    const uint8_t y = game.y[enemy];
    uint8_t goal_y = game.y[quarry];
    uint8_t dy;

    if (!box_near8(spot, goal_spot, LINE_UP_WITHIN)) {
        if (y < goal_y) {
            goal_y -= KEEP_CLEAR;
        } else {
            goal_y += KEEP_CLEAR;
        }
    }
    dy = y == goal_y ? 0 : y < goal_y ? GO_DOWN : GO_UP;
    game.dx[enemy] = dx;
    game.dy[enemy] = dy;
}

static uint8_t is_lined_up(uint8_t enemy, uint8_t quarry)
{
    const uint8_t own_y = game.y[enemy];
    const uint8_t his_y = game.y[quarry];

    return box_near8(own_y, his_y, PUNCH_LINES);
}

static void face_and_approach(uint8_t enemy)
{
    const uint8_t quarry = game.quarry[enemy];
    const uint8_t own_spot = SPOT_OF(enemy);
    const uint8_t his_spot = SPOT_OF(quarry);
    uint8_t gap;

    if (own_spot < his_spot) {
        game.facing[enemy] = FACING_RIGHT;
        gap = (uint8_t)(his_spot - own_spot);
    } else {
        game.facing[enemy] = FACING_LEFT;
        gap = (uint8_t)(own_spot - his_spot);
    }
    if (gap >= PUNCH_NEAR && gap <= PUNCH_FAR && is_lined_up(enemy, quarry)) {
        wind_up(enemy, gap);
    } else {
        head_for_flank(enemy, own_spot, his_spot);
        fighter_walk(enemy);
    }
}

void enemy_close_in(uint8_t enemy)
{
    uint8_t patience;

    if (!takes_step(enemy)) {
        return;
    }
    patience = (uint8_t)(game.timer[enemy] - 1);
    game.timer[enemy] = patience;
    if (!patience || game.mode[game.quarry[enemy]] >= MODE_FLYING) {
        enemy_roam(enemy);
    } else {
        face_and_approach(enemy);
    }
}

void enemy_enter(uint8_t enemy)
{
    uint8_t kind;

    if (game.phase != PHASE_WAVE || data.wave_end[game.wave] == game.entered ||
        data.wave_at_once[game.wave] == game.present) {
        /* So that the three entrances take turns, and are not all tried on one frame. */
        ENTER_MODE(enemy, MODE_ABSENT, (uint8_t)(NEXT_ENTRY_FRAMES + enemy));
        return;
    }
    actor_place(enemy, (uint8_t)(CAST_GAME + enemy));
    kind = data.roster[game.entered];
    game.kind[enemy] = kind;
    game.rage[enemy] = 0;
    fighter_heal(enemy);
    ++game.entered;
    ++game.present;
    enemy_choose_flank(enemy);
}

static void leave(uint8_t enemy)
{
    --game.present;
    if (game.foe == enemy) {
        game.foe = PLAYER;
    }
    if (random_byte(game.random) < FOOD_CHANCE) {
        ENTER_MODE(enemy, MODE_FOOD, FOOD_FRAMES);
    } else {
        ENTER_MODE(enemy, MODE_ABSENT, NEXT_ENTRY_FRAMES);
    }
}

/* A beaten boss gets up again, whole and faster. */
void enemy_rise_or_leave(uint8_t enemy)
{
    const uint8_t kind = game.kind[enemy];

    if (game.rage[enemy] == data.kind_rises[kind]) {
        leave(enemy);
        return;
    }
    ++game.rage[enemy];
    fighter_heal(enemy);
    game.events |= EVENT_HEAL;
    enemy_choose_flank(enemy);
}
