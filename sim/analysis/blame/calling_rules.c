#include "analysis/blame/calling_rules.h"

#include <stdlib.h>
#include <string.h>

#include "hardware/cpu/instruction.h"

enum {
    REGISTER_BANK_SIZE = 6,
    MAX_CALL_DEPTH = 128
};

struct routine {
    const char *name;
    uint16_t address;
    struct prototype prototype;
};

/* The machine as a routine was entered. */
struct call {
    struct routine *routine;
    uint16_t return_address;
    uint8_t s;
    uint8_t y;
    uint8_t flags;
    uint16_t c_stack;
    uint8_t bank[REGISTER_BANK_SIZE];
};

struct calling_rules {
    struct cpu *cpu;
    const struct sources *sources;
    struct breaches *breaches;
    uint16_t c_stack_pointer;
    uint16_t bank;
    uint16_t last_pc; /* in the game's assembly */
    struct call calls[MAX_CALL_DEPTH];
    size_t depth;
    size_t routine_count;
    struct routine routines[];
};

struct calling_rules *calling_rules_new(struct cpu *cpu, const struct labels *labels,
                                        const struct sources *sources, struct breaches *breaches)
{
    struct calling_rules *const rules =
        memory_new(1, sizeof *rules + labels->count * sizeof(struct routine));
    *rules = (struct calling_rules){.cpu = cpu, .sources = sources, .breaches = breaches};
    for (const struct label *label = labels->items; label < labels->items + labels->count;
         ++label) {
        if (label->name[0] == '_' && label->name[1] != '_' &&
            sources_is_games_assembly(sources, label->address)) {
            rules->routines[rules->routine_count++] =
                (struct routine){.name = label->name + 1, .address = label->address};
            cpu_guard(cpu, label->address, 1, GUARD_PAUSE);
        }
    }
    struct error ignored;
    if (rules->routine_count == 0 || !labels_find(labels, "regbank", &rules->bank, &ignored) ||
        !labels_find(labels, labels_has(labels, "c_sp") ? "c_sp" : "sp", &rules->c_stack_pointer,
                     &ignored) ||
        rules->bank > UINT8_MAX || rules->c_stack_pointer > UINT8_MAX) {
        free(rules);
        return NULL;
    }
    struct declarations declarations = {0};
    declarations_read_sources(&declarations, sources);
    for (struct routine *each = rules->routines; each < rules->routines + rules->routine_count;
         ++each) {
        each->prototype = declarations_find_function(&declarations, each->name);
    }
    declarations_free(&declarations);
    /* An operand that looks like a way out is never run, so a pause there does no harm. */
    for (uint32_t at = 0; at < CPU_MEMORY_SIZE; ++at) {
        const uint8_t opcode = cpu->state.memory[at];
        if ((opcode == OP_rts_IMPLIED || opcode == OP_jmp_ABS || opcode == OP_jmp_IND) &&
            sources_is_games_assembly(sources, (uint16_t)at)) {
            cpu_guard(cpu, (uint16_t)at, 1, GUARD_PAUSE);
        }
    }
    return rules;
}

static uint16_t c_stack_of(const struct calling_rules *rules)
{
    return (uint16_t)number_at(rules->cpu->state.memory + rules->c_stack_pointer, 2);
}

/* Assembly that calls assembly, or jumps to it, may have rules of its own. */
static void enter(struct calling_rules *rules, struct routine *routine)
{
    const struct cpu_state *const cpu = &rules->cpu->state;
    const uint8_t *const stack = cpu->memory + CPU_STACK_PAGE;
    const uint16_t jsr =
        (uint16_t)(stack[(uint8_t)(cpu->s + 1)] + 256 * stack[(uint8_t)(cpu->s + 2)] - 2);
    if (cpu->memory[jsr] != OP_jsr_ABS || sources_is_games_assembly(rules->sources, jsr) ||
        (rules->depth > 0 && rules->calls[rules->depth - 1].s == cpu->s) ||
        rules->depth == MAX_CALL_DEPTH) {
        return;
    }
    struct call *const call = &rules->calls[rules->depth++];
    *call = (struct call){routine, (uint16_t)(jsr + 3), (uint8_t)cpu->s,
                          cpu->y,  cpu_flags(cpu),      c_stack_of(rules),
                          {0}};
    memcpy(call->bank, cpu->memory + rules->bank, REGISTER_BANK_SIZE);
    if (!(cpu->guards[call->return_address] & GUARD_PAUSE)) {
        cpu_guard(rules->cpu, call->return_address, 1, GUARD_PAUSE);
    }
}

static void add_breach(struct breaches *breaches, struct breach breach, enum calling_rule rule,
                       int found, int expected)
{
    size_t old = 0;
    while (old < breaches->count &&
           (breaches->items[old].routine != breach.routine || breaches->items[old].rule != rule)) {
        ++old;
    }
    old = old == MAX_BREACHES ? 0 : old;
    if (old < breaches->count) {
        --breaches->count;
        memmove(breaches->items + old, breaches->items + old + 1,
                (breaches->count - old) * sizeof breach);
    }
    breach.rule = rule;
    breach.found = found;
    breach.expected = expected;
    breaches->items[breaches->count++] = breach;
}

static void leave(struct calling_rules *rules, const struct call *call, uint64_t frame)
{
    const struct cpu_state *const cpu = &rules->cpu->state;
    const struct prototype *const prototype = &call->routine->prototype;
    const struct breach breach = {.routine = call->routine->name,
                                  .place = &rules->sources->places[rules->last_pc],
                                  .frame = frame};
    const int pushed = prototype->pushed == PUSHED_IN_Y ? call->y : prototype->pushed;
    const int popped = (int16_t)(c_stack_of(rules) - call->c_stack);
    if (pushed != PUSHED_UNKNOWN ? popped != pushed : popped < 0) {
        add_breach(rules->breaches, breach, RULE_C_STACK, popped, pushed);
    }
    if (cpu_flags(cpu) & ~call->flags & FLAG_DECIMAL) {
        add_breach(rules->breaches, breach, RULE_DECIMAL_FLAG, 0, 0);
    }
    const int high_byte = prototype->returns_signed && cpu->a >= 0x80 ? 0xFF : 0;
    if (prototype->returns_byte && cpu->x != high_byte) {
        add_breach(rules->breaches, breach, RULE_BYTE_RESULT, cpu->x, high_byte);
    }
    for (int at = 0; at < REGISTER_BANK_SIZE; ++at) {
        if (cpu->memory[rules->bank + at] != call->bank[at]) {
            add_breach(rules->breaches, breach, RULE_REGISTER_BANK, at, 0);
            break;
        }
    }
}

void calling_rules_check(struct calling_rules *rules, uint64_t frame)
{
    const struct cpu_state *const cpu = &rules->cpu->state;
    while (rules->depth > 0 && cpu->s > rules->calls[rules->depth - 1].s) {
        const struct call *const call = &rules->calls[--rules->depth];
        if (cpu->pc == call->return_address) {
            leave(rules, call, frame);
        }
    }
    if (!sources_is_games_assembly(rules->sources, cpu->pc)) {
        return;
    }
    rules->last_pc = cpu->pc;
    for (size_t at = 0; at < rules->routine_count; ++at) {
        if (rules->routines[at].address == cpu->pc) {
            enter(rules, &rules->routines[at]);
        }
    }
}
