/* The part of <twin64/define.h> that says what input a game takes. Games do not include this. */
#ifndef TWIN64_DEFINE_INPUTS_H
#define TWIN64_DEFINE_INPUTS_H

#ifndef GAME_JOYSTICK
#define GAME_JOYSTICK 2
#elif GAME_JOYSTICK != 1 && GAME_JOYSTICK != 2
#error GAME_JOYSTICK must be 1 or 2
#endif

#ifndef GAME_PLAYERS
#define GAME_PLAYERS 1
#elif GAME_PLAYERS != 1 && GAME_PLAYERS != 2
#error GAME_PLAYERS must be 1 or 2
#endif

#ifdef GAME_PROMPT
#define TWIN64_TEXT_INPUT INPUTS_TEXT
#else
#define TWIN64_TEXT_INPUT 0
#endif

#ifdef GAME_CONTROL_KEYS
#define TWIN64_CONTROL_INPUT INPUTS_CONTROL_KEYS
#else
#define TWIN64_CONTROL_INPUT 0
#endif

#define TWIN64_INPUTS (TWIN64_TEXT_INPUT | TWIN64_CONTROL_INPUT | (GAME_PLAYERS - 1) * INPUTS_JOY2)

#if defined(TWIN64_VCS_H) && (GAME_PLAYERS != 1 || defined(GAME_CONTROL_KEYS))
#error a 2600 game has one joystick and no keys
#endif

#endif
