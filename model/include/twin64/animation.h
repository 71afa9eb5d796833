/*
 * Sprite animations, as ART imports them from SpritePad and Spritemate. Call these from game_init
 * or game_draw.
 *
 *   static const struct animations hero = ANIMATIONS_OF(hero);
 *
 *   animations_use(&hero);    once
 *   sprite = animation_step(0, is_moving ? HERO_ANIMATION_RUN : HERO_ANIMATION_STAND);
 */
#ifndef TWIN64_ANIMATION_H
#define TWIN64_ANIMATION_H

#include <stdint.h>

#define ANIMATED_FIGURES 16

/* Each array has an entry for each animation. */
struct animations {
    const uint8_t *first; /* sprite */
    const uint8_t *last;
    const uint8_t *delay;     /* frames for each sprite; 0 counts as 1 */
    const uint8_t *ping_pong; /* it runs back and forth, and otherwise starts again */
};

#define ANIMATIONS_OF(name)                                                    \
    {                                                                          \
        name##_animation_first, name##_animation_last, name##_animation_delay, \
            name##_animation_ping_pong                                         \
    }

/* For the animations that start from now on. It must stay where it is. */
void animations_use(const struct animations *animations);

/*
 * Once a frame for each figure, which the game numbers from 0: returns the sprite to show. Another
 * animation than the figure's last starts from its first sprite.
 */
uint8_t animation_step(uint8_t figure, uint8_t animation);

#endif
