/* The input that a host has played since power-on, kept so that a fault can be replayed. */
#ifndef SIM_TARGET_INPUT_LOG_H
#define SIM_TARGET_INPUT_LOG_H

#include "formats/trace/route.h"

#define INPUT_LOG_MAX_SIZE (1 << 18) /* bytes; a longer run is not logged to its end */

/* Start it zeroed, and free route.bytes. */
struct input_log {
    struct buffer route;
    uint16_t held_sticks;
    uint64_t held_frames; /* that follow the route */
};

static inline void input_log_flush(struct input_log *log)
{
    if (log->held_frames > 0 && log->route.size < INPUT_LOG_MAX_SIZE) {
        route_add(&log->route, &(struct script_step){.input = input_holding(log->held_sticks),
                                                     .frames = log->held_frames});
    }
    log->held_frames = 0;
}

/* `reply` is what storage told that frame, or NULL. */
static inline void input_log_add(struct input_log *log, const struct game_input *frame_input,
                                 const struct storage_reply *reply)
{
    const bool is_plain = frame_input->key_count == 0 && reply == NULL;
    if (!is_plain || input_sticks(frame_input) != log->held_sticks) {
        input_log_flush(log);
        log->held_sticks = input_sticks(frame_input);
    }
    log->held_frames += is_plain;
    if (!is_plain && log->route.size < INPUT_LOG_MAX_SIZE) {
        struct script_step step = {.input = *frame_input, .frames = 1};
        step.input.recorded = reply;
        route_add(&log->route, &step);
    }
}

#endif
