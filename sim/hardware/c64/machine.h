/*
 * A whole C64, exact to the cycle: x64sc's models `c64` and `ntsc`. It knows nothing of any program
 * or compiler. Whatever checks or measures a program is an observer.
 *
 * cpu.state.memory is plain RAM below $A000 and from $C000 to $CFFF. Elsewhere it depends on
 * banks.h, so use machine_ram, machine_io or machine_peek.
 */
#ifndef SIM_HARDWARE_C64_MACHINE_H
#define SIM_HARDWARE_C64_MACHINE_H

#include <twin64/c64_view.h>

#include "base/fault.h"
#include "hardware/c64/banks.h"
#include "hardware/c64/controls.h"
#include "hardware/c64/drive.h"
#include "hardware/c64/kernal.h"
#include "hardware/c64/sid_bus.h"
#include "hardware/c64/vic.h"
#include "hardware/c64/wait.h"
#include "hardware/cpu/cpu.h"

/* What a program has read that differs from one real C64, or one run of VICE, to the next. */
enum unsettled_read {
    READ_SID_VOICE = 0x01,
    READ_TIME_OF_DAY = 0x02,
    READ_DRIVE = 0x04 /* which answers here at once */
};

/* All that a run depends on, beside the processor, the ROMs and the disk. */
struct machine_state {
    uint64_t next_event; /* no interrupt line changes by itself before this */
    struct vic vic;
    struct cia cias[2];
    struct sid_bus sid;
    struct controls controls;
    uint64_t irq_at; /* the earlier of the two sources', as the processor was last told */
    uint64_t nmi_at;
    uint64_t second_irq_at;

    struct fault fault; /* the first */
    bool is_halted;
    bool is_at_stop;  /* machine_run has reported the GUARD_STOP that it is at */
    bool is_followed; /* an observer's: see `executed` */
    bool has_verdict; /* the program has written to VERDICT_PORT */
    uint8_t verdict;
    uint8_t unsettled_reads; /* enum unsettled_read */
    struct sid_log sid_log;  /* the owner empties it */

    struct wait_loops wait_loops;
    struct banks banks;
    struct kernal kernal;
    struct drive drive; /* last, since only its beginning is in use */
};

struct machine;

/* Sees what a program does, and changes nothing of its course. Any call may be NULL. */
struct observer {
    /* Before each instruction outside an idle wait, which makes the machine some times slower. */
    void (*instruction)(struct observer *observer, const struct machine *machine);
    /* Faster: before and after each instruction that has a GUARD_PAUSE or touches a chip, and now
     * and then besides. */
    void (*pause)(struct observer *observer, const struct machine *machine);
    /* Before a BRK, or an instruction with GUARD_STOP or GUARD_UNWRITTEN. It returns true if the
     * stop is the observer's own, so that machine_run goes on. */
    bool (*arrive)(struct observer *observer, const struct machine *machine);
    /* Before each instruction that leaves the fast path, as a read of GUARD_UNWRITTEN does. True
     * has machine_run stop there. */
    bool (*stops)(struct observer *observer, const struct machine *machine);
    /* After each instruction while `is_followed`, and after one that wraps the stack. */
    void (*executed)(struct observer *observer, const struct machine *machine, uint16_t pc);
    /* Stands in for cpu_run while `is_followed`: see cpu/follow.h. Neither `instruction` nor
     * `executed` is called for what it runs. */
    enum cpu_pause (*follow)(struct observer *observer, struct machine *machine, uint64_t deadline);
    void (*interrupt)(struct observer *observer, const struct machine *machine); /* just before */
    /* After an operand is read from GUARD_UNWRITTEN, or written to that, GUARD_PROTECTED or
     * GUARD_WATCHED. The program counter is still the instruction's. */
    void (*read)(struct observer *observer, const struct machine *machine, uint16_t address);
    void (*write)(struct observer *observer, const struct machine *machine, uint16_t address);
    void (*fault)(struct observer *observer, const struct machine *machine); /* at the first */
    struct observer *next;
};

struct machine {
    struct cpu cpu;
    struct machine_state state;
    const struct roms *roms; /* or NULL */
    struct disk *disk;
    struct observer *observers;
    /* With its sound off, VICE's SID reads back the clock. Its monitor's joystick is no light pen.
     */
    bool mimics_vice;
    bool mimics_old_vice; /* in which a second source of IRQ starts the processor's delay anew */
    bool skips_no_waits;  /* to test the skipping against */

    /* The rest is the machine's own. */
    struct vic_memory vic_memory;
    struct observer *follower; /* the one that has `follow`, or NULL */
    bool has_pause_observer;
    bool has_instruction_observer;
    bool has_step_observer; /* either of those */
    bool has_stop_observer;
    uint64_t stable_until; /* wait.c's: what has been read from the bus holds until then */
    bool wants_stability;
};

struct machine_saved {
    struct cpu_state cpu;
    struct machine_state machine;
};

enum machine_stop {
    MACHINE_AT_TIME, /* before the first instruction that would begin at that clock or later */
    MACHINE_AT_STOP, /* before an instruction with GUARD_STOP, or that an observer `stops` */
    MACHINE_HALTED   /* by state.fault */
};

/*
 * Switches a zeroed machine on. With no ROMs it is as they would leave it for a SYS, but for the
 * program counter: it then serves the KERNAL's calls for files, and any other use of a ROM is a
 * fault.
 */
void machine_power_on(struct machine *machine, enum model model, const struct roms *roms,
                      struct disk *disk);

/*
 * Lets the VIC-II fetch from now on, and draw if there is a picture. That is slower, and without it
 * a read of a collision register is a fault, and a read of nothing gives $FF. A machine with ROMs
 * starts so, with no picture.
 */
void machine_show(struct machine *machine, struct picture *picture);

enum machine_stop machine_run(struct machine *machine, uint64_t until);

/* The next clock at which a picture is a whole scan. */
static inline uint64_t machine_scan_end(const struct machine *machine)
{
    return vic_next_line(&machine->state.vic, machine->cpu.state.clock, VIC_BLANK_LINE);
}

/* Whether an observer's `stops` says so of the next instruction. */
static inline bool machine_is_asked_to_stop(const struct machine *machine)
{
    for (struct observer *each = machine->observers; each != NULL; each = each->next) {
        if (each->stops != NULL && each->stops(each, machine)) {
            return true;
        }
    }
    return false;
}

/* Lets time pass for the chips while the processor stands still. */
void machine_delay(struct machine *machine, uint32_t cycles);

void machine_set_controls(struct machine *machine, const struct controls *controls);
void machine_press_restore(struct machine *machine);

/* They are called in the order in which they were added. */
void machine_observe(struct machine *machine, struct observer *observer);
void machine_stop_observing(struct machine *machine, const struct observer *observer);

void machine_fail_at(struct machine *machine, enum fault_kind kind, uint16_t pc, uint16_t address);

static inline void machine_fail(struct machine *machine, enum fault_kind kind, uint16_t address)
{
    machine_fail_at(machine, kind, machine->cpu.state.pc, address);
}

/* A few microseconds each. Any machine with the same ROMs can restore it. It keeps its picture. */
void machine_save(const struct machine *machine, struct machine_saved *saved);
void machine_restore(struct machine *machine, const struct machine_saved *saved);

/* What the processor would read, without disturbing anything. */
uint8_t machine_peek(struct machine *machine, uint16_t address);
uint8_t machine_peek_io(struct machine *machine, uint16_t address); /* as if switched in */

/* To RAM, whatever is switched in. */
void machine_poke(struct machine *machine, uint16_t address, const void *bytes, size_t size);

/* These three are good to the end of the address's page, until the machine next runs. */
static inline uint8_t *machine_ram(struct machine *machine, uint16_t address)
{
    struct banks *const banks = &machine->state.banks;
    return banks_is_open(banks, address) && banks_view(banks, address) != VIEW_RAM
               ? banks->hidden_ram + (address - BASIC_ROM)
               : machine->cpu.state.memory + address;
}

/* Colour RAM, or what was last written to the VIC-II or the SID. */
static inline uint8_t *machine_io(struct machine *machine, uint16_t address)
{
    struct banks *const banks = &machine->state.banks;
    return banks_is_open(banks, address) && banks_view(banks, address) == VIEW_IO
               ? machine->cpu.state.memory + address
               : banks->io + address % IO_SIZE;
}

static inline const uint8_t *machine_rom(const struct machine *machine, uint16_t address)
{
    const struct roms *const roms = machine->roms;
    return address >= KERNAL_ROM ? roms->kernal + address % ROM_SIZE
           : address >= IO_AREA  ? roms->characters + address % IO_SIZE
                                 : roms->basic + address % ROM_SIZE;
}

#endif
