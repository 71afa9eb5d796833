/* The PC's stand-in for a C64, which every module carries: c64.h as arrays. */
#ifndef SIM_SDK_MODULE_MACHINE_H
#define SIM_SDK_MODULE_MACHINE_H

#include <twin64/c64_view.h>
#include <twin64/timing.h>

#include "base/error.h"

extern const struct c64_view machine_view;

/* The first thing that went wrong in this run, or NULL. */
extern const char *machine_fault;
void machine_set_fault(const char *format, ...) PRINTF_LIKE(1, 2);

/* Calls the game's GAME_PREPARE, unless that is NULL. */
void machine_prepare(void (*prepare)(void));

/* Around each frame. Only a picture that `is_seen` has its list's timing checked, and `owned` kept.
 */
extern struct sid_log machine_sid_log;
static inline void machine_begin_frame(void)
{
    frame_is_load = 0;
    machine_sid_log.count = 0;
}
void machine_end_frame(bool is_seen);

#endif
