/* Translated blocks against cpu_step, which vice.c tests against x64sc. */
#include "base/random.h"
#include "hardware/cpu/instruction.h"
#include "hardware/cpu/translate.h"
#include "support/support.h"

enum {
    CODE = 0x0200,
    CODE_SIZE = 0x0200,
    DATA = 0x0400,
    ENTRY_COUNT = 12
};

/* The bus has nothing but memory, and sums up what it hears. */
static struct heard {
    struct cpu cpu;
    uint64_t sum;
} fast, slow;
static struct cpu_state start;
static uint16_t entries[ENTRY_COUNT];

static void report(struct cpu *cpu, uint16_t address, bool is_write)
{
    uint64_t *const sum = &((struct heard *)cpu)->sum;
    *sum = (*sum * 31 + cpu->state.clock) * 31 + address + cpu->state.pc + is_write;
}

static void write_bus(struct cpu *cpu, uint16_t address, uint8_t value)
{
    report(cpu, address, true);
    cpu_poke(cpu, address, value);
}

static uint16_t random_address(struct random *random, bool is_code)
{
    const uint32_t kind = random_below(random, 50);
    return (uint16_t)(is_code && kind < 5 ? CODE + random_below(random, CODE_SIZE)
                      : kind == 49        ? 0xFF00 + random_below(random, 256)
                                          : DATA + 0xE0 + random_below(random, 64));
}

/* Of every opcode. Jumps go to the entries, and `rewrites` has it use its own code as data. */
static void write_program(struct random *random, bool rewrites)
{
    for (size_t at = 0; at < 2 * (size_t)DATA; ++at) {
        start.memory[at] =
            (uint8_t)(at < 256 && at % 2 ? 4 + random_below(random, 2) : random_next(random));
    }
    for (size_t pc = CODE, count = 0; pc < CODE + CODE_SIZE; ++count) {
        uint8_t opcode = (uint8_t)random_next(random);
        while (opcode_jams(opcode) || (opcode == OP_sed_IMPLIED && random_below(random, 4))) {
            opcode = (uint8_t)random_next(random);
        }
        if (count % 16 == 0 && count / 16 < ENTRY_COUNT) {
            entries[count / 16] = (uint16_t)pc;
        }
        const enum mode mode = instruction_of(opcode)->mode;
        const uint16_t operand = opcode == OP_jmp_ABS || opcode == OP_jsr_ABS ? entries[0]
                                 : mode >= MODE_ABS ? random_address(random, rewrites)
                                                    : (uint16_t)random_next(random);
        memcpy(start.memory + pc, (uint8_t[]){opcode, (uint8_t)operand, (uint8_t)(operand >> 8)},
               3);
        pc += mode_size(mode);
    }
}

static void switch_on(struct heard *heard)
{
    cpu_close(&heard->cpu);
    memset(heard, 0, sizeof *heard);
    heard->cpu.bus = (struct cpu_bus){.write = write_bus, .report = report};
    heard->cpu.runs_on_bus = true;
    cpu_restore(&heard->cpu, &start);
}

/* What an owner may do between two runs. */
static void disturb(struct cpu *cpu, uint64_t seed)
{
    static const uint8_t guards[] = {GUARD_BUS_WRITE, GUARD_WATCHED, GUARD_UNWRITTEN, GUARD_PAUSE};
    struct random random = {seed};
    const uint16_t address = random_address(&random, true);
    const uint32_t kind = random_below(&random, 200);
    if (kind < COUNT_OF(guards)) {
        cpu_guard(cpu, address, 1, guards[kind]);
    } else if (kind < 8) {
        cpu_unguard(cpu, address, 1, guards[kind % COUNT_OF(guards)]);
    } else if (kind < 12) {
        cpu_poke(cpu, address, (uint8_t)random_next(&random));
    } else if (kind == 12) {
        start.guards[address] ^= GUARD_WATCHED;
        cpu_restore(cpu, &start);
        start.guards[address] ^= GUARD_WATCHED;
    }
    cpu->state.pc = entries[random_below(&random, ENTRY_COUNT)];
    cpu->state.s = (uint8_t)random_next(&random);
    cpu_set_flags(&cpu->state, (uint8_t)random_next(&random) & (kind < 190 ? ~FLAG_DECIMAL : 0xFF));
}

static bool run_alike(uint64_t cycles)
{
    const struct cpu_state *const one = &fast.cpu.state;
    const struct cpu_state *const other = &slow.cpu.state;
    const uint64_t deadline = other->clock + cycles;
    while (other->clock < deadline && cpu_step(&slow.cpu)) {
    }
    for (bool goes_on = true; goes_on && one->clock < deadline;) {
        if (fast.cpu.coverage.reached[one->pc] && fast.cpu.translation.blocks[one->pc] == NULL) {
            translate_block(&fast.cpu);
        }
        cpu_run(&fast.cpu, deadline);
        goes_on = one->clock < deadline && cpu_step(&fast.cpu);
    }
    return one->clock == other->clock && one->pc == other->pc && one->a == other->a &&
           one->x == other->x && one->y == other->y && one->s == other->s &&
           cpu_flags(one) == cpu_flags(other) && fast.sum == slow.sum;
}

START_TEST(blocks_stop_as_single_steps_do_whatever_is_changed)
{
    struct random random = {64};
    for (int program = 0; program < 300; ++program) {
        write_program(&random, program % 2);
        switch_on(&fast);
        switch_on(&slow);
        ck_assert(cpu_translate(&fast.cpu));
        const bool counts = program % 4 < 2;
        if (counts) {
            cpu_count_branches(&fast.cpu);
        }
        bool agree = true;
        for (int leg = 0; agree && leg < 600; ++leg) {
            const uint64_t seed = random_next(&random);
            disturb(&fast.cpu, seed);
            disturb(&slow.cpu, seed);
            agree = run_alike(1 + random_below(&random, 150));
        }
        ck_assert_msg(
            agree && memcmp(fast.cpu.state.memory, slow.cpu.state.memory, CPU_MEMORY_SIZE) == 0,
            "program %d", program);
        ck_assert(!counts || memcmp(fast.cpu.coverage.branches, slow.cpu.coverage.branches,
                                    CPU_MEMORY_SIZE) == 0);
    }
    cpu_close(&fast.cpu);
}
END_TEST

/* More blocks than there is room for: one at each instruction of 48 KiB. */
START_TEST(a_loop_is_translated_unasked_and_room_is_made)
{
    enum {
        END = 0xC200
    };
    memset(&start, 0, sizeof start);
    for (size_t pc = CODE; pc < END; pc += 2) {
        memcpy(start.memory + pc, (uint8_t[]){OP_adc_INDY, (uint8_t)(pc / 2)}, 2);
    }
    memcpy(start.memory + END, (uint8_t[]){OP_jmp_ABS, CODE % 256, CODE / 256}, 3);
    memset(start.memory, 3, 256);
    start.pc = CODE;
    switch_on(&fast);
    switch_on(&slow);
    ck_assert(cpu_translate(&fast.cpu));
    while (fast.cpu.translation.used[0] == 0 && fast.cpu.state.clock < 20000000) {
        cpu_run(&fast.cpu, UINT64_MAX);
    }
    ck_assert_ptr_nonnull(fast.cpu.translation.blocks[CODE]);
    cpu_restore(&fast.cpu, &start);
    size_t emptied = 0;
    for (int leg = 0; leg < 2000; ++leg) {
        const size_t used = fast.cpu.translation.used[0];
        ck_assert(run_alike(97));
        emptied += fast.cpu.translation.used[0] < used;
    }
    ck_assert_uint_gt(emptied, 0);
    cpu_close(&fast.cpu);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, blocks_stop_as_single_steps_do_whatever_is_changed);
    tcase_add_test(tests, a_loop_is_translated_unasked_and_room_is_made);
}
