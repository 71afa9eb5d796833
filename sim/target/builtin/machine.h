/*
 * As much of a C64 as the port needs: the processor, banking, the raster counter and its interrupt,
 * video stalls, the CIAs, a log of SID writes, and the KERNAL's storage calls. It has no ROMs.
 * Whatever else a program touches is a fault, as is any breach of the `ownership` it is given.
 *
 * Memory is cpu.state.memory, as the processor sees it. A chip's registers lie there as they were
 * last written.
 */
#ifndef SIM_TARGET_BUILTIN_MACHINE_H
#define SIM_TARGET_BUILTIN_MACHINE_H

#include <twin64/c64_view.h>

#include "target/builtin/cia.h"
#include "target/builtin/fault.h"
#include "target/builtin/kernal.h"
#include "target/builtin/ownership.h"
#include "target/builtin/vic.h"

#define MACHINE_IO_SIZE 0x1000

/* All that a run depends on, beside the processor and the disk. It holds no pointers. */
struct machine_state {
    struct vic vic;
    struct cia cias[2];
    uint8_t banks;  /* the three lines of the processor's port that choose them */
    bool shows_rom; /* seldom and briefly, so the ROMs have no guards: each step is then checked */
    struct fault fault; /* the first */
    bool is_halted;
    uint8_t unset;          /* unset.c's: the registers that hold a value from an unwritten local */
    struct sid_log sid_log; /* the owner empties it */
    struct kernal kernal;
    /* Of the chips and the RAM under them, the one that is switched out. */
    uint8_t hidden_memory[MACHINE_IO_SIZE];
    uint8_t hidden_guards[MACHINE_IO_SIZE];
};

struct machine;

/* Sees what a program does, and changes nothing of its course. Any call may be NULL. */
struct observer {
    /* Before each instruction outside an idle wait, which makes the machine some times slower. */
    void (*instruction)(struct observer *observer, const struct machine *machine);
    /* Quicker: before and after each instruction that has a GUARD_PAUSE or touches a chip, and now
     * and then besides. */
    void (*pause)(struct observer *observer, const struct machine *machine);
    void (*interrupt)(struct observer *observer, const struct machine *machine); /* just before */
    /* After each write to an address with GUARD_WATCHED. The program counter is the writer's. */
    void (*write)(struct observer *observer, const struct machine *machine, uint16_t address);
    void (*fault)(struct observer *observer, const struct machine *machine); /* at the first */
};

struct machine {
    struct cpu cpu;
    struct machine_state state;
    struct ownership ownership;
    struct disk *disk;
    struct observer *observer; /* or NULL */
};

/* Takes a zeroed machine to where RUN would leave it, with the PRG loaded. */
void machine_power_on(struct machine *machine, enum model model, const struct buffer *prg,
                      const struct ownership *ownership, struct disk *disk);

/* Runs on to the next GUARD_STOP. False after a fault, such as a hang for `cycles`. */
bool machine_run(struct machine *machine, uint64_t cycles);

void machine_fail_at(struct machine *machine, enum fault_kind kind, uint16_t pc, uint16_t address);

static inline void machine_fail(struct machine *machine, enum fault_kind kind, uint16_t address)
{
    machine_fail_at(machine, kind, machine->cpu.state.pc, address);
}

#endif
