/*
 * The one driver of VICE. vice.c steps a game in it frame by frame, fast.c many frames at a
 * time, and foreign.c steps another program.
 */
#ifndef SIM_TARGET_VICE_VICE_H
#define SIM_TARGET_VICE_VICE_H

#include "target/exchange.h"
#include "target/vice/emulator.h"

/* The first member of each of those targets' own structs. */
struct vice {
    struct target target;
    const struct game *game;
    bool draws;
    struct program program;         /* of a game */
    struct emulator_options wanted; /* which may be changed until the start */
    bool stops_at_scans;
    bool is_started;
    struct emulator emulator;
    struct snapshot snapshot;
    bool is_read;                    /* since the last step */
    uint8_t memory[C64_MEMORY_SIZE]; /* as much as has been fetched */
};

/* Which VICE, and which machine. They name no program. */
struct emulator_options vice_options(const struct target_options *options);

/* Allocates `size` bytes, and reads a game's PRG. Close it with target_close. */
struct vice *vice_new(size_t size, const struct target_type *type,
                      const struct target_options *options, struct error *error);
void vice_close(struct target *target);

/* Starts the PRG as RUN would, and stops at `address`, now and at every later pass. */
bool vice_start(struct vice *vice, uint16_t address, struct error *error);

/* Any stop but the one awaited means that the program has jumped where it should not. */
bool vice_run_to(struct vice *vice, enum port_label label, struct error *error);

/* The first half of a game's step, which leaves the machine where it is. */
bool vice_give_input(struct vice *vice, const struct game_input *frame_input, struct error *error);

/* What vice_target opens for a foreign program. */
struct target *vice_foreign_open(const struct target_options *options, struct error *error);

#endif
