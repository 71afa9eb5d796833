/* Each thing that makes the machine fast, against a machine that does without it. */
#include <stdlib.h>

#include "base/random.h"
#include "hardware/c64/machine.h"
#include "programs.h"
#include "support/support.h"

static struct machine machines[2];
static struct picture picture;
static uint64_t instructions[2];

static void count(struct observer *observer, const struct machine *machine)
{
    (void)observer;
    ++instructions[machine - machines];
}

static void start(struct machine *machine, uint64_t seed)
{
    static struct disk disk = {.condition = DISK_NO_DRIVE};
    struct buffer prg = program_random(seed);
    cpu_close(&machine->cpu);
    memset(machine, 0, sizeof *machine);
    cpu_translate(&machine->cpu);
    machine_power_on(machine, seed / 2 % 2 ? MODEL_NTSC : MODEL_PAL, NULL, &disk);
    machine_show(machine, NULL);
    machine_poke(machine, (uint16_t)number_at(prg.bytes, 2), prg.bytes + 2, prg.size - 2);
    machine->cpu.state.pc = PROGRAM_ENTRY;
    machine->state.wait_loops.next_search = 0;
    free(prg.bytes);
}

static char *describe(struct machine *machine)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    struct buffer text = {0};
    uint32_t sum = 0;
    for (uint32_t address = 0; address < 0x200; ++address) {
        sum = 31 * sum + cpu->memory[address] + 256U * cpu->memory[0xC000 + address];
    }
    buffer_print(&text, "cycle %u, pc %04X a %02X x %02X s %02X flags %02X, memory %08X,",
                 (unsigned)cpu->clock, cpu->pc, cpu->a, cpu->x, cpu->s, cpu_flags(cpu), sum);
    return (char *)text.bytes;
}

/* They stop at odd times, to fall within waits and stalls. */
static void assert_run_alike(uint64_t seed)
{
    for (uint64_t leg = 0; leg < 40; ++leg) {
        const uint64_t until =
            machines[0].cpu.state.clock + 1 + (seed * 7919 + leg * leg * 613) % 60000;
        machine_run(&machines[0], until);
        machine_run(&machines[1], until);
        char *const one = describe(&machines[0]);
        char *const other = describe(&machines[1]);
        ck_assert_msg(strcmp(one, other) == 0 && machines[0].state.fault.kind == FAULT_NONE,
                      "seed %u, fault %d:\n%s\n%s", (unsigned)seed, machines[0].state.fault.kind,
                      one, other);
        free(one);
        free(other);
    }
}

/* The second takes every instruction on the slow path, skips no wait, and draws every pixel. */
START_TEST(the_fast_machine_is_the_slow_one)
{
    const char *const first = getenv("TWIN64_TEST_SEED");
    for (uint64_t seed = 0; seed < (first != NULL ? strtoull(first, NULL, 10) : 24); ++seed) {
        struct observer observer = {.instruction = count};
        start(&machines[0], seed);
        start(&machines[1], seed);
        machines[1].skips_no_waits = true;
        machine_observe(&machines[1], &observer);
        machine_show(&machines[1], &picture);
        assert_run_alike(seed);
    }
}
END_TEST

/* A bit of a collision register mostly stays set for some lines, which are then passed over. */
START_TEST(collisions_are_the_same_with_no_picture)
{
    static uint8_t bank[BANK_SIZE];
    static struct vic vics[2];
    struct vic_memory memory;
    uint32_t hits = 0;
    vic_map(&memory, bank, bank + SCREEN_SIZE);
    for (uint32_t round = 0; round < 60; ++round) {
        struct random random = {round};
        uint64_t clock = 0;
        for (size_t at = 0; at < BANK_SIZE; ++at) {
            bank[at] = (uint8_t)(random_below(&random, 1 + round % 5) ? 0 : random_next(&random));
        }
        for (size_t which = 0; which < COUNT_OF(vics); ++which) {
            vic_power_on(&vics[which], round % 2 ? MODEL_NTSC : MODEL_PAL);
            vic_attach(&vics[which], 0, &memory, which == 0 ? NULL : &picture);
        }
        for (uint32_t access = 0; access < 6000; ++access) {
            const uint32_t number = (uint32_t)random_next(&random);
            const bool reads = number % 8 < 1 + round % 3;
            const uint8_t reg = (uint8_t)(reads ? VIC_SPRITE_HIT_SPRITE + number / 8 % 2
                                                : number / 8 % VIC_SPRITE_HIT_SPRITE);
            const uint64_t start = clock + 4 + random_below(&random, access % 4 ? 40 : 300);
            const bool is_y = reg < VIC_SPRITE_X_HIGH && reg % 2 == VIC_SPRITE_Y;
            const uint8_t value =
                (uint8_t)(is_y ? vic_raster(&vics[0], start) + (number >> 29) : number >> 24);
            uint8_t values[2] = {0};
            for (size_t which = 0; which < COUNT_OF(vics); ++which) {
                clock = vic_stall(&vics[which], start);
                values[which] = reads ? vic_load(&vics[which], clock, reg)
                                      : vic_store(&vics[which], clock, reg, value);
            }
            if (values[0] != values[1]) {
                ck_abort_msg("round %u, access %u", round, access);
            }
            hits += reads && values[0] != 0;
        }
    }
    ck_assert_uint_gt(hits, 10000);
}
END_TEST

START_TEST(waits_are_skipped)
{
    struct observer observers[] = {{.instruction = count}, {.instruction = count}};
    for (size_t which = 0; which < COUNT_OF(machines); ++which) {
        start(&machines[which], 1);
        machine_observe(&machines[which], &observers[which]);
    }
    machines[1].skips_no_waits = true;
    assert_run_alike(1);
    ck_assert_uint_lt(instructions[0], instructions[1] * 3 / 4);
}
END_TEST

START_TEST(another_machine_goes_on_from_a_saved_one)
{
    static struct machine_saved saved;
    start(&machines[0], 5);
    start(&machines[1], 6);
    machine_run(&machines[0], 123456);
    machine_run(&machines[1], 234567);
    machine_save(&machines[0], &saved);
    machine_restore(&machines[1], &saved);
    assert_run_alike(5);
}
END_TEST

/* Voice 3, read at every cycle in one and seldom in the other. */
START_TEST(the_sid_catches_up_in_one_step)
{
    static const uint8_t controls[] = {SID_NOISE | SID_GATE, SID_SAWTOOTH, SID_TRIANGLE | SID_GATE,
                                       SID_PULSE};
    struct sid_bus sids[2];
    uint64_t clock = 0;
    uint32_t levels = 0;
    sid_bus_power_on(&sids[0]);
    sid_bus_power_on(&sids[1]);
    for (uint32_t note = 0; note < 24; ++note) {
        const uint8_t values[SID_VOICE_SIZE] = {77,
                                                (uint8_t)(note * 37),
                                                0,
                                                8,
                                                controls[note % 4],
                                                (uint8_t)(note * 13 & 0x37),
                                                (uint8_t)(note * 59 & 0xF3)};
        for (size_t at = 0; at < 2 * sizeof values; ++at) {
            sid_bus_write(&sids[at % 2], clock, (uint8_t)(2 * SID_VOICE_SIZE + at / 2),
                          values[at / 2]);
        }
        for (const uint64_t end = clock + 3001 * note; clock < end; ++clock) {
            sid_bus_read(&sids[0], clock, SID_OSCILLATOR_3);
            sid_bus_read(&sids[0], clock, SID_ENVELOPE_3);
        }
        for (uint8_t reg = SID_OSCILLATOR_3; reg <= SID_ENVELOPE_3; ++reg) {
            ck_assert_uint_eq(sid_bus_read(&sids[0], clock, reg),
                              sid_bus_read(&sids[1], clock, reg));
        }
        levels |= 1U << sid_bus_read(&sids[1], clock, SID_ENVELOPE_3) / 64;
    }
    ck_assert_int_ge(__builtin_popcount(levels), 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_fast_machine_is_the_slow_one);
    tcase_add_test(tests, collisions_are_the_same_with_no_picture);
    tcase_add_test(tests, waits_are_skipped);
    tcase_add_test(tests, another_machine_goes_on_from_a_saved_one);
    tcase_add_test(tests, the_sid_catches_up_in_one_step);
}
