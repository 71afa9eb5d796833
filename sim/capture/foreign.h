/*
 * A program that twin64 did not build, live in VICE. It stops once a frame, at an address that the
 * user names, where its memory is read and its joystick set.
 */
#ifndef SIM_CAPTURE_FOREIGN_H
#define SIM_CAPTURE_FOREIGN_H

#include "capture/map.h"
#include "vice/emulator.h"

struct foreign_program {
    struct emulator_options emulator;
    uint16_t sync; /* the address that it passes once a frame */
};

/* It points into itself, so it stays where it was opened. */
struct foreign {
    struct emulator emulator;
    uint16_t sync;
    uint64_t steps;
    int32_t colour;    /* as the map has it */
    struct dump *dump; /* all that the map names, as of the last foreign_read */
};

/* Runs it to its first stop. Here and below, a hang or a jam is an error as a target's is. */
bool foreign_open(struct foreign *foreign, const struct foreign_program *program,
                  const struct map *map, struct error *error);
void foreign_close(struct foreign *foreign);

/* To the next stop, with this joystick held. */
bool foreign_step(struct foreign *foreign, uint8_t joy, struct error *error);

/* The same, counting the cycles until it first comes to `idle`, which may be the stop itself. */
bool foreign_step_timed(struct foreign *foreign, uint8_t joy, uint16_t idle, uint32_t *cycles,
                        struct error *error);

bool foreign_read(struct foreign *foreign, struct error *error);

#endif
