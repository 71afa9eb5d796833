/* <twin64/state.h> for an Atari 2600 game, all of whose RAM is zero page. */
#ifndef TWIN64_VCS_STATE_H
#define TWIN64_VCS_STATE_H

#include <stddef.h>

#include <twin64/state.h>
#include <twin64/vcs.h>

#ifdef __CC65__
#pragma zpsym("game")
#pragma zpsym("input")
#else
_Static_assert(offsetof(struct game_state, drawn) == 0, "GAME_STATE must begin with VCS_STATE");
_Static_assert(offsetof(struct game_data, rows) == 0, "GAME_DATA must begin with VCS_DATA");
#endif

#endif
