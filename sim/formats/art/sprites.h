/* Sprites and their animations, from SpritePad, Spritemate or a PNG. */
#ifndef SIM_FORMATS_ART_SPRITES_H
#define SIM_FORMATS_ART_SPRITES_H

#include <twin64/chips.h>

#include "formats/art/art.h"

enum sprite_limits {
    SPRITE_WIDTH = 24,
    SPRITE_HEIGHT = 21,
    MAX_SPRITES = ART_MAX_ARRAY_SIZE / SHAPE_SIZE,
    MAX_ANIMATIONS = MAX_SPRITES
};

/* It is large: get one from memory_new. */
struct sprite_set {
    uint8_t background;
    uint8_t shared[2];
    size_t count;
    uint8_t shapes[MAX_SPRITES][SHAPE_SIZE];
    uint8_t colours[MAX_SPRITES];
    uint8_t is_multicolour[MAX_SPRITES];
    uint8_t has_overlay[MAX_SPRITES]; /* the next sprite is drawn over this one */

    size_t animation_count;
    uint16_t first[MAX_ANIMATIONS];
    uint16_t last[MAX_ANIMATIONS];
    uint8_t delay[MAX_ANIMATIONS]; /* frames for each sprite */
    uint8_t is_ping_pong[MAX_ANIMATIONS];
};

/* An editor keeps an animation whose sprites were deleted, so this clips it to those there are. */
void sprites_add_animation(struct sprite_set *set, size_t first, size_t last, uint8_t delay,
                           bool is_ping_pong);

void sprites_export(const struct sprite_set *set, struct art *art);

#endif
