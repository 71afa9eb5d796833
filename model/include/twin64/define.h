/*
 * Defines `game`, `data` and all else that follows from a game's lists. Exactly one .c file of a
 * game includes it, after <twin64/state.h> and after anything that the lists' expressions use.
 */
#ifndef TWIN64_DEFINE_H
#define TWIN64_DEFINE_H

#include <twin64/define_inputs.h>
#include <twin64/define_timing.h>
#include <twin64/grade.h>
#include <twin64/state.h>

#ifndef GAME_SUMMARY
#define GAME_SUMMARY ""
#endif
#ifndef GAME_DERIVED
#define GAME_DERIVED
#endif
#ifndef GAME_VERDICT
#define GAME_VERDICT
#endif
#ifndef GAME_INVARIANTS
#define GAME_INVARIANTS
#endif
#ifndef GAME_MOVES
#define GAME_MOVES
#endif
#ifndef GAME_POSITION
#define GAME_POSITION
#endif

struct game_state game;

#ifdef __CC65__
/* In the PRG, so that twin64 can patch a data file in. */
IN_SEGMENT("GAMEDATA", struct game_data data;)

const uint8_t game_joystick = 2 - GAME_JOYSTICK; /* from $DC00 */
const uint8_t game_inputs = TWIN64_INPUTS;

/* Lets twin64 refuse a PRG whose fields lie otherwise than the module's. */
#define FIELD(type, name) sizeof(type),
#define MEMBER(type, name) sizeof(type),
#define ARRAY(type, name, count) sizeof(type),
#define ARRAY_2D(type, name, rows, columns) sizeof(type),
#define SPLIT(name, count) 2,
#define DIGITS(name, count) count,
#define STRUCTS(name, count, members) members
#define HIDDEN(name)
#define USED(name, count)
const uint8_t game_widths[] = {GAME_STATE 0};
const uint16_t game_sizes[] = {sizeof game, sizeof data};
#include <twin64/unlist.h>
#else
struct game_data data;
#include <twin64/describe.h>
#endif

/* A 2600 has no room to grade itself. */
#ifndef __ATARI2600__
#ifdef GAME_FOLD
const uint8_t game_has_fold = 1;
#else
const uint8_t game_has_fold = 0;
#endif

void game_verdict(void (*take)(int32_t value))
{
    (void)take;
#define EXPECT(name, expression) take((int32_t)(expression));
    GAME_VERDICT
#undef EXPECT
#ifdef GAME_FOLD
    take((uint16_t)(GAME_FOLD));
#endif
}
#endif

#endif
