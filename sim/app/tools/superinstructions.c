/*
 * twin64-superinstructions GAME...: prints the processor's superinstructions.def.
 *
 * It plays each game on generated input, and counts the straight runs of opcodes that it executes.
 * Then it picks, one at a time, the sequence that saves the most dispatches. Games weigh equally.
 */
#include <stdlib.h>
#include <string.h>

#include "app/report/diagnostics.h"
#include "hardware/cpu/instruction.h"
#include "hardware/cpu/sequence.h"
#include "target/builtin/builtin.h"
#include "target/generate.h"

enum {
    FRAMES = 6000,
    TABLE_SIZE = 200,
    MAX_RUN = 64,
    GAME_WEIGHT = 1000000000
};

/* Opcodes, and how much they count. A run may leave them by a branch, after `executed` of them. */
struct sequence {
    uint8_t length;
    uint8_t executed;
    uint8_t opcodes[MAX_RUN];
    int64_t weight;
};

struct sequences {
    struct sequence *items;
    size_t count;
    size_t capacity;
};

struct recorder {
    struct observer observer;
    struct sequence runs[CPU_MEMORY_SIZE];         /* by the address at which each begins */
    uint32_t counts[CPU_MEMORY_SIZE][MAX_RUN + 1]; /* of the runs from there, by their length */
    uint16_t start;
    uint16_t next; /* the address that would continue the current run */
    uint8_t length;
    int64_t instruction_count;
};

static void append(struct sequences *list, struct sequence sequence)
{
    list->items = memory_grow(list->items, &list->capacity, list->count + 1, sizeof sequence);
    list->items[list->count++] = sequence;
}

static void record(struct observer *observer, const struct machine *machine)
{
    struct recorder *const recorder = (struct recorder *)observer;
    const uint16_t pc = machine->cpu.state.pc;
    const uint8_t opcode = machine->cpu.state.memory[pc];
    if (recorder->length == 0 || recorder->length == MAX_RUN || pc != recorder->next) {
        recorder->start = pc;
        recorder->length = 0;
        ++recorder->counts[pc][0];
    }
    struct sequence *const run = &recorder->runs[recorder->start];
    --recorder->counts[recorder->start][recorder->length];
    run->opcodes[recorder->length++] = opcode;
    ++recorder->counts[recorder->start][recorder->length];
    run->length = recorder->length > run->length ? recorder->length : run->length;
    recorder->length = opcode_jumps(opcode) ? 0 : recorder->length;
    recorder->next = (uint16_t)(pc + mode_size(instruction_of(opcode)->mode));
    ++recorder->instruction_count;
}

static bool play(struct game *game, struct recorder *recorder, struct error *error)
{
    struct target *const target =
        builtin_target.open(&(struct target_options){.game = game}, error);
    bool ok = target != NULL;
    struct generator generator = {.random = {1}};
    struct script_step step = {0};
    for (int frame = 0; ok && frame < FRAMES; ++frame, --step.frames) {
        while (step.frames == 0) {
            step = generate_step(&generator, game->module->game);
        }
        machine_observe(&builtin_of(target)->machine, &recorder->observer);
        ok = builtin_target.step(target, &step.input, error);
    }
    target_close(target);
    return ok;
}

static bool add_runs_of(const char *name, struct sequences *runs, struct error *error)
{
    struct game game;
    if (!game_open(&game, name, NULL, error)) {
        return false;
    }
    struct recorder *const recorder = memory_new(1, sizeof *recorder);
    recorder->observer.instruction = record;
    const bool ok = play(&game, recorder, error);
    for (size_t pc = 0; ok && pc < CPU_MEMORY_SIZE; ++pc) {
        struct sequence run = recorder->runs[pc];
        for (run.executed = 2; run.executed <= run.length; ++run.executed) {
            run.weight =
                recorder->counts[pc][run.executed] * (GAME_WEIGHT / recorder->instruction_count);
            if (run.weight > 0) {
                append(runs, run);
            }
        }
    }
    free(recorder);
    game_close(&game);
    return ok;
}

/* The processor finds the first opcode, and then takes the first entry that matches. */
static int by_opcodes(const void *one, const void *other)
{
    const struct sequence *const a = one;
    const struct sequence *const b = other;
    return a->opcodes[0] != b->opcodes[0] ? a->opcodes[0] - b->opcodes[0]
           : a->length != b->length       ? b->length - a->length
                                          : memcmp(a->opcodes, b->opcodes, a->length);
}

/* How many of the run's opcodes, from `at` on, one dispatch takes. */
static size_t match(const struct sequences *table, const struct sequence *run, size_t at)
{
    for (const struct sequence *entry = table->items; entry < table->items + table->count;
         ++entry) {
        if (entry->opcodes[0] == run->opcodes[at] && at + entry->length <= run->length &&
            memcmp(entry->opcodes, run->opcodes + at, entry->length) == 0) {
            return entry->length;
        }
    }
    return 1;
}

/* Each longer match that could begin at one of the run's dispatches, with what it would save. */
static void add_candidates(const struct sequences *table, const struct sequence *run,
                           struct sequences *candidates)
{
    int dispatches[MAX_RUN + 1] = {0};
    for (size_t at = run->executed; at-- > 0;) {
        dispatches[at] = 1 + dispatches[at + match(table, run, at)];
    }
    for (size_t at = 0; at < run->executed; at += match(table, run, at)) {
        for (size_t length = match(table, run, at) + 1;
             length <= SEQUENCE_MAX_LENGTH && at + length <= run->length; ++length) {
            const int saved = dispatches[at] - 1 - dispatches[at + length];
            struct sequence candidate = {(uint8_t)length, .weight = run->weight * saved};
            memcpy(candidate.opcodes, run->opcodes + at, length);
            append(candidates, candidate);
        }
    }
}

static bool add_best(struct sequences *table, const struct sequences *runs)
{
    struct sequences candidates = {0};
    append(&candidates, (struct sequence){.opcodes = {UINT8_MAX}}); /* which sorts last */
    for (size_t at = 0; at < runs->count; ++at) {
        add_candidates(table, &runs->items[at], &candidates);
    }
    qsort(candidates.items, candidates.count, sizeof *candidates.items, by_opcodes);
    struct sequence best = {0};
    for (struct sequence *sum = candidates.items; sum + 1 < candidates.items + candidates.count;
         ++sum) {
        if (by_opcodes(sum, sum + 1) == 0) {
            sum[1].weight += sum->weight;
        } else if (sum->weight > best.weight) {
            best = *sum;
        }
    }
    free(candidates.items);
    if (best.length > 0) {
        append(table, best);
        qsort(table->items, table->count, sizeof best, by_opcodes);
    }
    return best.length > 0;
}

static void print_table(const struct sequences *table, int count, char **words)
{
    static const char *const names[256] = {
#define ALIAS(code, operation, mode) [code] = #operation "_" #mode,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
    };
    printf("/*\n * Superinstructions: sequences that the fast path runs with one dispatch, unless "
           "it takes a"
           " branch\n * in one. Generated by:\n *\n *     build/twin64-superinstructions");
    for (int at = 1; at < count; ++at) {
        printf(" %s", words[at]);
    }
    printf("\n */\n");
    for (const struct sequence *entry = table->items; entry < table->items + table->count;
         ++entry) {
        printf("SEQUENCE(%d", (int)(entry - table->items));
        for (size_t at = 0; at < entry->length; ++at) {
            printf(", %s", names[entry->opcodes[at]]);
        }
        printf(")\n");
    }
    printf("\n#undef SEQUENCE\n");
}

int main(int count, char **words)
{
    struct error error;
    struct sequences runs = {0};
    struct sequences table = {0};
    bool ok = count > 1 || FAIL(&error, STATUS_BAD_INPUT, "give it one or more C64 games");
    for (int at = 1; ok && at < count; ++at) {
        ok = add_runs_of(words[at], &runs, &error);
    }
    while (ok && table.count < TABLE_SIZE && add_best(&table, &runs)) {
    }
    if (ok) {
        print_table(&table, count, words);
    }
    free(runs.items);
    free(table.items);
    return exit_status_of("twin64-superinstructions", ok, &error);
}
