/* cpu_run against cpu_step, which vice.c tests against x64sc; and run6502. */
#include <stdlib.h>

#include "base/file.h"
#include "base/random.h"
#include "hardware/cpu/cpu.h"
#include "hardware/cpu/instruction.h"
#include "hardware/cpu/sequence.h"
#include "support/support.h"

enum {
    CODE = 0x0200, /* it lies among the addresses that it uses, and so rewrites itself */
    CODE_SIZE = 0x0200
};

static const uint8_t superinstructions[][SEQUENCE_MAX_LENGTH] = {
#define SEQUENCE(number, ...) {EACH(OPCODE_ITEM, __VA_ARGS__)},
#include "hardware/cpu/superinstructions.def"
};

static struct cpu fast;
static struct cpu slow;
static struct cpu_state start;

static void write_program(struct random *random)
{
    for (size_t at = 0; at < CODE + CODE_SIZE; ++at) {
        start.memory[at] =
            (uint8_t)(at < CODE && at % 2 ? random_below(random, 4) : random_next(random));
    }
    for (size_t pc = CODE; pc < CODE + CODE_SIZE - 3 * sizeof *superinstructions;) {
        const uint8_t *const entry =
            superinstructions[random_below(random, COUNT_OF(superinstructions))];
        for (size_t at = 0; at < sizeof *superinstructions; ++at) {
            const uint8_t opcode = entry[at] != 0 && random_below(random, 12)
                                       ? entry[at]
                                       : (uint8_t)random_next(random);
            start.memory[pc] = opcode;
            start.memory[pc + 2] = (uint8_t)(2 + random_below(random, 2));
            pc += mode_size(instruction_of(opcode)->mode);
        }
    }
    start.s = (uint8_t)random_next(random);
}

static bool run_fast(uint64_t deadline)
{
    while (fast.state.clock < deadline) {
        cpu_run(&fast, deadline);
        if (fast.state.clock < deadline && !cpu_step(&fast)) {
            return false;
        }
    }
    return true;
}

static bool are_equal(const struct cpu_state *one, const struct cpu_state *other)
{
    return one->clock == other->clock && one->pc == other->pc && one->a == other->a &&
           one->x == other->x && one->y == other->y && one->s == other->s &&
           cpu_flags(one) == cpu_flags(other) && one->has_wrapped_stack == other->has_wrapped_stack;
}

/* One processor serves all the programs, so cpu_restore must undo what it has decoded. */
START_TEST(both_paths_stop_alike_at_any_deadline)
{
    struct random random = {64};
    for (int program = 0; program < 300; ++program) {
        write_program(&random);
        cpu_restore(&fast, &start);
        slow.state = start;
        bool agree = true;
        for (int leg = 0; agree && leg < 400; ++leg) {
            const uint64_t deadline = slow.state.clock + 1 + random_below(&random, 60);
            fast.state.pc = slow.state.pc = (uint16_t)(CODE + random_below(&random, CODE_SIZE));
            while (slow.state.clock < deadline && cpu_step(&slow)) {
            }
            run_fast(deadline);
            agree = are_equal(&fast.state, &slow.state);
        }
        ck_assert_msg(agree && memcmp(fast.state.memory, slow.state.memory, CPU_MEMORY_SIZE) == 0,
                      "program %d", program);
    }
    ck_assert_mem_eq(fast.coverage.branches, slow.coverage.branches, CPU_MEMORY_SIZE);
}
END_TEST

START_TEST(coverage_tells_what_was_reached)
{
    static const uint8_t program[] = {OP_ldx_IMM, 3,    OP_dex_IMPLIED, OP_bne_REL,    (uint8_t)-3,
                                      OP_jmp_ABS, 0x05, 0x02,           OP_nop_IMPLIED};
    memcpy(start.memory + CODE, program, sizeof program);
    start.pc = CODE;
    cpu_restore(&fast, &start);
    ck_assert(run_fast(100));
    ck_assert_mem_eq(fast.coverage.reached + CODE, ((uint8_t[]){1, 0, 1, 1, 0, 1, 0, 0, 0}), 9);
    ck_assert_uint_eq(fast.coverage.reached_count, 4);
    ck_assert_mem_eq(fast.coverage.branches + CODE + 3, ((uint8_t[]){1, 2}), 2);
}
END_TEST

START_TEST(run6502_runs_an_image_to_its_trap)
{
    static uint8_t image[CPU_MEMORY_SIZE] = {[0x0400] = OP_ldx_IMM,
                                             3,
                                             OP_dex_IMPLIED,
                                             OP_bne_REL,
                                             (uint8_t)-3,
                                             OP_jmp_ABS,
                                             0x05,
                                             0x04,
                                             0x02};
    struct error error;
    ck_assert(file_write("image", image, sizeof image, &error));
    ck_assert_str_eq(shell_expect(0, "$BUILD/tests/run6502 image 400").out, "$0405 16 cycles\n");
    assert_contains(shell_expect(1, "$BUILD/tests/run6502 image 408").err, "$02 at $0408 jams");
    assert_contains(shell_expect(2, "$BUILD/tests/run6502 image 10000").err, "not a hex address");
    write_text("short", "abc");
    assert_contains(shell_expect(2, "$BUILD/tests/run6502 short 0").err, "has 3 bytes");
    assert_contains(shell_expect(0, "$BUILD/tests/run6502 $BUILD/tests/workload.bin 200").out,
                    "$FFFC ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, both_paths_stop_alike_at_any_deadline);
    tcase_add_test(tests, coverage_tells_what_was_reached);
    tcase_add_test(tests, run6502_runs_an_image_to_its_trap);
}
