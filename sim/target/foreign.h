/*
 * Stepping a program that twin64 did not build, on whichever C64 a driver stands for. A frame ends
 * where the program passes its sync address, where it asks for input, or with each scan.
 */
#ifndef SIM_TARGET_FOREIGN_H
#define SIM_TARGET_FOREIGN_H

#include "hardware/c64/autostart.h"
#include "target/asks.h"
#include "target/mapped.h"

struct foreign_run;

struct foreign_driver {
    /* To the first frame: the sync address, or the scan at which RUN is typed. */
    bool (*start)(struct foreign_run *run, const struct target_options *options, uint16_t sticks,
                  struct error *error);
    void (*set_joystick)(struct foreign_run *run, uint16_t sticks);
    bool (*run_scan)(struct foreign_run *run, struct error *error);
    /* To the sync address or to this one, whichever comes first. It sets `pc`. */
    bool (*run_to)(struct foreign_run *run, uint16_t address, struct error *error);
    bool (*read_clock)(struct foreign_run *run, uint32_t *clock, struct error *error);
    /* Fills `dump`, `verdict` and, if there is one, `view`. */
    bool (*read)(struct foreign_run *run, struct error *error);

    /* For asks.c. The first sets `asks.next`, or the target's ending. */
    bool (*run_to_ask)(struct foreign_run *run, struct error *error);
    /* Runs the instruction that reads a port, with the controls pressed for it alone. */
    bool (*answer)(struct foreign_run *run, const struct controls *controls, struct error *error);
    uint8_t (*peek)(struct foreign_run *run, uint16_t address);
    void (*poke)(struct foreign_run *run, uint16_t address, uint8_t value);
    void (*press_keys)(struct foreign_run *run, uint64_t keys); /* may be NULL */
};

/* A member of the driver's own target. */
struct foreign_run {
    const struct foreign_driver *driver;
    struct target *target;
    const struct foreign *foreign;
    bool counts_cycles;
    bool has_joy2;     /* the script, or the game that it is compared with, has two players */
    bool has_model;    /* it is compared with a game */
    bool has_lines;    /* the script types some, so it must be known when keys are asked for */
    bool presses_keys; /* on the keyboard; otherwise they go into the KERNAL's buffer */
    struct asks_state asks;
    const uint8_t *marks; /* as in a snapshot */
    const struct step_notes *notes;
    uint64_t steps;
    uint16_t pc;
    struct mapped mapped;
    struct dump *dump; /* of all that the map names */
    struct machine_view *view;
    struct foreign_verdict verdict;
};

/* Close it whatever this returns. */
bool foreign_run_open(struct foreign_run *run, const struct foreign_driver *driver,
                      struct target *target, const struct target_options *options,
                      struct error *error);
void foreign_run_close(struct foreign_run *run);
bool foreign_run_step(struct foreign_run *run, const struct game_input *frame_input,
                      struct error *error);
const struct snapshot *foreign_run_read(struct foreign_run *run, struct error *error);

/* Fails, as the program's own fault, with how it has ended. */
bool foreign_fail_at_ending(enum ending ending, struct error *error);

/* A built-in machine that has just had the program loaded and RUN typed. */
struct started_machine {
    struct machine machine;
    struct roms roms;
    bool has_free_roms;
    char roms_name[200];
    uint32_t scans; /* since its reset */
};

/* With `options->disk`, which must not be NULL. */
bool foreign_start_machine(struct started_machine *started, const struct target_options *options,
                           struct error *error);

#endif
