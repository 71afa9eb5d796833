#include "hardware/cpu/poll.h"

#include "hardware/cpu/instruction.h"

enum role {
    NO_ROLE,
    LOADS,
    COMPARES,
    TESTS_BITS,
    MASKS
};

enum {
    MAX_SIZE = 13,
    IN_A = 0
};

static const struct part {
    uint8_t role;
    uint8_t reg; /* A, X or Y */
    uint8_t size;
    uint8_t cycles; /* 2 for a constant */
} parts[256] = {
#define EVERY_MODE(name, role, reg)                                              \
    [OP_##name##_IMM] = {role, reg, 2, 2}, [OP_##name##_ZP] = {role, reg, 2, 3}, \
    [OP_##name##_ABS] = {role, reg, 3, 4}
    EVERY_MODE(lda, LOADS, 0),           EVERY_MODE(ldx, LOADS, 1),
    EVERY_MODE(ldy, LOADS, 2),           EVERY_MODE(cmp, COMPARES, 0),
    EVERY_MODE(cpx, COMPARES, 1),        EVERY_MODE(cpy, COMPARES, 2),
    [OP_bit_ZP] = {TESTS_BITS, 0, 2, 3}, [OP_bit_ABS] = {TESTS_BITS, 0, 3, 4},
    [OP_and_IMM] = {MASKS, 0, 2, 2},
};

struct reader {
    const struct cpu_state *state;
    uint16_t pc;
    uint8_t cycles;
    uint8_t guards; /* of all that it has read, but for the polled address */
};

static inline const struct part *next_part(const struct reader *reader)
{
    return &parts[reader->state->memory[reader->pc]];
}

/* Passes an instruction. Returns where its operand lies. */
static inline uint16_t take(struct reader *reader, const struct part *part)
{
    const uint8_t *const code = reader->state->memory + reader->pc;
    const uint16_t address =
        (uint16_t)(part->cycles == 2 ? reader->pc + 1
                                     : code[1] + (part->size == 3 ? 256 * code[2] : 0));
    reader->guards |= reader->state->guards[reader->pc] & GUARDS_ON_RUN;
    reader->pc += part->size;
    reader->cycles += part->cycles;
    return address;
}

static inline uint8_t take_other(struct reader *reader)
{
    const uint16_t address = take(reader, next_part(reader));
    reader->guards |= reader->state->guards[address] & GUARDS_ON_READ;
    return reader->state->memory[address];
}

static inline void read_test(struct reader *reader, struct poll *poll)
{
    const struct cpu_state *const state = reader->state;
    uint8_t registers[3] = {state->a, state->x, state->y};
    const struct part *part = next_part(reader);
    const struct part *const second = &parts[state->memory[reader->pc + part->size]];
    if (part->role == LOADS &&
        (part->cycles == 2 ||
         (second->role == COMPARES && second->size == 3 &&
          state->guards[take(&(struct reader){state, reader->pc + part->size, 0, 0}, second)] &
              GUARD_BUS_READ))) {
        registers[part->reg] = take_other(reader);
        part = second;
    }
    if (part->role == NO_ROLE || part->cycles == 2) {
        return;
    }
    poll->address = take(reader, part);
    poll->read_cycle = reader->cycles - 1;
    poll->other = registers[part->reg];
    poll->test = part->role == LOADS      ? POLL_LOAD
                 : part->role == COMPARES ? POLL_COMPARE_WITH
                                          : POLL_BIT;
    if (part->role == LOADS && part->reg == IN_A && next_part(reader)->role == MASKS) {
        poll->mask = take_other(reader);
    }
    if (part->role == LOADS && next_part(reader)->role == COMPARES &&
        next_part(reader)->reg == part->reg) {
        poll->other = take_other(reader);
        poll->test = POLL_COMPARE;
    }
}

bool poll_read(const struct cpu_state *state, uint16_t pc, struct poll *poll)
{
    if (pc >= CPU_MEMORY_SIZE - MAX_SIZE) {
        return false;
    }
    struct reader reader = {.state = state, .pc = pc};
    *poll = (struct poll){.mask = UINT8_MAX, .flags = cpu_flags(state)};
    read_test(&reader, poll);
    const uint8_t *const code = state->memory + reader.pc;
    const uint16_t after = (uint16_t)(reader.pc + 2);
    const bool is_jump = code[0] == OP_jmp_ABS;
    poll->branch = code[0];
    poll->cycles = (uint8_t)(reader.cycles + 3 + (!is_jump && after / 256 != pc / 256));
    reader.guards |=
        (state->guards[reader.pc] & GUARDS_ON_RUN) | (state->guards[after] & GUARD_BUS_READ);
    if (reader.guards != 0 || (poll->test == POLL_NOTHING && reader.pc != pc)) {
        return false;
    }
    return is_jump ? code[1] + 256 * code[2] == pc
                   : code[0] % 32 == 16 && after + (int8_t)code[1] == pc;
}
