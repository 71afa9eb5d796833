/*
 * The line that ran, where cc65 has merged the ends of two branches. It keeps one copy of the code,
 * which the debug file gives to one branch, and the other branch jumps into that.
 */
#ifndef SIM_ANALYSIS_BLAME_MERGED_CODE_H
#define SIM_ANALYSIS_BLAME_MERGED_CODE_H

#include "subject/sources.h"

/* How one call of a function came to its current instruction. Start it zeroed. */
struct code_path {
    uint16_t pc;
    uint16_t landing;   /* of the last jump from another line; or 0 */
    uint32_t from_line; /* that ran before that jump */
    uint32_t last_line; /* of the last instruction that was no jump */
    uint32_t fell_from; /* the line that ran straight on into this one; or 0 */
    bool is_shared;     /* it landed within a line's code, and is still in that line */
};

/* Before each of the function's instructions. */
void code_path_follow(struct code_path *path, const struct sources *sources, const uint8_t *memory,
                      uint16_t pc);

/* The line for which the current instruction runs. It may read the source. */
uint32_t code_path_line(const struct code_path *path, const struct sources *sources);

#endif
