/* Another program in VICE. */
#ifndef SIM_TARGET_VICE_FOREIGN_H
#define SIM_TARGET_VICE_FOREIGN_H

#include "target/foreign.h"
#include "target/vice/vice.h"

enum vice_register {
    REGISTER_A = 0,
    REGISTER_X = 1,
    REGISTER_Y = 2,
    REGISTER_PC = 3,
    REGISTER_S = 4,
    REGISTER_FLAGS = 5,
    REGISTER_LINE = 0x35,
    REGISTER_CYCLE = 0x36,
    REGISTER_COUNT
};

struct vice_foreign {
    struct vice vice;
    struct foreign_run run;

    /* When its frames are scans. A checkpoint's number is the first four bytes of its description.
     */
    struct buffer line_stop; /* on every instruction, if it is on a certain line */
    struct buffer verdict_stop;
    uint64_t scans; /* since the reset */
    uint16_t registers[REGISTER_COUNT];

    /*
     * VICE can stop only after a read, which is too late to answer it. So the built-in machine
     * plays each frame first, and says which instructions ask for input. NULL if that is not
     * needed.
     */
    struct target *guide;
    bool has_answered; /* and so stands at an instruction that it has not looked at */
    size_t sites_set;  /* of the guide's, as checkpoints */
};

/* foreign.c */
bool vice_read_registers(struct vice_foreign *own, struct error *error);

/* foreign_input.c: the guide, and the driver's calls for input. */
bool vice_open_guide(struct vice_foreign *own, const struct target_options *options,
                     struct error *error);
bool vice_step_guide(struct vice_foreign *own, const struct game_input *frame_input,
                     struct error *error);
bool vice_run_to_ask(struct foreign_run *run, struct error *error);
bool vice_answer(struct foreign_run *run, const struct controls *controls, struct error *error);
uint8_t vice_peek(struct foreign_run *run, uint16_t address);
void vice_poke(struct foreign_run *run, uint16_t address, uint8_t value);

#endif
