/* The core against x64sc, whose C64 has been made into 64 KiB of RAM with no video stalls. */
#include <stdlib.h>

#include "base/random.h"
#include "hardware/cpu/cpu.h"
#include "hardware/cpu/instruction.h"
#include "support/support.h"
#include "target/vice/emulator.h"

enum {
    READY = 0x0837, /* the end of `setup` */
    FIRST_RAM = 2,  /* below it lies the 6510's port */
    TIMER = 0xDD04,
    SEQUENCE_LENGTH = 40,
    SEQUENCE_COUNT = 3 * 256
};

static const uint8_t setup[] = {
    0x01, 0x08, 0x0B, 0x08, 0x40, 0x00, 0x9E, '2',  '0',  '6',  '1',  0,    0,    0, /* SYS 2061 */
    0x78, 0xA9, 0x7F, 0x8D, 0x0D, 0xDC, 0x2C, 0x0D, 0xDC, /* no interrupts */
    0xA9, 0x00, 0x8D, 0x11, 0xD0,                         /* no bad lines */
    0xA9, 0xFF, 0x8D, 0x04, 0xDD, 0x8D, 0x05, 0xDD, 0xA9, 0x11, 0x8D, 0x0E, 0xDD, /* the timer */
    0xA0, 0x20, 0xCA, 0xD0, 0xFD, 0x88, 0xD0, 0xFA, /* two scans pass */
    0xA9, 0x34, 0x85, 0x01, 0xEA, 0xEA, 0xEA, 0xEA  /* all RAM */
};

static struct emulator emulator;
static struct cpu cpu;
static struct cpu_state start;
static struct cpu_state theirs;
static bool has_touched_port;

static void read_registers(struct cpu_state *state)
{
    struct buffer reply = {0};
    struct error error;
    monitor_queue(&emulator.monitor, MONITOR_REGISTERS_GET, (uint8_t[]){0}, 1, &reply);
    ck_assert_msg(monitor_flush(&emulator.monitor, &error), "%s", error.message);
    uint8_t by_id[256] = {0};
    for (size_t at = 2; at + 4 <= reply.size; at += 4) {
        by_id[reply.bytes[at + 1]] = reply.bytes[at + 2];
    }
    state->pc = emulator.monitor.pc;
    state->a = by_id[0];
    state->x = by_id[1];
    state->y = by_id[2];
    state->s = by_id[4];
    cpu_set_flags(state, by_id[5]);
    free(reply.bytes);
}

static void open_vice(void)
{
    static struct buffer prg;
    struct error error;
    buffer_append(&prg, setup, sizeof setup);
    ck_assert_msg(emulator_open(&emulator,
                                &(struct emulator_options){.prg = &prg, .joystick_port = 2}, READY,
                                &error),
                  "%s", error.message);
}

/* VICE's own temporary checkpoints set the machine going, and so would race with the resume. */
static void run_vice_to(uint16_t end)
{
    const uint8_t low = (uint8_t)end;
    const uint8_t high = (uint8_t)(end >> 8);
    const uint8_t on_execute[] = {low, high, low, high, true, true, 4, false};
    struct buffer checkpoint = {0};
    struct error error;
    monitor_queue(&emulator.monitor, MONITOR_CHECKPOINT_SET, on_execute, sizeof on_execute,
                  &checkpoint);
    ck_assert_msg(emulator_run(&emulator, &error), "%s", error.message);
    monitor_queue(&emulator.monitor, MONITOR_CHECKPOINT_DELETE, checkpoint.bytes, 4, NULL);
    free(checkpoint.bytes);
}

/*
 * From `start` to `theirs`, whose clock is the cycles modulo 65536. The registers must be VICE's
 * own already: once the monitor has set one, x64sc runs the next instruction twice.
 */
static void run_vice(uint16_t end)
{
    const size_t size = CPU_MEMORY_SIZE - FIRST_RAM;
    struct monitor *const monitor = &emulator.monitor;
    uint8_t before[2];
    uint8_t after[2];
    monitor_write(monitor, FIRST_RAM, start.memory + FIRST_RAM, size);
    monitor_read_chips(monitor, TIMER, 2, before);
    run_vice_to(end);
    monitor_read_chips(monitor, TIMER, 2, after);
    monitor_read(monitor, FIRST_RAM, size, theirs.memory + FIRST_RAM);
    read_registers(&theirs);
    theirs.clock = (uint16_t)(number_at(before, 2) - number_at(after, 2));
}

static char *describe(const struct cpu_state *state, int which)
{
    return memory_printf("case %d: pc %04X a %02X x %02X y %02X s %02X flags %02X cycles %d", which,
                         state->pc, state->a, state->x, state->y, state->s, cpu_flags(state),
                         (uint16_t)state->clock);
}

static void assert_agrees(int which)
{
    char *const one = describe(&cpu.state, which);
    char *const other = describe(&theirs, which);
    ck_assert_str_eq(one, other);
    ck_assert_msg(memcmp(cpu.state.memory + FIRST_RAM, theirs.memory + FIRST_RAM,
                         CPU_MEMORY_SIZE - FIRST_RAM) == 0,
                  "the memory differs in %s", one);
    free(one);
    free(other);
}

static void run_fast(uint64_t cycles)
{
    cpu_restore(&cpu, &start);
    while (cpu.state.clock < cycles) {
        cpu_run(&cpu, cycles);
        if (cpu.state.clock < cycles) {
            ck_assert(cpu_step(&cpu));
        }
    }
}

static uint8_t read_port(struct cpu *unused, uint16_t address)
{
    (void)unused;
    (void)address;
    has_touched_port = true;
    return 0;
}

static void write_port(struct cpu *unused, uint16_t address, uint8_t value)
{
    (void)value;
    read_port(unused, address);
}

/* A pointer at $FF, $00 or $01 would be read from the port too. */
static bool has_pointer_in_port(const struct cpu_state *state)
{
    const enum mode mode = instruction_of(state->memory[state->pc])->mode;
    const uint32_t operand = number_at(state->memory + state->pc + 1, 2);
    const uint8_t pointer = (uint8_t)(operand + (mode == MODE_INDX ? state->x : 0));
    return (mode == MODE_INDX || mode == MODE_INDY || (mode == MODE_IND && operand < 256)) &&
           (uint8_t)(pointer + 1) <= FIRST_RAM;
}

/* Runs `start` as far as it is a fair test. Returns the address of a byte to change, or -1. */
static int try_sequence(uint8_t last_opcode)
{
    uint16_t passed[SEQUENCE_LENGTH];
    cpu_restore(&cpu, &start);
    has_touched_port = false;
    for (size_t step = 0; step < SEQUENCE_LENGTH; ++step) {
        const uint16_t pc = passed[step] = cpu.state.pc;
        if (step == SEQUENCE_LENGTH - 1 && cpu.state.memory[pc] != last_opcode) {
            start.memory[pc] = last_opcode;
            return pc + 1;
        }
        bool is_fair = !has_pointer_in_port(&cpu.state) && cpu_step(&cpu) && !has_touched_port &&
                       (uint16_t)(cpu.state.pc + 3) >= 0x0203 && cpu.state.pc != READY;
        for (size_t earlier = 0; earlier <= step; ++earlier) {
            is_fair &= passed[earlier] != cpu.state.pc;
        }
        if (!is_fair) {
            return pc;
        }
    }
    return -1;
}

/* All of memory is random, and is changed only where the program would jam or touch the port. */
static void make_sequence(struct random *random, uint8_t last_opcode)
{
    for (;;) {
        for (size_t at = 0; at < CPU_MEMORY_SIZE; ++at) {
            start.memory[at] = (uint8_t)random_next(random);
        }
        for (int attempt = 0; attempt < 40; ++attempt) {
            const int unfair = try_sequence(last_opcode);
            if (unfair < 0) {
                return;
            }
            start.memory[unfair] = (uint8_t)random_next(random);
        }
    }
}

START_TEST(random_sequences_agree)
{
    struct random random = {6502};
    open_vice();
    cpu.bus = (struct cpu_bus){.read = read_port, .write = write_port};
    memset(start.guards, GUARD_BUS_READ | GUARD_BUS_WRITE, FIRST_RAM);
    for (int which = 0; which < SEQUENCE_COUNT; ++which) {
        if (instruction_of((uint8_t)which)->name[0] != '\0') {
            read_registers(&start);
            make_sequence(&random, (uint8_t)which);
            run_vice(cpu.state.pc);
            assert_agrees(which);
            run_fast(cpu.state.clock);
            assert_agrees(which);
        }
    }
    emulator_close(&emulator);
}
END_TEST

/* For all A, operands and carries, in decimal mode: sums of the results and of the flags. */
START_TEST(decimal_mode_agrees_on_every_input)
{
    static const uint8_t operations[] = {OP_adc_IMM, OP_sbc_IMM, OP_arr_IMM};
    /* clang-format off */
    static const uint8_t program[] = {
        OP_lda_ZP, 0x10, OP_lsr_A, OP_sed_IMPLIED, OP_txa_IMPLIED,
        OP_nop_IMM, 0x00, /* the operation, at $1005 */
        OP_php_IMPLIED, OP_cld_IMPLIED,
        OP_adc_ABSX, 0x00, 0x20, OP_sta_ABSX, 0x00, 0x20,
        OP_pla_IMPLIED, OP_adc_ABSX, 0x00, 0x21, OP_sta_ABSX, 0x00, 0x21,
        OP_inx_IMPLIED, OP_bne_REL, (uint8_t)-25,
        OP_inc_ABS, 0x06, 0x10, OP_bne_REL, (uint8_t)-30,
        OP_dec_ZP, 0x10, OP_bne_REL, (uint8_t)-34};
    /* clang-format on */
    const uint16_t end = 0x1000 + sizeof program;
    open_vice();
    for (size_t at = 0; at < COUNT_OF(operations); ++at) {
        memcpy(start.memory + 0x1000, program, sizeof program);
        start.memory[0x1005] = operations[at];
        start.memory[0x10] = 2;
        read_registers(&start);
        memcpy(start.memory + start.pc, (uint8_t[]){OP_ldx_IMM, 0, OP_jmp_ABS, 0x00, 0x10}, 5);
        cpu_restore(&cpu, &start);
        do {
            cpu_step(&cpu);
        } while (cpu.state.pc != end);
        run_vice(end);
        assert_agrees(operations[at]);
    }
    emulator_close(&emulator);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, random_sequences_agree);
    tcase_add_test(tests, decimal_mode_agrees_on_every_input);
}
