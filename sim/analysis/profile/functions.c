#include "analysis/profile/functions.h"

#include <stdlib.h>
#include <string.h>

#include "hardware/cpu/instruction.h"
#include "target/exchange.h"

enum {
    NOBODY,
    OUTERMOST,
    INTERRUPTS,
    ROMS,
    TAPE_BUFFER = 0x033C,
    METER_RUNS = 0x01 /* in the control of CIA 2's timer A */
};

static uint16_t add_function(struct functions *functions, const char *name,
                             const struct source_file *file)
{
    functions->costs = memory_grow(functions->costs, &functions->capacity, functions->count + 1,
                                   sizeof *functions->costs);
    functions->costs[functions->count] = (struct function_cost){
        .name = memory_printf("%s", name), .path = file != NULL ? file->path : NULL};
    return (uint16_t)functions->count++;
}

/* An optimiser may leave a function in several pieces. */
static uint16_t find_or_add_function(struct functions *functions, const char *name)
{
    for (size_t at = ROMS + 1; at < functions->count; ++at) {
        if (strcmp(functions->costs[at].name, name) == 0) {
            return (uint16_t)at;
        }
    }
    return add_function(functions, name, NULL);
}

/* Code that is made in a buffer, as by unrolled.h, counts as its caller's own. */
static bool is_in_buffer(const struct sources *sources, uint16_t address)
{
    for (size_t at = 0; at < sources->segment_count; ++at) {
        const struct source_segment *const segment = &sources->segments[at];
        if (address - segment->first < segment->size &&
            (strcmp(segment->name, "BSS") == 0 || strcmp(segment->name, "UNDER_ROM") == 0)) {
            return true;
        }
    }
    return false;
}

/* A function in C is known by all of its bytes, and one in assembly by its label, such as _memcpy.
 */
static void find_functions(struct functions *functions, const struct labels *labels,
                           const char *outermost)
{
    static const struct source_place unknown;
    const struct source_place *const places = functions->sources.places;
    add_function(functions, "", NULL);
    add_function(functions, outermost, NULL);
    add_function(functions, "(interrupts)", NULL);
    add_function(functions, "(ROM)", NULL);
    for (size_t at = 0; at < labels->count && functions->count < UINT16_MAX; ++at) {
        const struct label *const label = &labels->items[at];
        const struct source_place *const entry =
            places != NULL ? &places[label->address] : &unknown;
        if (label->name[0] != '_' || label->name[1] == '_' ||
            is_in_buffer(&functions->sources, label->address) ||
            functions->by_address[label->address] != NOBODY) {
            continue;
        }
        const uint16_t function = add_function(functions, label->name + 1, entry->file);
        size_t address = label->address;
        do {
            functions->by_address[address++] = function;
        } while (places != NULL && address < C64_MEMORY_SIZE && entry->function != NULL &&
                 places[address].function == entry->function);
    }
}

static void leave_call(struct functions *functions)
{
    const struct function_call *const call = &functions->calls[--functions->call_count];
    struct function_cost *const cost = &functions->costs[call->function];
    if (--cost->depth == 0) {
        cost->with_callees += functions->counted[call->is_in_interrupt] - call->since;
    }
}

static bool is_in_interrupt(const struct functions *functions)
{
    return functions->call_count > 0 && functions->calls[functions->call_count - 1].is_in_interrupt;
}

/* By the stack's depth and not by JSR, since cc65 turns a function's last call into a jump. */
static uint16_t follow_calls(struct functions *functions, const struct code_span *next, bool counts)
{
    const struct function_call *const calls = functions->calls;
    const uint16_t function = next->is_in_rom ? ROMS : functions->by_address[next->pc];
    while (functions->call_count > 0 && calls[functions->call_count - 1].s < next->s) {
        leave_call(functions);
    }
    const uint16_t current =
        functions->call_count > 0 ? calls[functions->call_count - 1].function : OUTERMOST;
    const bool is_recursion = function == current && function != ROMS &&
                              functions->by_address[(uint16_t)(next->pc - 1)] != function &&
                              calls[functions->call_count - 1].s != next->s;
    const bool is_handler = next->arrival == ARRIVAL_INTERRUPT;
    if (function == NOBODY || (function == current && !is_recursion && !is_handler)) {
        return current;
    }
    const bool is_inside = is_handler || is_in_interrupt(functions);
    if (functions->call_count == COUNT_OF(functions->calls)) {
        leave_call(functions);
    }
    functions->calls[functions->call_count++] =
        (struct function_call){function, next->s, is_inside, functions->counted[is_inside]};
    functions->costs[function].calls += counts;
    ++functions->costs[function].depth;
    return function;
}

/* A run by input begins within functions, which only the debug file can then name. */
static void add_sources(struct functions *functions, const struct foreign *foreign)
{
    const struct source_place *const places = foreign->debug.sources.places;
    const char *last_name = NULL;
    uint16_t function = NOBODY;
    for (size_t pc = 1; pc < C64_MEMORY_SIZE && functions->count < UINT16_MAX; ++pc) {
        const char *const name = places[pc].function;
        if (name == NULL || places[pc].file == NULL ||
            (!functions->names_every_call && !places[pc].file->is_games)) {
            continue;
        }
        if (name != last_name) {
            last_name = name;
            function = functions->by_address[pc] != NOBODY ? functions->by_address[pc]
                                                           : find_or_add_function(functions, name);
            functions->costs[function].path = places[pc].file->path;
        }
        functions->by_address[pc] = function;
    }
}

void functions_begin_foreign(struct functions *functions, const struct foreign *foreign)
{
    const struct labels *const labels = &foreign->labels;
    functions->labels = labels;
    functions->names_every_call = !labels_has(labels, "callmain");
    find_functions(functions, functions->names_every_call ? &(struct labels){0} : labels,
                   "(outside any call)");
    /* cc65's start-up code lies where the variables will be, and is none of them. */
    uint16_t first = 0;
    uint16_t size = 0;
    struct error none;
    if (labels_find(labels, "__BSS_RUN__", &first, &none) &&
        labels_find(labels, "__BSS_SIZE__", &size, &none) && first + size <= C64_MEMORY_SIZE) {
        memset(functions->by_address + first, 0, size * sizeof *functions->by_address);
    }
    add_sources(functions, foreign);
}

static void name_entry(struct functions *functions, uint16_t pc)
{
    const struct labels *const labels = functions->labels;
    char name[128];
    snprintf(name, sizeof name, "$%04X", pc);
    for (size_t at = labels->count; at-- > 0;) {
        if (labels->items[at].address == pc && strncmp(labels->items[at].name, "__", 2) != 0) {
            snprintf(name, sizeof name, "%s", labels->items[at].name);
        }
    }
    functions->by_address[pc] = find_or_add_function(functions, name);
}

/* Most are in a loop, or in a helper that counts as its caller. */
static bool stays_in_function(const struct functions *functions, const struct code_span *span)
{
    if (functions->call_count == 0 || span->is_in_rom || span->arrival == ARRIVAL_INTERRUPT ||
        (span->arrival == ARRIVAL_CALL && functions->names_every_call)) {
        return false;
    }
    const struct function_call *const call = &functions->calls[functions->call_count - 1];
    const uint16_t function = functions->by_address[span->pc];
    return call->function != ROMS &&
           (function == NOBODY ? span->s <= call->s
                               : function == call->function && span->s == call->s);
}

/* In any way: SYS may be a jump, or a return. The ROMs have code of their own in low RAM. */
static bool is_called_by_rom(const struct functions *functions, const struct code_span *span)
{
    size_t depth = functions->call_count;
    while (depth > 0 && functions->calls[depth - 1].s < span->s) {
        --depth;
    }
    return functions->last_function == ROMS && span->pc >= TAPE_BUFFER &&
           (span->arrival == ARRIVAL_CALL ||
            (depth > 0 && functions->calls[depth - 1].function == ROMS));
}

uint64_t functions_count(struct functions *functions, const struct code_span *spans, size_t count)
{
    uint64_t total = 0;
    for (const struct code_span *span = spans; span < spans + count;) {
        const bool is_entry = span->arrival == ARRIVAL_INTERRUPT ||
                              is_called_by_rom(functions, span) ||
                              (span->arrival == ARRIVAL_CALL && functions->names_every_call);
        if (is_entry && !span->is_in_rom && functions->by_address[span->pc] == NOBODY &&
            functions->count < UINT16_MAX) {
            name_entry(functions, span->pc);
        }
        functions->last_function = follow_calls(functions, span, true);
        uint64_t cycles = 0;
        do {
            cycles += span++->cycles;
        } while (span < spans + count && stays_in_function(functions, span));
        functions->costs[functions->last_function].own_in_frame += cycles;
        functions->counted[is_in_interrupt(functions)] += cycles;
        total += cycles;
    }
    return total;
}

static void pay(struct functions *functions, uint64_t clock, uint16_t next_payer)
{
    const uint64_t cycles = clock - functions->last_clock;
    functions->costs[functions->last_function].own_in_frame += cycles;
    if (functions->last_function != NOBODY && functions->last_function != INTERRUPTS) {
        functions->counted[0] += cycles;
    }
    functions->last_clock = clock;
    functions->last_function = next_payer;
}

static void see_pause(struct observer *observer, const struct machine *machine)
{
    struct functions *const functions = (struct functions *)observer;
    const struct cpu_state *const cpu = &machine->cpu.state;
    if (cpu->s < functions->interrupted_at) {
        pay(functions, cpu->clock, INTERRUPTS);
        return;
    }
    functions->interrupted_at = 0;
    /* The meter also times storage, which is no part of a frame. */
    functions->awaits_storage &= exchange_awaits_storage(functions->program, cpu->memory);
    const bool counts =
        machine->state.cias[1].timers[0].control & METER_RUNS && !functions->awaits_storage;
    pay(functions, cpu->clock, NOBODY);
    if (cpu->pc == functions->meter_reset) {
        functions->costs[INTERRUPTS].own_in_frame = 0;
    }
    const uint16_t function =
        follow_calls(functions, &(struct code_span){.pc = cpu->pc, .s = (uint8_t)cpu->s}, counts);
    if (counts) {
        functions->interrupts_in_span = functions->costs[INTERRUPTS].own_in_frame;
    }
    functions->last_function = counts ? function : NOBODY;
}

static void see_interrupt(struct observer *observer, const struct machine *machine)
{
    struct functions *const functions = (struct functions *)observer;
    pay(functions, machine->cpu.state.clock, INTERRUPTS);
    functions->costs[INTERRUPTS].calls += 1;
    functions->interrupted_at = (uint8_t)machine->cpu.state.s;
}

/* Wherever the function may change. A byte that only looks like such a place does no harm. */
static void place_pauses(const struct functions *functions, struct machine *machine)
{
    const uint8_t *const memory = machine->cpu.state.memory;
    for (uint16_t pc = 3; pc != 0; ++pc) {
        const bool is_entry = functions->by_address[pc] != NOBODY &&
                              functions->by_address[pc] != functions->by_address[pc - 1];
        if (is_entry || memory[pc - 3] == OP_jsr_ABS || memory[pc] == OP_rti_IMPLIED) {
            cpu_guard(&machine->cpu, pc, 1, GUARD_PAUSE);
        }
    }
}

bool functions_watch(struct functions *functions, struct builtin *builtin, struct error *error)
{
    if (!sources_read(&functions->sources, &builtin->program, error) ||
        !labels_find(&builtin->program.labels, "meter_reset", &functions->meter_reset, error)) {
        return false;
    }
    cpu_guard(&builtin->machine.cpu, functions->meter_reset, 1, GUARD_PAUSE);
    find_functions(functions, &builtin->program.labels, "(frame loop)");
    place_pauses(functions, &builtin->machine);
    functions->observer = (struct observer){.pause = see_pause, .interrupt = see_interrupt};
    functions->program = &builtin->program;
    machine_observe(&builtin->machine, &functions->observer);
    return true;
}

void functions_free(struct functions *functions)
{
    sources_free(&functions->sources);
    while (functions->count > 0) {
        free(functions->costs[--functions->count].name);
    }
    free(functions->costs);
}

void functions_end_frame(struct functions *functions, bool is_worst)
{
    if (functions->count == 0) {
        return;
    }
    /* The meter gives the next frame those interrupts that came after this one's span. */
    const uint64_t late = functions->costs[INTERRUPTS].own_in_frame - functions->interrupts_in_span;
    functions->costs[INTERRUPTS].own_in_frame -= late;
    functions->awaits_storage = true;
    for (size_t at = 0; at < functions->count; ++at) {
        struct function_cost *const cost = &functions->costs[at];
        cost->own += cost->own_in_frame;
        cost->own_in_worst_frame = is_worst ? cost->own_in_frame : cost->own_in_worst_frame;
        cost->own_in_frame = 0;
    }
    functions->costs[INTERRUPTS].own_in_frame = late;
    functions->interrupts_in_span = 0;
}

static int by_cost(const void *one, const void *other)
{
    const struct function_cost *const a = one;
    const struct function_cost *const b = other;
    return a->own != b->own ? (a->own < b->own) - (a->own > b->own) : strcmp(a->name, b->name);
}

void functions_finish(struct functions *functions)
{
    struct function_cost *const costs = functions->costs;
    if (costs == NULL) {
        return;
    }
    costs[NOBODY].own = 0;
    while (functions->labels != NULL && functions->call_count > 0) {
        leave_call(functions);
    }
    costs[OUTERMOST].with_callees = functions->counted[0];
    costs[ROMS].with_callees = costs[ROMS].own; /* and not the whole program, which BASIC calls */
    costs[INTERRUPTS].with_callees = costs[INTERRUPTS].own;
    qsort(costs, functions->count, sizeof *costs, by_cost);
    while (functions->count > 0 && costs[functions->count - 1].own == 0) {
        free(costs[--functions->count].name);
    }
}
