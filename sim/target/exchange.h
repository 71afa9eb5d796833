/* What passes between twin64 and the C64 port at port_frame_end, on whatever machine it runs. */
#ifndef SIM_TARGET_EXCHANGE_H
#define SIM_TARGET_EXCHANGE_H

#include "subject/program.h"
#include "target/target.h"

struct memory_range {
    uint16_t address;
    uint16_t size;
};

#define EXCHANGE_MAX_RANGES 12

/* The memory that exchange_snapshot reads, for a machine that must fetch it. Returns the count. */
size_t exchange_snapshot_ranges(const struct program *program, const struct game *game, bool draws,
                                struct memory_range ranges[EXCHANGE_MAX_RANGES]);

/* `memory` is all 64 KiB as the processor sees it, the chips included. It must stay in place. */
void exchange_snapshot(const struct program *program, const uint8_t *memory,
                       struct snapshot *snapshot);

/* After a later frame, in the same memory. */
void exchange_refresh(const struct program *program, const uint8_t *memory,
                      struct snapshot *snapshot);

/* The same two at port_graded. */
size_t exchange_grade_ranges(const struct program *program,
                             struct memory_range ranges[EXCHANGE_MAX_RANGES]);
void exchange_grade(const struct program *program, const uint8_t *memory, struct grade *grade);

/* Whether the port will serve a request for storage before the next frame. */
static inline bool exchange_awaits_storage(const struct program *program, const uint8_t *memory)
{
    return memory[program->at[PORT_SERVICE] + 1] != 0;
}

/* Hands over a frame's keys and recorded reply. The joystick goes through its own port. */
void exchange_input(const struct program *program, const uint8_t *memory,
                    const struct game_input *frame_input,
                    void (*write)(void *machine, uint16_t address, const void *bytes, size_t size),
                    void *machine);

#endif
