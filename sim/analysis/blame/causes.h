/* Which of a frame's differences led to which, by the order of the 6502's reads and writes. */
#ifndef SIM_ANALYSIS_BLAME_CAUSES_H
#define SIM_ANALYSIS_BLAME_CAUSES_H

#include "analysis/compare/difference.h"
#include "hardware/cpu/cpu.h"

/* A set of differences has a bit for each. Start it zeroed, at the frame's beginning. */
struct causes {
    uint16_t written;
    uint16_t read; /* after they were written */
    uint16_t held; /* just stored, so that cc65 may use the registers and not read it back */
    uint32_t write_count;
    uint16_t inputs[DIFFERENCES_KEPT];      /* `read` and `held` at each one's writes */
    uint32_t last_writes[DIFFERENCES_KEPT]; /* `write_count` then; 0 if there was none */
};

/* Before an instruction. `watched` gives the set that each address belongs to. */
void causes_note_read(struct causes *causes, const struct cpu_state *cpu, const uint16_t *watched);
void causes_note_write(struct causes *causes, uint16_t set);

/* Fills `order` with 0 to count - 1, so that a cause comes before its effects. */
void causes_sort(const struct causes *causes, size_t count, size_t *order);

#endif
