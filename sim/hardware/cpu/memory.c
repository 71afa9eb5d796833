/* Changes to memory and its guards from outside, which keep what has been decoded true. */
#include <string.h>

#include "hardware/cpu/cpu.h"
#include "hardware/cpu/translate.h"

enum {
    BLOCK = 256 /* loops over a whole block have no branch, and become vector code */
};

void cpu_forget_range(struct cpu *cpu, uint16_t first, size_t size)
{
    const uint8_t *const guards = cpu->state.guards + first;
    uint8_t any = 0;
    for (size_t at = 0; at < size; ++at) {
        any |= guards[at];
    }
    for (size_t at = 0; any & GUARD_DECODED && at < size; ++at) {
        if (guards[at] & GUARD_DECODED) {
            cpu_forget(cpu, (uint16_t)(first + at));
        }
    }
}

static void change_guards(struct cpu *cpu, uint16_t first, size_t size, uint8_t guards, uint8_t to)
{
    if (guards & GUARDS_ON_RUN) {
        cpu_forget_range(cpu, first, size);
    }
    uint8_t *const range = cpu->state.guards + first;
    for (size_t at = 0; at < size; ++at) {
        range[at] = (uint8_t)((range[at] & ~guards) | to);
    }
}

void cpu_guard(struct cpu *cpu, uint16_t first, size_t size, uint8_t guards)
{
    translate_note_guards(cpu, first, size, guards);
    change_guards(cpu, first, size, guards, guards);
}

void cpu_unguard(struct cpu *cpu, uint16_t first, size_t size, uint8_t guards)
{
    change_guards(cpu, first, size, guards, 0);
}

static uint8_t change_at(const struct cpu_state *now, const struct cpu_state *saved, size_t at)
{
    return (uint8_t)((now->memory[at] ^ saved->memory[at]) |
                     ((now->guards[at] ^ saved->guards[at]) & ~GUARD_DECODED));
}

static void restore_block(struct cpu *cpu, const struct cpu_state *restrict saved, size_t first)
{
    struct cpu_state *const now = &cpu->state;
    uint8_t change = 0;
    uint8_t guards = 0;
    uint8_t added = 0;
    for (size_t at = 0; at < BLOCK; ++at) {
        change |= change_at(now, saved, first + at);
        guards |= now->guards[first + at];
        added |= saved->guards[first + at] & (uint8_t)~now->guards[first + at];
    }
    if (change == 0) {
        return;
    }
    for (size_t at = first; guards & GUARD_DECODED && at < first + BLOCK; ++at) {
        if (now->guards[at] & GUARD_DECODED && change_at(now, saved, at) != 0) {
            cpu_forget(cpu, (uint16_t)at);
        }
    }
    for (size_t at = first; added & ~GUARD_DECODED && at < first + BLOCK; ++at) {
        const uint8_t guard = saved->guards[at] & (uint8_t) ~(now->guards[at] | GUARD_DECODED);
        if (guard != 0) {
            translate_note_guards(cpu, at, 1, guard);
        }
    }
    memcpy(now->memory + first, saved->memory + first, BLOCK);
    for (size_t at = first; at < first + BLOCK; ++at) {
        now->guards[at] =
            (uint8_t)((now->guards[at] & GUARD_DECODED) | (saved->guards[at] & ~GUARD_DECODED));
    }
}

void cpu_restore(struct cpu *cpu, const struct cpu_state *saved)
{
    for (size_t first = 0; first < CPU_MEMORY_SIZE; first += BLOCK) {
        restore_block(cpu, saved, first);
    }
    memcpy(&cpu->state, saved, offsetof(struct cpu_state, memory));
}
