/*
 * A stencil is the machine code that the C compiler has made of one function of stencils.c, with
 * holes for what is known only when it is used. twin64-stencils prints them as these structs.
 */
#ifndef SIM_HARDWARE_CPU_STENCIL_H
#define SIM_HARDWARE_CPU_STENCIL_H

#include <stdbool.h>
#include <stdint.h>

/* The compiler sets rare paths apart, and so they stay out of the PC's caches. */
enum stencil_part {
    PART_HOT,
    PART_COLD,
    PART_COUNT
};

enum variant {
    VARIANT_live, /* reads its operand from memory and tests every guard, as the interpreter does */
    VARIANT_bus,  /* as live, but it makes an access through the bus itself */
    VARIANT_fixed, /* core.h's is_fixed */
    VARIANT_quiet, /* and its is_quiet */
    VARIANT_COUNT
};

enum hole {
    HOLE_hot, /* these two are where this copy of each part begins */
    HOLE_cold,
    HOLE_next, /* where the next stencil begins */
    HOLE_exit, /* where it goes if it cannot run */
    HOLE_link, /* where a jump to a fixed target goes, which is patched again as blocks come and go
                */
    HOLE_pc,
    HOLE_fixed, /* these two as in struct core */
    HOLE_low,
    HOLE_before, /* the cycles from the block's start to this instruction's */
    HOLE_after,  /* and to its end, or to the latest end of those that a check is for */
    HOLE_COUNT
};

/* Four bytes, which get a hole's value and the addend, less their own address if relative. */
struct patch {
    uint8_t part;
    uint8_t hole;
    bool is_relative;
    uint16_t offset;
    int32_t addend;
};

struct stencil {
    const char *bytes[PART_COUNT];
    uint16_t sizes[PART_COUNT];
    bool may_exit;
    uint16_t patch_count;
    const struct patch *patches;
};

#endif
