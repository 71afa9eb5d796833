/*
 * twin64-superinstructions GAME...: prints the processor's superinstructions.def.
 *
 * It plays each game on generated input, and counts the straight runs of opcodes that it executes.
 * Then it picks, one at a time, the sequence that saves the most dispatches. Games weigh equally.
 */
#include <stdlib.h>
#include <string.h>

#include "hardware/cpu/instruction.h"
#include "target/builtin/builtin.h"
#include "target/generate.h"

enum {
    FRAMES = 6000,
    TABLE_SIZE = 112,
    MAX_LENGTH = 4,
    MAX_RUN = 64,
    GAME_WEIGHT = 1000000000
};

/* Opcodes, and how much they count. Only the last may change the flow. */
struct sequence {
    uint8_t length;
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
    struct sequence runs[CPU_MEMORY_SIZE]; /* by the address at which each begins */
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

static bool ends_run(uint8_t opcode)
{
    return instruction_of(opcode)->mode == MODE_REL ||
           strstr("jmp jsr rts rti brk", instruction_of(opcode)->name) != NULL;
}

static void record(struct observer *observer, const struct machine *machine)
{
    struct recorder *const recorder = (struct recorder *)observer;
    const uint16_t pc = machine->cpu.state.pc;
    const uint8_t opcode = machine->cpu.state.memory[pc];
    if (recorder->length == 0 || recorder->length == MAX_RUN || pc != recorder->next) {
        recorder->start = pc;
        recorder->length = 0;
        ++recorder->runs[pc].weight;
    }
    struct sequence *const run = &recorder->runs[recorder->start];
    run->opcodes[recorder->length++] = opcode;
    run->length = recorder->length;
    recorder->length = ends_run(opcode) ? 0 : recorder->length;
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
        if (recorder->runs[pc].length > 1) {
            recorder->runs[pc].weight *= GAME_WEIGHT / recorder->instruction_count;
            append(runs, recorder->runs[pc]);
        }
    }
    free(recorder);
    game_close(&game);
    return ok;
}

/* Longer ones first, since the processor takes the first that matches. */
static int by_opcodes(const void *one, const void *other)
{
    const struct sequence *const a = one;
    const struct sequence *const b = other;
    return a->length != b->length ? b->length - a->length
                                  : memcmp(a->opcodes, b->opcodes, a->length);
}

/* How many of the run's opcodes, from `at` on, one dispatch takes. */
static size_t match(const struct sequences *table, const struct sequence *run, size_t at)
{
    for (const struct sequence *entry = table->items; entry < table->items + table->count;
         ++entry) {
        if (at + entry->length <= run->length &&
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
    for (size_t at = run->length; at-- > 0;) {
        dispatches[at] = 1 + dispatches[at + match(table, run, at)];
    }
    for (size_t at = 0; at < run->length; at += match(table, run, at)) {
        for (size_t length = match(table, run, at) + 1;
             length <= MAX_LENGTH && at + length <= run->length; ++length) {
            const int saved = dispatches[at] - 1 - dispatches[at + length];
            struct sequence candidate = {(uint8_t)length, {0}, run->weight * saved};
            memcpy(candidate.opcodes, run->opcodes + at, length);
            append(candidates, candidate);
        }
    }
}

static bool add_best(struct sequences *table, const struct sequences *runs)
{
    struct sequences candidates = {0};
    append(&candidates, (struct sequence){0});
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
    static const char *const macros[] = {[2] = "TWO", "THREE", "FOUR"};
    static const char *const names[256] = {
#define ALIAS(code, operation, mode) [code] = #operation "_" #mode,
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
    };
    printf(
        "/*\n * Superinstructions: sequences that the fast path runs with one dispatch. The first "
        "that matches is\n * used, and only its last instruction may change the flow. Generated "
        "by:\n *\n *     build/twin64-superinstructions");
    for (int at = 1; at < count; ++at) {
        printf(" %s", words[at]);
    }
    printf("\n */\n");
    for (const struct sequence *entry = table->items; entry < table->items + table->count;
         ++entry) {
        printf("%s", macros[entry->length]);
        for (size_t at = 0; at < entry->length; ++at) {
            printf("%s%s", at == 0 ? "(" : ", ", names[entry->opcodes[at]]);
        }
        printf(")\n");
    }
    printf("\n#undef TWO\n#undef THREE\n#undef FOUR\n");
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
    } else {
        fprintf(stderr, "twin64-superinstructions: %s\n", error.message);
    }
    free(runs.items);
    free(table.items);
    return ok ? STATUS_OK : (int)error.status;
}
