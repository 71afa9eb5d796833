/* This runs for every figure on every frame, so its variables are statics in the zero page. */
#include <twin64/animation.h>

#include <stddef.h>

#include <twin64/game.h>
#include <twin64/port.h>

#ifdef __CC65__
// clang-format off
#pragma code-name("RODATA") /* which BITMAP puts above the bank, where there is more room */
// clang-format on
#endif

static struct animations all;

/* By figure. */
static uint8_t playing[ANIMATED_FIGURES]; /* the animation's number, plus 1 */
static uint8_t firsts[ANIMATED_FIGURES];
static uint8_t lasts[ANIMATED_FIGURES];
static uint8_t delays[ANIMATED_FIGURES];
static uint8_t ping_pongs[ANIMATED_FIGURES];
static uint8_t sprites[ANIMATED_FIGURES];
static uint8_t frames_left[ANIMATED_FIGURES];
static uint8_t is_returning[ANIMATED_FIGURES];

ZERO_PAGE(static uint8_t at; static uint8_t number; static uint8_t value;)

void animations_use(const struct animations *animations)
{
    all = *animations;
}

static void start(void)
{
    port_check(all.first != NULL, "animation_step comes before animations_use");
    playing[at] = value;
    value = all.last[number];
    lasts[at] = value;
    value = all.delay[number];
    delays[at] = value;
    value = all.ping_pong[number];
    ping_pongs[at] = value;
    value = all.first[number];
    firsts[at] = value;
}

/* Leaves the next sprite in `value`. */
static void advance(void)
{
    value = sprites[at];
    if (value == firsts[at]) {
        is_returning[at] = 0;
    }
    if (value == lasts[at]) {
        is_returning[at] = 1;
        if (!ping_pongs[at] || value == firsts[at]) {
            value = firsts[at];
            return;
        }
    }
    if (is_returning[at]) {
        --value;
    } else {
        ++value;
    }
}

uint8_t animation_step(uint8_t figure, uint8_t animation)
{
    at = figure;
    number = animation;
    value = (uint8_t)(number + 1);
    if (playing[at] != value) {
        start();
    } else {
        value = frames_left[at];
        if (value > 1) {
            --value;
            frames_left[at] = value;
            return sprites[at];
        }
        advance();
    }
    number = delays[at];
    frames_left[at] = number;
    sprites[at] = value;
    return value;
}
