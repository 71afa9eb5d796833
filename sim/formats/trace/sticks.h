/* Both joysticks as one number, for code that treats them alike: joy, and above it joy2. */
#ifndef SIM_FORMATS_TRACE_STICKS_H
#define SIM_FORMATS_TRACE_STICKS_H

#include <twin64/game.h>

#define STICK_BITS 5

static inline uint16_t sticks_of(uint8_t joy, uint8_t joy2)
{
    return (uint16_t)(joy | joy2 << STICK_BITS);
}

static inline uint16_t input_sticks(const struct game_input *frame_input)
{
    return sticks_of(frame_input->joy, frame_input->joy2);
}

static inline void input_set_sticks(struct game_input *frame_input, uint16_t sticks)
{
    frame_input->joy = sticks & JOY_ALL;
    frame_input->joy2 = (uint8_t)(sticks >> STICK_BITS);
}

/* With no keys. */
static inline struct game_input input_holding(uint16_t sticks)
{
    struct game_input held = {0};
    input_set_sticks(&held, sticks);
    return held;
}

#endif
