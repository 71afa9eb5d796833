/* A game's steps in one VICE, many frames to each stop: see model/ports/c64/batch.s. */
#ifndef SIM_TARGET_VICE_BATCH_H
#define SIM_TARGET_VICE_BATCH_H

#include "subject/program.h"
#include "target/vice/emulator.h"

enum {
    BATCH_FIRST_RAM = 2, /* after the processor's port */
    REU_REGISTERS = 0xDF00,
    REU_REGISTERS_END = 0xDF0B
};

struct batch_input {
    struct buffer block; /* as <twin64/grade.h> describes it */
    size_t frames;
};

struct batch_log {
    struct buffer file; /* the caller frees it. The states lie within it */
    const uint8_t *states;
    size_t frames;
    struct error fault; /* that cut the batch short; or STATUS_OK */
};

/* It stays where it is from batch_machine_begin on. */
struct batch_machine {
    struct emulator emulator;
    const struct program *program;
    size_t state_size;
    uint8_t ram[C64_MEMORY_SIZE]; /* at the end of its last batch */
    size_t frames;                /* of the batch under way */
    uint64_t began;               /* in nanoseconds */
};

/* For an emulator that has a RAM expansion, and has been opened at PORT_FIRST_FRAME. Fills `ram`.
 */
bool batch_machine_begin(struct batch_machine *machine, const struct program *program,
                         size_t state_size, struct error *error);

/* Sets it going from that RAM, or from its own if that is NULL, and does not wait. */
bool batch_start(struct batch_machine *machine, const uint8_t *ram, const struct batch_input *input,
                 struct error *error);

/* Waits for its end, and replaces the log. A fault of the game's is in the log, and is no error. */
bool batch_await(struct batch_machine *machine, struct batch_log *log, struct error *error);

#endif
