/*
 * Watches a foreign program run. It notes what interrupts write, and which keys the program tests
 * for. For blame it notes who last wrote a byte, and with `checks` it looks for faults.
 *
 * Blame and the checks follow every instruction. The rest needs only those of interrupts and those
 * that come just after a key, and has guards on the bytes that interrupts wrote.
 */
#ifndef SIM_TARGET_BUILTIN_WATCH_H
#define SIM_TARGET_BUILTIN_WATCH_H

#include "hardware/c64/machine.h"
#include "hardware/cpu/following.h"
#include "target/builtin/flow.h"
#include "target/builtin/interrupt_log.h"
#include "target/target.h"

#define WATCH_MAX_MATCHES 16

enum {
    STEPS_TO_TEST_KEY = 3,
    OVERRUN_REACH = 256,
    KERNAL_LOAD = 0xFFD5,
    IN_KEY = 0x80 /* beside enum holder: a key has just been typed */
};

/* What is known of the array that a line assigns to. */
enum {
    ARRAY_NOT_SOUGHT,
    ARRAY_NONE,
    FIRST_ARRAY /* plus the object's place */
};

/* Of a byte of memory. */
enum mark {
    MARK_INTERRUPT = MARK_BY_INTERRUPT,
    MARK_UNWRITTEN = 0x02,
    MARK_UNSET = 0x04,     /* it holds what was made from such a byte */
    MARK_CLOBBERED = 0x08, /* a temporary that an interrupt has left changed */
    MARK_C_FUNCTION = 0x10,
    MARK_NOT_RUN = 0x20, /* of those: no instruction has begun there */
    MARK_OWN = 0x40,     /* it has a line of the program's own source */
    MARK_BLAMED = 0x80,
    MARKS_CHECKED = MARK_UNWRITTEN | MARK_UNSET | MARK_CLOBBERED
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
    uint8_t typed[8];   /* PETSCII, the latest first */
    bool is_typed[256]; /* in either case, and so may now be tested for */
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
    bool blames;
    uint16_t blamed_pointer;
    struct known_faults *known_faults; /* or NULL */
    struct interrupt_log *log;         /* or NULL */
    uint16_t main;                     /* or 0 */
    uint32_t frame;
    struct flow flows[256]; /* by opcode */
    uint8_t
        concerns[256]; /* likewise: the holders that it uses or sets, and IN_KEY if it compares */
    uint8_t keys[256]; /* by PETSCII code; or 0 */
    uint8_t notable_reads; /* the marks for which a read matters */
    struct watch_state run;

    /* watch_fast.c's, while it runs. */
    struct following following;
    uint16_t last_pcs[2]; /* outside the program's own source, and in it */
    uint8_t holders;      /* of unset values, and IN_KEY */
    uint8_t code_marks;   /* that count where the processor now is */

    /* These are never restored. */
    struct known_keys known;
    uint32_t matches[WATCH_MAX_MATCHES]; /* the comparisons that the last key satisfied */
    size_t match_count;
    struct last_write blamed_write;
    struct last_write pointer_write;
    struct last_write clock_read; /* the last by the program itself, not counting waits */
    uint16_t clock_address;
    struct last_write earlier_clock_read;
    uint16_t earlier_clock_address;
    uint16_t wait_pc;
    uint16_t arrays[C64_MEMORY_SIZE]; /* checks.c's, by instruction */
    bool is_static[C64_MEMORY_SIZE];  /* a variable or a C function lies there */
    uint32_t sites[C64_MEMORY_SIZE];  /* of a fault at each instruction, plus 1; or 0 */
    struct error fault;               /* in words, if it is one of checks.c's */
};

/* On a machine that has just been given the program. */
struct watch *watch_new(struct machine *machine, const struct target_options *options,
                        const struct map *variables);
void watch_free(struct watch *watch); /* it may be NULL */

void watch_begin_step(struct watch *watch, uint64_t frame, const struct game_input *frame_input);

/* The observer's `executed` and, in watch_fast.c, its `follow`. */
void watch_executed(struct observer *observer, const struct machine *machine, uint16_t pc);
enum cpu_pause watch_follow(struct observer *observer, struct machine *machine, uint64_t deadline);

/* checks.c: after an instruction that began at `pc`, and at the end of an interrupt. */
void checks_begin(struct watch *watch);
void checks_follow(struct watch *watch, uint16_t pc);
void checks_end_interrupt(struct watch *watch);

static inline bool watch_sees_ram(const struct watch *watch, uint16_t address)
{
    return banks_view(&watch->machine->state.banks, address) == VIEW_RAM;
}

/* The last instruction of the program's own source, since `pc` may be in a library's routine. */
static inline uint16_t watch_blamed_pc(const struct watch *watch, uint16_t pc)
{
    return watch->run.thread.own_pc != 0 ? watch->run.thread.own_pc : pc;
}

static inline bool watch_awaits_key_test(const struct watch *watch)
{
    return watch->run.steps_since_key < STEPS_TO_TEST_KEY;
}

static inline bool watch_has_left_interrupt(const struct watch *watch)
{
    return watch->run.is_in_interrupt && watch->machine->cpu.state.s >= watch->run.interrupted_s;
}

static inline bool is_just_past(const struct c_object *array, uint16_t address)
{
    return (uint16_t)(address - array->first - array->size) < OVERRUN_REACH;
}

#endif
