/*
 * A game's time. A C64 reads the input and steps, waits until the beam has left the picture at line
 * 251, and then draws. So a draw starts ahead of the beam, and the next step follows it at once.
 *
 * A frame is late if its draw cannot start on the scan after the last draw's, or is still at work
 * on the scan after that. A late frame fails `verdict`, `fuzz` and the game's tests. A game says
 * what it intends with frame_mark_load, and with these, defined before <twin64/define.h>:
 *
 *   GAME_SCANS_PER_FRAME   2 for a game that steps on every second scan; up to 8
 *   GAME_PAL_ONLY          it is run and tested on that model alone
 *   GAME_NTSC_ONLY
 *   GAME_PREPARE           the name of a function that runs after each step, before the wait. It
 *                          follows the rules of game_draw, and does the work that cannot be seen
 *                          yet: the raster list, a hidden screen. Its list waits for the draw
 */
#ifndef TWIN64_TIMING_H
#define TWIN64_TIMING_H

#include <stdint.h>

/*
 * From a step or a draw: this frame may take as long as it needs, as when a level is unpacked. It
 * is never late, is left out of budgets, and its picture need not be whole.
 */
#define frame_mark_load() ((void)(frame_is_load = 1))

/* The rest is for the port and the PC. port.inc repeats the layout. */

extern uint8_t frame_is_load;

/* What the port found of the last frame. */
enum frame_flag {
    FRAME_LATE = 1,
    FRAME_LOAD = 2
};

struct game_timing {
    void (*prepare)(void); /* or NULL */
    uint8_t scans_per_frame;
#ifndef __CC65__
    uint8_t is_for_pal;
    uint8_t is_for_ntsc;
    uint32_t budget; /* twin64_add_game's BUDGET, or 0 */
#endif
};

extern const struct game_timing game_timing;

#endif
