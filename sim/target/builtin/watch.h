/*
 * Follows a foreign program instruction by instruction. It notes what interrupts write, who last
 * wrote each byte, and which keys the program tests for. With `checks` it also looks for faults.
 */
#ifndef SIM_TARGET_BUILTIN_WATCH_H
#define SIM_TARGET_BUILTIN_WATCH_H

#include "hardware/c64/machine.h"
#include "target/builtin/flow.h"
#include "target/target.h"

#define WATCH_MAX_MATCHES 16

/* Of a byte of memory. */
enum mark {
    MARK_INTERRUPT = MARK_BY_INTERRUPT,
    MARK_UNWRITTEN = 0x02,
    MARK_UNSET = 0x04,     /* it holds what was made from such a byte */
    MARK_CLOBBERED = 0x08, /* a temporary that an interrupt has left changed */
    MARK_EXECUTED = 0x10
};

/* What an interrupt sets aside. */
struct thread {
    uint16_t own_pc; /* the last instruction that has a line of the program's own source; or 0 */
    uint8_t unset;   /* enum holder */
};

/* All that a run depends on. */
struct watch_state {
    uint8_t marks[C64_MEMORY_SIZE];
    struct thread thread;
    struct thread interrupted;
    bool is_in_interrupt;
    uint8_t interrupted_s;
    bool is_unpacked;      /* so that the debug file describes what is in memory */
    bool has_loaded;       /* a file, whose bytes no instruction wrote */
    uint16_t unwritten_pc; /* of the last read of a byte that was never written */
    uint16_t unwritten_address;
    struct temporary {
        bool is_written; /* in this interrupt */
        uint8_t before;
        uint16_t writer;
    } temporaries[256];
    uint8_t typed[8]; /* PETSCII, the latest first */
    uint8_t steps_since_key;
    uint8_t sid[SID_REGISTER_COUNT]; /* as last written outside an interrupt */
    struct step_notes notes;
};

struct last_write {
    uint32_t frame; /* plus 1; 0 if there has been none */
    uint16_t pc;    /* in the program's own source, if it came from there */
};

struct watch {
    struct observer observer;
    struct machine *machine;
    const struct foreign *foreign;
    bool checks;
    uint16_t main; /* or 0 */
    uint32_t frame;
    struct flow flows[256]; /* by opcode */
    struct watch_state run;

    /* These are never restored. */
    struct known_keys known;
    uint32_t matches[WATCH_MAX_MATCHES]; /* the comparisons that the last key satisfied */
    size_t match_count;
    struct last_write writes[C64_MEMORY_SIZE];
    struct last_write clock_read; /* the last by the program itself, not counting waits */
    uint16_t clock_address;
    struct last_write earlier_clock_read;
    uint16_t earlier_clock_address;
    uint16_t wait_pc;
    uint16_t arrays[C64_MEMORY_SIZE]; /* checks.c's, by instruction */
    bool is_static[C64_MEMORY_SIZE];  /* a variable or a C function lies there */
    struct error fault;               /* in words, if it is one of checks.c's */
};

/* On a machine that has just been given the program. Free it with free. */
struct watch *watch_new(struct machine *machine, const struct foreign *foreign, bool checks);

void watch_begin_step(struct watch *watch, uint64_t frame, const struct game_input *frame_input);

/* checks.c: after an instruction that began at `pc`, and at the end of an interrupt. */
void checks_begin(struct watch *watch);
void checks_follow(struct watch *watch, uint16_t pc);
void checks_end_interrupt(struct watch *watch);

static inline bool watch_sees_ram(const struct watch *watch, uint16_t address)
{
    return banks_view(&watch->machine->state.banks, address) == VIEW_RAM;
}

#endif
