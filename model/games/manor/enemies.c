/* What haunts a room. Each walks its round by the room's clock, and takes no notice of the hero. */
#include <twin64/box.h>

#include "manor.h"

enum {
    REACH = 9 /* less than a tile, so that a near miss is a miss */
};

void enemies_place(void)
{
    register struct enemy_item *enemy = game.enemy;
    const uint8_t end = data.first_enemy[game.room + 1];
    uint8_t number = data.first_enemy[game.room];

    game.enemy_count = (uint8_t)(end - number);
    for (; number != end; ++number) {
        enemy->kind = data.enemy_kind[number];
        enemy->x = (uint16_t)(data.enemy_column[number] << (TILE_SHIFT + FRACTION_BITS));
        enemy->y = (uint16_t)(data.enemy_row[number] << (TILE_SHIFT + FRACTION_BITS));
        ++enemy;
    }
}

static void begin_leg(uint8_t leg)
{
    register struct enemy_item *enemy = game.enemy;
    register const int8_t *speeds =
        data.enemy_speeds + (uint16_t)(data.first_enemy[game.room] * ENEMY_SPEEDS + leg * 2);
    uint8_t at;
    int8_t speed;

    for (at = 0; at != ROOM_ENEMIES && at != game.enemy_count; ++at) {
        speed = speeds[0];
        enemy->speed_x = speed;
        speed = speeds[1];
        enemy->speed_y = speed;
        speeds += ENEMY_SPEEDS;
        ++enemy;
    }
}

uint8_t enemies_move(void)
{
    register struct enemy_item *enemy = game.enemy;
    uint8_t has_caught = 0;
    uint8_t left;
    uint16_t x;
    uint16_t y;

    if ((game.clock & (LEG_FRAMES - 1)) == 0) {
        begin_leg(game.clock / LEG_FRAMES);
    }
    for (left = game.enemy_count; left != 0; --left) {
        x = (uint16_t)(enemy->x + enemy->speed_x);
        y = (uint16_t)(enemy->y + enemy->speed_y);
        enemy->x = x;
        enemy->y = y;
        y >>= FRACTION_BITS;
        if (box_near16(y, game.y, REACH) && box_near16(x >> FRACTION_BITS, game.x, REACH)) {
            has_caught = 1;
        }
        ++enemy;
    }
    return has_caught;
}
