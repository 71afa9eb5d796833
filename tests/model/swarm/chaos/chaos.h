/* A 2600 game that puts everything anywhere, and that misbehaves as the joystick says. */
#ifndef CHAOS_H
#define CHAOS_H

#include <twin64/vcs.h>

#define GAME_SUMMARY "The kernel's edges"
#define GAME_STATE                   \
    VCS_STATE FIELD(uint8_t, cursor) \
    FIELD(uint8_t, round)
#define GAME_DATA                       \
    VCS_DATA ARRAY(uint8_t, noise, 256) \
    FIELD(uint8_t, idle_loops)

#include <twin64/vcs_state.h>

#endif
