#include "hardware/cpu/emit.h"

#include "hardware/cpu/handler.h"

#if CPU_CAN_TRANSLATE

#include <string.h>
#include <sys/mman.h>

#include "hardware/cpu/instruction.h"
#include "stencil_table.h"

enum {
    CYCLES_PER_CHECK = 24,  /* of the deadline */
    PART_SIZE = 0x100000,   /* of the memory for each part of the stencils */
    PART_RESERVE = 0x10000, /* more than a block takes */
    BLOCK_ALIGNMENT = 16
};

static const struct stencil *const stencils[256][VARIANT_COUNT] = {
#define ALIAS(code, operation, mode)                                                 \
    [code] = {&stencil_live_##operation##_##mode, &stencil_bus_##operation##_##mode, \
              &stencil_fixed_##operation##_##mode, &stencil_quiet_##operation##_##mode},
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

/* A jump to a fixed target, with its places as offsets in `code`. It is kept among the cold parts.
 */
struct link {
    uint32_t next; /* with the same target, or 0 */
    uint32_t place;
    uint32_t origin; /* from which its distance counts */
    uint32_t unlinked;
};

/* A system may refuse memory that can be both written and run. */
bool cpu_translate(struct cpu *cpu)
{
    struct cpu_translation *const translation = &cpu->translation;
    if (STENCILS_ARE_WHOLE && translation->code == NULL) {
        void *const code =
            mmap(NULL, (size_t)PART_COUNT * PART_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC,
                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        translation->code = code != MAP_FAILED ? code : NULL;
        translation->exits = &cpu_exits;
    }
    return translation->code != NULL;
}

void cpu_close(struct cpu *cpu)
{
    if (cpu->translation.code != NULL) {
        munmap(cpu->translation.code, (size_t)PART_COUNT * PART_SIZE);
        cpu->translation.code = NULL;
    }
}

bool emit_has_room(const struct cpu_translation *translation)
{
    return translation->used[PART_HOT] + PART_RESERVE <= PART_SIZE &&
           translation->used[PART_COLD] + PART_RESERVE <= PART_SIZE;
}

static uint8_t *end_of(const struct cpu_translation *translation, size_t part)
{
    return translation->code + part * PART_SIZE + translation->used[part];
}

static void put_patch(uint8_t *place, uintptr_t value)
{
    const uint32_t low = (uint32_t)value;
    memcpy(place, &low, sizeof low);
}

static void point_link(const struct cpu_translation *translation, const struct link *link,
                       size_t target)
{
    const uintptr_t block = (uintptr_t)translation->blocks[target] - (uintptr_t)translation->code;
    put_patch(translation->code + link->place,
              (block < PART_SIZE ? block : link->unlinked) - link->origin);
}

void emit_set_block(struct cpu_translation *translation, size_t pc, void *handler)
{
    translation->blocks[pc] = handler;
    struct link link = {.next = translation->links[pc]};
    while (link.next != 0) {
        memcpy(&link, translation->code + link.next, sizeof link);
        point_link(translation, &link, pc);
    }
}

/* The stencil's hot part goes to `home`. Returns where that begins. */
static uint8_t *copy_stencil(struct cpu_translation *translation, const struct stencil *stencil,
                             enum stencil_part home, uintptr_t holes[HOLE_COUNT])
{
    uint8_t *parts[PART_COUNT];
    for (size_t part = 0; part < PART_COUNT; ++part) {
        const size_t area = part == PART_HOT ? home : PART_COLD;
        parts[part] = end_of(translation, area);
        memcpy(parts[part], stencil->bytes[part], stencil->sizes[part]);
        translation->used[area] += stencil->sizes[part];
    }
    holes[HOLE_hot] = (uintptr_t)parts[PART_HOT];
    holes[HOLE_cold] = (uintptr_t)parts[PART_COLD];
    holes[HOLE_next] = holes[HOLE_hot] + stencil->sizes[PART_HOT];
    for (size_t at = 0; at < stencil->patch_count; ++at) {
        const struct patch patch = stencil->patches[at];
        uint8_t *const place = parts[patch.part] + patch.offset;
        put_patch(place, holes[patch.hole] + (uint32_t)patch.addend -
                             (patch.is_relative ? (uintptr_t)place : 0));
    }
    return parts[PART_HOT];
}

static void add_link(struct cpu_translation *translation, const uint8_t *place, int32_t addend,
                     uintptr_t holes[HOLE_COUNT])
{
    const size_t target = holes[HOLE_fixed];
    const uint32_t offset = (uint32_t)(place - translation->code);
    const uint8_t *const unlinked = copy_stencil(translation, &stencil_unlinked, PART_COLD, holes);
    const struct link link = {translation->links[target], offset, offset - (uint32_t)addend,
                              (uint32_t)(unlinked - translation->code)};
    translation->links[target] = (uint32_t)(end_of(translation, PART_COLD) - translation->code);
    memcpy(end_of(translation, PART_COLD), &link, sizeof link);
    translation->used[PART_COLD] += sizeof link;
    point_link(translation, &link, target);
}

/* `before` and `after` are as in enum hole. */
static void append(struct cpu_translation *translation, const struct stencil *stencil,
                   const struct planned *planned, size_t before, size_t after)
{
    uintptr_t holes[HOLE_COUNT] = {[HOLE_exit] = (uintptr_t)end_of(translation, PART_COLD),
                                   [HOLE_pc] = planned->pc,
                                   [HOLE_low] = planned->operand % 256U,
                                   [HOLE_before] = before,
                                   [HOLE_after] = after};
    if (stencil->may_exit) {
        holes[HOLE_fixed] = stencil == &stencil_check ? EXIT_INTERPRET : planned->opcode;
        copy_stencil(translation, &stencil_exit_to_interpreter, PART_COLD, holes);
    }
    holes[HOLE_fixed] = planned->operand;
    const uint8_t *const code = copy_stencil(translation, stencil, PART_HOT, holes);
    for (size_t at = 0; at < stencil->patch_count; ++at) {
        if (stencil->patches[at].hole == HOLE_link) {
            add_link(translation, code + stencil->patches[at].offset, stencil->patches[at].addend,
                     holes);
        }
    }
}

static void place_checks(struct block_plan *plan)
{
    struct planned *checked = plan->instructions;
    for (struct planned *each = checked; each < plan->instructions + plan->count; ++each) {
        const struct instruction *const instruction = instruction_of(each->opcode);
        checked = checked->checked_cycles < CYCLES_PER_CHECK ? checked : each;
        checked->checked_cycles +=
            (uint8_t)(instruction->cycles +
                      MOST_EXTRA_CYCLES(instruction->mode, instruction->access));
    }
}

/* N and Z can be seen wherever the block can be left. */
static void drop_unseen_results(struct block_plan *plan)
{
    bool is_seen = true;
    for (size_t at = plan->count; at-- > 0;) {
        struct planned *const planned = &plan->instructions[at];
        const struct instruction *const instruction = instruction_of(planned->opcode);
        if (!is_seen && planned->variant == VARIANT_fixed && instruction->mode != MODE_REL) {
            planned->variant = VARIANT_quiet;
        }
        const bool keeps_result =
            strstr("sta stx sty sax txs clc sec cld cli sei clv nop jmp jsr rts pha php",
                   instruction->name);
        is_seen = (is_seen && keeps_result) || instruction->mode == MODE_REL ||
                  stencils[planned->opcode][planned->variant]->may_exit ||
                  planned->checked_cycles != 0;
    }
}

void *emit_block(struct cpu_translation *translation, struct block_plan *plan)
{
    place_checks(plan);
    drop_unseen_results(plan);
    translation->used[PART_HOT] += -translation->used[PART_HOT] % BLOCK_ALIGNMENT;
    uint8_t *const block = end_of(translation, PART_HOT);
    size_t before = 0;
    for (size_t at = 0; at < plan->count; ++at) {
        const struct planned *const planned = &plan->instructions[at];
        const size_t after = before + instruction_of(planned->opcode)->cycles;
        if (planned->checked_cycles != 0) {
            append(translation, &stencil_check, planned, before, before + planned->checked_cycles);
        }
        append(translation, stencils[planned->opcode][planned->variant], planned, before,
               after + planned->crosses_page);
        before = after;
    }
    if (!opcode_jumps(plan->instructions[plan->count - 1].opcode)) {
        const struct planned next = {.pc = (uint16_t)plan->end, .operand = (uint16_t)plan->end};
        append(translation, &stencil_go_on, &next, before, before);
    }
    return block;
}

#else

bool cpu_translate(struct cpu *cpu)
{
    (void)cpu;
    return false;
}

void cpu_close(struct cpu *cpu)
{
    (void)cpu;
}

void emit_set_block(struct cpu_translation *translation, size_t pc, void *handler)
{
    translation->blocks[pc] = handler;
}

bool emit_has_room(const struct cpu_translation *translation)
{
    (void)translation;
    return false;
}

void *emit_block(struct cpu_translation *translation, struct block_plan *plan)
{
    (void)translation;
    (void)plan;
    return NULL;
}

#endif
