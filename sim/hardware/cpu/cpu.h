/*
 * An NMOS 6502 with its 64 KiB, exact to the cycle, with every undocumented opcode.
 *
 * It has two paths, both made from opcodes.def. cpu_run is the fast path, which interprets (run.c)
 * or translates (translate.h), and knows only undisturbed time: it stops short of any instruction
 * that meets a guard or would pass its deadline. cpu_step, the slow path, then runs that one cycle
 * by cycle, with its dummy accesses and stalls. So chips, breakpoints and checks cost nothing until
 * they are met.
 *
 * Start the struct zeroed. Fill `memory` directly only before the first run; later use cpu_poke.
 */
#ifndef SIM_HARDWARE_CPU_CPU_H
#define SIM_HARDWARE_CPU_CPU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CPU_MEMORY_SIZE 65536

enum cpu_address {
    CPU_STACK_PAGE = 0x0100,
    CPU_NMI_VECTOR = 0xFFFA,
    CPU_RESET_VECTOR = 0xFFFC,
    CPU_IRQ_VECTOR = 0xFFFE
};

enum cpu_flag {
    FLAG_CARRY = 0x01,
    FLAG_ZERO = 0x02,
    FLAG_NO_IRQ = 0x04,
    FLAG_DECIMAL = 0x08,
    FLAG_BREAK = 0x10,
    FLAG_UNUSED = 0x20,
    FLAG_OVERFLOW = 0x40,
    FLAG_NEGATIVE = 0x80
};

/*
 * Why an address is not plain memory. On the fast path the stack, and pointers in the zero page,
 * pass every guard. So do its dummy reads, which lie a page below the operand: guard the whole page
 * above any address that a read disturbs.
 */
enum cpu_guard {
    GUARD_DECODED = 0x01,  /* the processor's own: code that it has decoded or translated */
    GUARD_STOP = 0x02,     /* cpu_run stops before an instruction here */
    GUARD_PAUSE = 0x04,    /* as GUARD_STOP, for an owner with two reasons */
    GUARD_BUS_READ = 0x08, /* the access goes to `bus` in place of memory */
    GUARD_BUS_WRITE = 0x10,
    GUARD_UNWRITTEN = 0x20, /* these three only have an operand's access reported */
    GUARD_PROTECTED = 0x40,
    GUARD_WATCHED = 0x80,
    GUARDS_REPORTING_WRITES = GUARD_UNWRITTEN | GUARD_PROTECTED | GUARD_WATCHED,
    GUARDS_ON_READ = GUARD_BUS_READ | GUARD_UNWRITTEN,
    GUARDS_ON_WRITE = GUARD_DECODED | GUARD_BUS_WRITE | GUARDS_REPORTING_WRITES,
    GUARDS_ON_RUN = GUARD_STOP | GUARD_PAUSE | GUARDS_ON_READ
};

struct cpu;
struct cpu_exits;

/* The clock stands at the cycle of the access, and pc at the instruction's start. */
struct cpu_bus {
    uint8_t (*read)(struct cpu *cpu, uint16_t address);
    void (*write)(struct cpu *cpu, uint16_t address, uint8_t value);
    void (*report)(struct cpu *cpu, uint16_t address, bool is_write); /* just after the access */
    /* Before a read from stall_at on: moves the clock past any stall, and sets stall_at anew. */
    void (*stall)(struct cpu *cpu);
    void (*update_interrupts)(struct cpu *cpu); /* after a stall, and before a vector is chosen */
};

/* An interrupt input, which the owner drives. */
struct cpu_line {
    bool is_raised;
    uint64_t since; /* the processor moves this on by the stalls that follow */
};

/* The status register, with each flag in the form that is quickest to set. See cpu_flags. */
struct cpu_status {
    size_t result;    /* Z if its low byte is 0, and N if it has a bit of RESULT_NEGATIVE */
    uint32_t carry;   /* 0 or 1 */
    uint32_t carries; /* into each bit of the last sum: V if bits 7 and 8 differ */
    uint8_t modes;    /* FLAG_NO_IRQ and FLAG_DECIMAL */
};

enum {
    RESULT_NEGATIVE = 0x180 /* bit 8 lets BIT and PLP set N along with Z */
};

/* All that a run depends on. */
struct cpu_state {
    uint64_t clock; /* cycles */
    uint16_t pc;
    uint8_t a;
    uint8_t x;
    uint8_t y;
    uint32_t s; /* a byte; but a PC reads back a word that it has just written much sooner */
    struct cpu_status status;
    bool has_wrapped_stack; /* set by a push past the bottom of the stack's page */
    struct cpu_line irq;
    struct cpu_line nmi;      /* raised by an edge, and lowered by the processor */
    uint64_t irq_released_at; /* the first cycle in which it was no longer raised */
    uint64_t stall_at;
    uint64_t stalled_to; /* the end of the last stall */
    uint64_t stalled;    /* cycles, in all of cpu_step's stalls */
    uint8_t memory[CPU_MEMORY_SIZE];
    uint8_t guards[CPU_MEMORY_SIZE]; /* enum cpu_guard */
};

static inline bool cpu_overflows(const struct cpu_status *status)
{
    return (status->carries ^ status->carries >> 1) & 0x80;
}

/* Never with FLAG_BREAK or FLAG_UNUSED. */
static inline uint8_t cpu_flags(const struct cpu_state *state)
{
    const struct cpu_status *const status = &state->status;
    return (uint8_t)(status->modes | status->carry | (cpu_overflows(status) ? FLAG_OVERFLOW : 0) |
                     ((uint8_t)status->result == 0 ? FLAG_ZERO : 0) |
                     (status->result & RESULT_NEGATIVE ? FLAG_NEGATIVE : 0));
}

static inline void cpu_set_flags(struct cpu_state *state, uint8_t flags)
{
    state->status =
        (struct cpu_status){.result = (flags & FLAG_NEGATIVE) * 2U | (~flags & FLAG_ZERO),
                            .carry = flags & FLAG_CARRY,
                            .carries = (flags & FLAG_OVERFLOW) * 2U,
                            .modes = flags & (FLAG_NO_IRQ | FLAG_DECIMAL)};
}

static inline bool cpu_masks_irq(const struct cpu_state *state)
{
    return state->status.modes & FLAG_NO_IRQ;
}

/* By address. The owner may clear `branches` at any time. See cpu_count_branches. */
struct cpu_coverage {
    uint8_t reached[CPU_MEMORY_SIZE]; /* 1 where an instruction has ever begun */
    uint32_t reached_count;
    /* Counts, modulo 256: at a branch's address when it fell through, at the next when taken. */
    uint8_t branches[CPU_MEMORY_SIZE + 1];
};

static inline void mark_reached(struct cpu_coverage *coverage, size_t address)
{
    if (!coverage->reached[address]) {
        ++coverage->reached_count;
        coverage->reached[address] = 1;
    }
}

/* What the last cpu_step did. */
struct cpu_last_step {
    uint8_t opcode;
    uint8_t overwritten;  /* what memory held where it wrote its operand */
    uint16_t address;     /* of the operand, if it had one */
    bool masks_irq;       /* the I flag as its poll saw it, which may be the old one */
    uint8_t poll_advance; /* it polled so many cycles before its end; 0 if it did not */
};

/* translate.c's. Each array is by address. */
struct cpu_translation {
    bool counts_branches;
    uint8_t *code;                  /* NULL if the processor only interprets */
    size_t used[2];                 /* of it, by enum stencil_part */
    size_t conflicts;               /* how often a new guard has dropped all the blocks */
    void *blocks[CPU_MEMORY_SIZE];  /* the cpu_handler to which a jump goes, or NULL */
    uint8_t jumps[CPU_MEMORY_SIZE]; /* how many have found no block there */
    uint8_t marks[CPU_MEMORY_SIZE];
    uint32_t links[CPU_MEMORY_SIZE]; /* where in `code` emit.c lists the jumps to it, or 0 */
    const struct cpu_exits *exits;
};

struct cpu {
    struct cpu_state state;
    struct cpu_coverage coverage;
    struct cpu_bus bus; /* needed only if the owner sets guards */
    struct cpu_last_step last;
    /* Lets cpu_run load and store through `bus`, whose calls must then use cpu_shorten_run. */
    bool runs_on_bus;
    uint64_t polls_before; /* until this clock, cpu_run stops at a loop that is going round */

    /* The rest is the fast path's own. */
    uint64_t deadline;
    uint64_t polled_at;
    bool has_met_guard; /* and not its deadline, when it last stopped */
    uint16_t
        handlers[CPU_MEMORY_SIZE]; /* what decode.c has made of each address; 0 is nothing yet */
    struct cpu_translation translation;
};

enum cpu_pause {
    CPU_NEEDS_STEP, /* the next instruction is for cpu_step */
    CPU_WAITS,      /* it is at the top of what may be a loop of poll.h */
    CPU_HAS_STEPPED /* as after cpu_step: the last instruction shortened the run */
};

/* Runs instructions that end by `deadline`, but may stop sooner. No interrupt is due. */
enum cpu_pause cpu_run(struct cpu *cpu, uint64_t deadline);

/*
 * Has cpu_run turn the code that it runs most into the PC's own, which is some times faster. False
 * on a platform that cannot. The processor must then be closed before it is freed or zeroed.
 */
bool cpu_translate(struct cpu *cpu);
void cpu_close(struct cpu *cpu);

/* Translated code leaves coverage.branches alone until this is called. */
void cpu_count_branches(struct cpu *cpu);

/* For the bus, when an access has brought an interrupt or a stall forward. */
static inline void cpu_shorten_run(struct cpu *cpu, uint64_t deadline)
{
    cpu->deadline = deadline < cpu->deadline ? deadline : cpu->deadline;
}

static inline bool cpu_has_interrupt(const struct cpu_state *state)
{
    return state->nmi.is_raised || (state->irq.is_raised && !cpu_masks_irq(state));
}

/* One instruction. False, with the program counter unchanged, for an opcode that jams. */
bool cpu_step(struct cpu *cpu);

/* Whether the last cpu_step saw an interrupt, once the owner has updated the two lines. */
static inline bool cpu_sees_interrupt(const struct cpu *cpu)
{
    const struct cpu_state *const state = &cpu->state;
    const uint64_t polled_at = state->clock - cpu->last.poll_advance;
    if (state->nmi.is_raised && cpu->last.poll_advance != 0 && state->nmi.since <= polled_at) {
        return true;
    }
    return (state->irq.is_raised || state->irq_released_at > polled_at) && !cpu->last.masks_irq &&
           state->irq.since <= polled_at;
}

/* Takes the interrupt that it saw. */
void cpu_interrupt(struct cpu *cpu);

/* As RTS, for a routine that the owner has served in the program's place. */
void cpu_return(struct cpu *cpu);

/* Drops what has been made of the code at this address, or of all in a range. */
void cpu_forget(struct cpu *cpu, uint16_t address);
void cpu_forget_range(struct cpu *cpu, uint16_t first, size_t size);

static inline void cpu_poke(struct cpu *cpu, uint16_t address, uint8_t value)
{
    if (cpu->state.guards[address] & GUARD_DECODED && cpu->state.memory[address] != value) {
        cpu_forget(cpu, address);
    }
    cpu->state.memory[address] = value;
}

/* Guards may be lifted directly, but are set only by this. */
void cpu_guard(struct cpu *cpu, uint16_t first, size_t size, uint8_t guards);
void cpu_unguard(struct cpu *cpu, uint16_t first, size_t size, uint8_t guards);

/* Goes back to a copy of `state`, which may be another processor's. Coverage stays. */
void cpu_restore(struct cpu *cpu, const struct cpu_state *saved);

#endif
