/* The part of <twin64/define.h> that makes `game_timing`. Games do not include this. */
#ifndef TWIN64_DEFINE_TIMING_H
#define TWIN64_DEFINE_TIMING_H

#include <stddef.h>

#include <twin64/timing.h>

#if defined(__ATARI2600__) && \
    (defined(GAME_SCANS_PER_FRAME) || defined(GAME_PREPARE) || defined(GAME_PAL_ONLY))
#error a 2600 game is NTSC, steps on every scan, and has no GAME_PREPARE
#endif
#if defined(GAME_PAL_ONLY) && defined(GAME_NTSC_ONLY)
#error a game cannot be both GAME_PAL_ONLY and GAME_NTSC_ONLY
#endif

#ifndef GAME_SCANS_PER_FRAME
#define GAME_SCANS_PER_FRAME 1
#endif
#ifndef TWIN64_BUDGET
#define TWIN64_BUDGET 0
#endif

#ifdef GAME_PREPARE
void GAME_PREPARE(void);
#else
#define GAME_PREPARE NULL
#endif

#ifndef __CC65__
_Static_assert(GAME_SCANS_PER_FRAME >= 1 && GAME_SCANS_PER_FRAME <= 8,
               "GAME_SCANS_PER_FRAME must be 1 to 8");

const struct game_timing game_timing = {.prepare = GAME_PREPARE,
                                        .scans_per_frame = GAME_SCANS_PER_FRAME,
#ifndef GAME_NTSC_ONLY
                                        .is_for_pal = 1,
#endif
#ifndef GAME_PAL_ONLY
                                        .is_for_ntsc = 1,
#endif
                                        .budget = TWIN64_BUDGET};
#elif !defined(__ATARI2600__)
const struct game_timing game_timing = {GAME_PREPARE, GAME_SCANS_PER_FRAME};
#endif

#endif
