#include "hardware/cpu/translate.h"

#include "hardware/cpu/decode.h"
#include "hardware/cpu/emit.h"
#include "hardware/cpu/handler.h"
#include "hardware/cpu/instruction.h"

enum {
    FEW_CONFLICTS = 8 /* after which a new guard makes its whole page suspect */
};

enum mark {
    MARK_REWRITES = 0x03,   /* counts how often the program has written to translated code here */
    MARK_TRANSLATED = 0x04, /* some block was made from this byte */
    MARK_OPERAND = 0x08,    /* with its value built in */
    MARK_READ = 0x10,       /* a block reads it, or writes it, without a look at its guards */
    MARK_WRITTEN = 0x20,
    MARK_GUARDED = 0x40, /* and has had to be dropped for that */
    MARK_TARGET = 0x80   /* a block may have a link to it */
};

/* It goes by the marks, so that the pages of the larger arrays that were never used stay so. */
static void drop_all_blocks(struct cpu_translation *translation)
{
    for (size_t address = 0; address < CPU_MEMORY_SIZE; ++address) {
        const uint8_t marks = translation->marks[address];
        if (marks & (MARK_TRANSLATED | MARK_TARGET)) {
            translation->blocks[address] = NULL;
            translation->links[address] = 0;
            translation->jumps[address] = 0;
        }
        if (marks != 0) {
            translation->marks[address] = marks & (MARK_REWRITES | MARK_OPERAND | MARK_GUARDED);
        }
    }
    translation->used[PART_HOT] = translation->used[PART_COLD] = 0;
}

void cpu_count_branches(struct cpu *cpu)
{
    if (!cpu->translation.counts_branches) {
        cpu->translation.counts_branches = true;
        drop_all_blocks(&cpu->translation);
    }
}

void translate_forget(struct cpu *cpu, uint16_t address)
{
    struct cpu_translation *const translation = &cpu->translation;
    const uint8_t marks = translation->marks[address];
    translation->marks[address] &= (uint8_t) ~(MARK_TRANSLATED | MARK_OPERAND);
    for (size_t back = 0; marks & MARK_TRANSLATED && back < MAX_BLOCK_SIZE && back <= address;
         ++back) {
        if (translation->blocks[address - back] != NULL) {
            emit_set_block(translation, address - back, NULL);
            translation->jumps[address - back] = 0;
        }
    }
}

/* An operand loses its guard even if it keeps its value, so that the next write is a fast one. */
void translate_note_write(struct cpu *cpu, uint16_t address, uint8_t value)
{
    uint8_t *const marks = &cpu->translation.marks[address];
    if (*marks & MARK_OPERAND ||
        (*marks & MARK_TRANSLATED && cpu->state.memory[address] != value)) {
        *marks = (uint8_t)(*marks + ((*marks & MARK_REWRITES) != MARK_REWRITES));
        cpu_forget(cpu, address);
    }
}

static uint8_t marks_against(uint8_t guards)
{
    return (uint8_t)((guards & GUARDS_ON_READ ? MARK_READ : 0) |
                     (guards & GUARDS_ON_WRITE ? MARK_WRITTEN : 0));
}

/* Nothing records which blocks use an address, so all of them go. */
void translate_note_guards(struct cpu *cpu, size_t first, size_t size, uint8_t guards)
{
    uint8_t *const marks = cpu->translation.marks;
    if (cpu->translation.used[PART_HOT] == 0) {
        return;
    }
    uint8_t any = 0;
    for (size_t address = first; address < first + size; ++address) {
        any |= marks[address];
    }
    if (!(any & marks_against(guards))) {
        return;
    }
    drop_all_blocks(&cpu->translation);
    const size_t unit = ++cpu->translation.conflicts > FEW_CONFLICTS ? 256 : 1;
    for (size_t address = first / unit * unit; address / unit * unit < first + size; ++address) {
        marks[address] |= MARK_GUARDED;
    }
}

/* Whether the byte may get GUARD_DECODED, having been rewritten fewer times than this. */
static bool is_steady(const struct cpu *cpu, size_t address, uint8_t rewrites)
{
    const uint8_t marks = cpu->translation.marks[address];
    return !(marks & MARK_WRITTEN) && (marks & MARK_REWRITES) < rewrites;
}

/* Coverage is left to the interpreter, as is decimal mode. */
static bool can_translate(const struct cpu *cpu, size_t pc)
{
    if (!cpu_is_plain(&cpu->state, pc)) {
        return false;
    }
    const uint8_t opcode = cpu->state.memory[pc];
    const size_t last = cpu_last_byte(&cpu->state, pc);
    return cpu->coverage.reached[pc] && is_steady(cpu, pc, MARK_REWRITES) &&
           (last / 256 == pc / 256 ||
            (is_steady(cpu, last, 1) && last / 256 != CPU_STACK_PAGE / 256)) &&
           opcode != OP_sed_IMPLIED && !cpu_is_poll(&cpu->state, pc);
}

static void rely_on(struct cpu *cpu, size_t address, uint8_t marks)
{
    cpu->state.guards[address] |= GUARD_DECODED;
    cpu->translation.marks[address] |= MARK_TRANSLATED | marks;
}

static uint8_t guards_on(enum access access)
{
    return (uint8_t)((access & ACCESS_READ ? GUARDS_ON_READ : 0) |
                     (access & ACCESS_WRITE ? GUARDS_ON_WRITE : 0));
}

static bool uses_fixed_address(const struct instruction *instruction)
{
    return (instruction->mode == MODE_ZP || instruction->mode == MODE_ABS) &&
           instruction->access & ACCESS_MODIFY;
}

/* A fixed stencil does not wrap an address. */
static bool can_fix(const struct cpu *cpu, const struct planned *planned)
{
    const struct instruction *const instruction = instruction_of(planned->opcode);
    const size_t size = mode_size(instruction->mode);
    const size_t operand = planned->operand;
    for (size_t at = 1; at < size; ++at) {
        if (!is_steady(cpu, planned->pc + at, 1)) {
            return false;
        }
    }
    if (uses_fixed_address(instruction)) {
        return !(cpu->state.guards[operand] & guards_on(instruction->access)) &&
               !(cpu->translation.marks[operand] & MARK_GUARDED) && operand - planned->pc >= size;
    }
    return instruction->mode == MODE_ABSX || instruction->mode == MODE_ABSY  ? operand <= 0xFF00
           : instruction->mode == MODE_INDY || instruction->mode == MODE_IND ? operand % 256 != 255
                                                                             : true;
}

static void fix(struct cpu *cpu, struct planned *planned)
{
    const struct instruction *const instruction = instruction_of(planned->opcode);
    const size_t next = (size_t)planned->pc + mode_size(instruction->mode);
    planned->variant = VARIANT_fixed;
    for (size_t address = planned->pc + 1U; address < next; ++address) {
        rely_on(cpu, address, MARK_OPERAND);
    }
    if (instruction->mode == MODE_REL) {
        planned->operand = (uint16_t)(next + (size_t)(int8_t)planned->operand);
        planned->variant = cpu->translation.counts_branches ? VARIANT_fixed : VARIANT_quiet;
        planned->crosses_page = planned->operand / 256U != next / 256;
    }
    if (uses_fixed_address(instruction)) {
        cpu->translation.marks[planned->operand] |= marks_against(guards_on(instruction->access));
    } else if (instruction->mode == MODE_REL || instruction->mode == MODE_ABS) {
        cpu->translation.marks[planned->operand] |= MARK_TARGET;
    }
}

/* Returns whether the block may go on, which is of no use after a jump or an access to a chip. */
static bool plan_instruction(struct cpu *cpu, struct block_plan *plan)
{
    const size_t pc = plan->end;
    const uint8_t *const code = cpu->state.memory + pc;
    const struct instruction *const instruction = instruction_of(code[0]);
    const uint16_t operand =
        instruction->mode >= MODE_ABS ? (uint16_t)(code[1] + 256 * code[2]) : code[1];
    struct planned *const planned = &plan->instructions[plan->count++];
    *planned = (struct planned){(uint16_t)pc, operand, code[0], .variant = VARIANT_live};
    rely_on(cpu, pc, 0);
    const size_t last = cpu_last_byte(&cpu->state, pc);
    if (last / 256 != pc / 256) {
        rely_on(cpu, last, 0); /* the owner may put other memory in the next page alone */
    }
    const uint8_t bus = guards_on(instruction->access) & (GUARD_BUS_READ | GUARD_BUS_WRITE);
    if ((instruction->mode == MODE_ZP || instruction->mode >= MODE_ABS) &&
        cpu->state.guards[operand] & bus) {
        planned->variant = VARIANT_bus;
    } else if (can_fix(cpu, planned)) {
        fix(cpu, planned);
    }
    plan->end += mode_size(instruction->mode);
    return !opcode_jumps(code[0]) && planned->variant != VARIANT_bus;
}

void translate_block(struct cpu *cpu)
{
    struct cpu_translation *const translation = &cpu->translation;
    const size_t first = cpu->state.pc;
    if (!emit_has_room(translation)) {
        drop_all_blocks(translation);
    }
    if (cpu->handlers[first] == HANDLER_DECODE) {
        cpu_decode(cpu);
    }
    if (!can_translate(cpu, first)) {
        translation->blocks[first] = (void *)cpu_exits.handlers[EXIT_INTERPRET];
        translation->marks[first] |= MARK_TRANSLATED;
        return;
    }
    const size_t cut = (first + SHORTEST_CUT + BLOCK_GRID - 1) / BLOCK_GRID * BLOCK_GRID;
    struct block_plan plan = {.end = first};
    while (plan_instruction(cpu, &plan) && plan.end < cut && can_translate(cpu, plan.end)) {
    }
    translation->marks[plan.end] |= MARK_TARGET;
    emit_set_block(translation, first, emit_block(translation, &plan));
}
