/* What an observer keeps for follow.h. */
#ifndef SIM_HARDWARE_CPU_FOLLOWING_H
#define SIM_HARDWARE_CPU_FOLLOWING_H

#include "hardware/cpu/cpu.h"

/* Start it zeroed. It changes only how fast a run goes, so it need not be saved. */
struct following {
    uint16_t pc; /* of the last instruction, unless the next needs a step */
    bool is_working_loop[CPU_MEMORY_SIZE]; /* a short loop begins there that is none of poll.h's */
};

#endif
