/* What the fast path makes of an address before it first runs the code there. */
#ifndef SIM_HARDWARE_CPU_DECODE_H
#define SIM_HARDWARE_CPU_DECODE_H

#include "hardware/cpu/cpu.h"

enum handler {
    HANDLER_DECODE,
    HANDLER_SLOW_PATH,
    HANDLER_POLL,
#define OPCODE(code, operation, mode, access, cycles) HANDLER_##operation##_##mode,
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
#define SEQUENCE(number, ...) HANDLER_sequence_##number,
#include "hardware/cpu/superinstructions.def"
    HANDLER_COUNT
};

/* By opcode: the enum handler for that instruction alone, or 0 if it jams. */
extern const uint16_t cpu_single_handlers[256];

/* The last byte that the instruction at pc fetches, which is never its opcode. */
size_t cpu_last_byte(const struct cpu_state *state, size_t pc);

/* Whether the fast path may run the instruction at pc, and whether a loop of poll.h begins there.
 */
bool cpu_is_plain(const struct cpu_state *state, size_t pc);
bool cpu_is_poll(const struct cpu_state *state, size_t pc);

/* Chooses the handler for the program counter's address. */
void cpu_decode(struct cpu *cpu);

#endif
