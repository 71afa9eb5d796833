/* The frame's picture, and its sprites: the hero, and then the room's enemies. */
#include <string.h>

#include <twin64/c64.h>

#include "art.h"
#include "manor.h"

enum {
    FIRST_ENEMY_SHAPE = sizeof art_hero / SHAPE_SIZE,
    ROOM_TOP = SPRITE_TOP + 8 /* below the panel's first row */
};

/* In the order of enum enemy_kind, as their pairs of shapes are in art.json. */
static const uint8_t enemy_colours[] = {WHITE, PURPLE, LIGHT_GREY, LIGHT_RED, LIGHT_BLUE};

static uint8_t sprites_shown;
static uint8_t sprites_past_255;

static void place_sprite(uint8_t sprite, uint16_t x, uint8_t y)
{
    const uint16_t left = (uint16_t)(x + SPRITE_LEFT);
    const uint8_t top = (uint8_t)(y + ROOM_TOP);
    const uint8_t bit = (uint8_t)(1 << sprite);
    const uint8_t pair = (uint8_t)(sprite << 1);

    vic_write_nth(VIC_SPRITE_X, pair, (uint8_t)left);
    vic_write_nth(VIC_SPRITE_Y, pair, top);
    sprites_shown |= bit;
    if (left > 255) {
        sprites_past_255 |= bit;
    }
}

/* The feet follow the distance walked. A hero who is hurt spins round and flashes. */
static void draw_hero(void)
{
    const uint8_t is_hurt = game.phase == PHASE_HURT;
    const uint8_t side = is_hurt ? (game.pause >> 2) & (SIDE_COUNT - 1) : game.facing;
    const uint8_t stride = ((uint8_t)((uint8_t)game.x + game.y) >> 3) & 1;

    c64_sprite_pointers[0] = (uint8_t)(SHAPE_POINTER(0) + 2 * side + stride);
    vic_write(VIC_SPRITE_COLOUR, is_hurt && (game.pause & 4) ? WHITE : YELLOW);
    place_sprite(0, game.x, game.y);
}

static void draw_enemies(void)
{
    register const struct enemy_item *enemy = game.enemy;
    const uint8_t beat = (game.clock >> 3) & 1;
    uint8_t sprite;
    uint8_t kind;
    uint8_t shape;
    uint8_t colour;

    for (sprite = 1; sprite <= game.enemy_count; ++sprite) {
        kind = enemy->kind;
        shape =
            kind == ENEMY_RAT && enemy->speed_x < 0 ? ART_ENEMIES_RAT_LEFT : (uint8_t)(2 * kind);
        shape += (uint8_t)(SHAPE_POINTER(FIRST_ENEMY_SHAPE) + beat);
        colour = enemy_colours[kind];
        c64_sprite_pointers[sprite] = shape;
        vic_write_nth(VIC_SPRITE_COLOUR, sprite, colour);
        place_sprite(sprite, enemy->x >> FRACTION_BITS, (uint8_t)(enemy->y >> FRACTION_BITS));
        ++enemy;
    }
}

static void draw_sprites(void)
{
    sprites_shown = 0;
    sprites_past_255 = 0;
    if (game.phase == PHASE_HURT || (game.phase == PHASE_PLAY && game.pause == 0)) {
        draw_hero();
        draw_enemies();
    } else if (game.phase == PHASE_ENDING && game.event == EVENT_NONE && scenery_is_whole()) {
        c64_sprite_pointers[0] = SHAPE_POINTER(ART_HERO_RIGHT);
        place_sprite(0, (ROOM_COLUMNS / 2 + 1) * TILE_SIZE, MAX_Y - TILE_SIZE);
    }
    vic_write(VIC_SPRITE_X_HIGH, sprites_past_255);
    vic_write(VIC_SPRITE_ENABLE, sprites_shown);
}

void draw_init(void)
{
    memcpy(c64_shapes, art_hero, sizeof art_hero);
    memcpy(c64_shapes + sizeof art_hero, art_enemies, sizeof art_enemies);
    memcpy(c64_charset + (uint16_t)(GLYPH_LIFE * GLYPH_SIZE), art_icons, sizeof art_icons);
    vic_write(VIC_CONTROL_X, CONTROL_X_NORMAL | CONTROL_X_MULTICOLOUR);
    vic_write(VIC_SPRITE_MULTICOLOUR, 1);
    vic_write(VIC_SPRITE_SHARED_COLOUR, LIGHT_RED);
    vic_write(VIC_SPRITE_SHARED_COLOUR + 1, ORANGE);
    scenery_init();
}

void game_draw(void)
{
    draw_sprites();
    panel_note_changes();
    /* A frame has time for one of these. */
    if (!scenery_draw() && game.event == EVENT_NONE) {
        panel_draw();
    }
    music_update();
}
