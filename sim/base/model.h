/* The two C64s: European and American. */
#ifndef SIM_BASE_MODEL_H
#define SIM_BASE_MODEL_H

#include <stdint.h>

enum model {
    MODEL_PAL,
    MODEL_NTSC,
    MODEL_COUNT
};

struct model_timing {
    const char *name;
    uint32_t clock; /* cycles a second */
    uint16_t lines;
    uint16_t cycles_per_line;
};

static inline struct model_timing model_timing(enum model model)
{
    return model == MODEL_PAL ? (struct model_timing){"pal", 985248, 312, 63}
                              : (struct model_timing){"ntsc", 1022727, 263, 65};
}

static inline uint32_t model_frame_cycles(enum model model)
{
    return (uint32_t)model_timing(model).lines * model_timing(model).cycles_per_line;
}

#endif
