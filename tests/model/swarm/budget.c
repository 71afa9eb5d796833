/*
 * The ROM's game_step on the built-in 6502, from states that play would seldom reach. A search
 * for the slowest must stay within the cycles and the stack that the port gives it.
 */
#include <stdlib.h>

#include <twin64/vcs_view.h>

#include "base/random.h"
#include "formats/symbols/labels.h"
#include "hardware/cpu/cpu.h"
#include "subject/rom.h"
#include "support/support.h"

enum {
    GRANTED_CYCLES = 2368, /* as a diff against Stella measures them */
    STACK_BYTES = 12,
    RETURN_ADDRESS = 0x1000,
    CLIMBS = 40,
    TRIES = 1500
};

/* For each field, values that it can really have. The ship is at 80, 80, among all the others. */
static const struct choice {
    const char *field;
    uint8_t count;
    uint8_t values[6];
} choices[] = {{"object_x", 4, {0, 40, 80, 159}},
               {"object_y", 3, {20, 80, 84}},
               {"player_x", 1, {80}},
               {"player_y", 1, {80}},
               {"player_look", 2, {0, 1}},
               {"missile_x", 1, {80}},
               {"missile_y", 2, {84, VCS_HIDDEN}},
               {"mood", 6, {0, 1, 2, 11, 12, 0x80}},
               {"sound_volume", 2, {0, 1}},
               {"tick", 6, {0, 1, 2, 3, 63, 255}},
               {"turn", 6, {0, 1, 2, 3, 6, 11}},
               {"probe", 3, {0, 1, 2}},
               {"angle_x", 3, {0, 128, 250}},
               {"angle_y", 3, {0, 128, 250}},
               {"gauge", 2, {0, 0xFF}},
               {"best", 2, {0, 0x99}},
               {"wave", 2, {0, 7}},
               {"kills_left", 2, {0, 5}},
               {"hunters", 2, {0, 3}},
               {"lives", 2, {0, 3}},
               {"pause", 3, {0, 1, 2}},
               {"reload", 2, {0, 1}}};

struct bench {
    struct game game;
    struct rom rom;
    struct cpu *cpu;
    uint16_t step;
    uint16_t input;
};

struct start {
    uint8_t state[VCS_RAM_SIZE];
    uint8_t joy;
};

static void open_bench(struct bench *bench, const char *data_path)
{
    struct error error;
    struct labels labels;
    ck_assert(game_open(&bench->game, BUILD_FOLDER "/games/swarm.so", data_path, &error));
    ck_assert(rom_read(&bench->rom, &bench->game, NULL, &error));
    ck_assert(labels_read(&labels, BUILD_FOLDER "/games/swarm.lbl", &error));
    ck_assert(labels_find(&labels, "_game_step", &bench->step, &error));
    ck_assert(labels_find(&labels, "_input", &bench->input, &error));
    labels_free(&labels);
    bench->cpu = memory_new(1, sizeof *bench->cpu);
    memcpy(bench->cpu->state.memory + VCS_ROM, bench->rom.bytes, VCS_ROM_SIZE);
}

/* With the call's own six cycles. Stops early at a stack that is too deep, as too slow a step. */
static uint64_t time_step(struct bench *bench, const struct start *start)
{
    struct cpu_state *const cpu = &bench->cpu->state;
    memcpy(cpu->memory + bench->rom.at[ROM_STATE], start->state, bench->game.state.size);
    cpu->memory[bench->input] = start->joy;
    cpu->memory[CPU_STACK_PAGE + 0xFF] = (RETURN_ADDRESS - 1) / 256;
    cpu->memory[CPU_STACK_PAGE + 0xFE] = (RETURN_ADDRESS - 1) % 256;
    cpu->s = 0xFD;
    cpu->pc = bench->step;
    cpu->clock = 6;
    while (cpu->pc != RETURN_ADDRESS) {
        cpu_step(bench->cpu);
        if (0xFF - cpu->s > STACK_BYTES || cpu->clock > UINT16_MAX) {
            return UINT16_MAX;
        }
    }
    return cpu->clock;
}

static void choose(const struct bench *bench, struct random *random, const struct choice *choice,
                   bool sets_all, struct start *start)
{
    const struct field *const field = layout_find(&bench->game.state, choice->field);
    const uint32_t one = random_below(random, field->count);
    for (uint32_t index = sets_all ? 0 : one; index < (sets_all ? field->count : one + 1);
         ++index) {
        field_set(field, index, choice->values[random_below(random, choice->count)], start->state);
    }
}

/* No wave has more than four. */
static bool has_too_many_hunters(const struct bench *bench, const struct start *start)
{
    const struct field *const moods = layout_find(&bench->game.state, "mood");
    size_t hunters = 0;
    for (uint32_t object = 0; object < VCS_OBJECTS; ++object) {
        hunters += field_get(moods, object, start->state) == 0x80;
    }
    return hunters > 4;
}

static uint64_t climb(struct bench *bench, struct random *random)
{
    struct start slowest = {.joy = JOY_ALL};
    field_set(layout_find(&bench->game.state, "score"), 0, 9999, slowest.state);
    for (size_t at = 0; at < COUNT_OF(choices); ++at) {
        choose(bench, random, &choices[at], true, &slowest);
    }
    uint64_t worst = 0;
    for (size_t try = 0; try < TRIES; ++try) {
        struct start next = slowest;
        for (uint32_t changes = 1 + random_below(random, 3); changes > 0; --changes) {
            choose(bench, random, &choices[random_below(random, COUNT_OF(choices))], false, &next);
        }
        next.joy ^= (uint8_t)(1U << random_below(random, 16) & JOY_ALL);
        const uint64_t cycles = has_too_many_hunters(bench, &next) ? 0 : time_step(bench, &next);
        if (cycles >= worst) {
            worst = cycles;
            slowest = next;
        }
    }
    return worst;
}

START_TEST(the_slowest_step_that_can_be_found_fits)
{
    shell_expect(0, "{ echo '{\"objects\": ['; for n in 1 2 3 4 5 6 7 8 9 10 11; do "
                    "echo '{\"y\": 0, \"height\": 2, \"dx\": 1},'; done; "
                    "echo '{\"y\": 0, \"height\": 2, \"dx\": 1}]}'; } >scene.json");
    struct bench bench;
    open_bench(&bench, _i == 0 ? NULL : "scene.json");
    struct random random = {1};
    uint64_t worst = 0;
    for (size_t at = 0; at < CLIMBS; ++at) {
        const uint64_t cycles = climb(&bench, &random);
        worst = cycles > worst ? cycles : worst;
    }
    ck_assert_uint_gt(worst, VCS_GAME_CYCLES);
    ck_assert_uint_le(worst, GRANTED_CYCLES);
    free(bench.cpu);
    game_close(&bench.game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_slowest_step_that_can_be_found_fits, 0, 2);
}
