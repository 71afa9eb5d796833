/* The C64's address map, and its two models: European and American. */
#ifndef SIM_BASE_MODEL_H
#define SIM_BASE_MODEL_H

#include <stdint.h>

#define C64_MEMORY_SIZE 65536

enum c64_address {
    C64_VERDICT = 0x02FF,
    C64_VIC = 0xD000,
    C64_SID = 0xD400,
    C64_COLOUR = 0xD800,
    C64_CIA2_PORT_A = 0xDD00,
    C64_IO_END = 0xE000
};

enum model {
    MODEL_PAL,
    MODEL_NTSC,
    MODEL_COUNT
};

/* Those that a command tries. */
struct model_list {
    uint8_t count;
    enum model items[MODEL_COUNT];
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

/* As a sentence has it. */
static inline const char *model_title(enum model model)
{
    return model == MODEL_PAL ? "PAL" : "NTSC";
}

static inline uint32_t model_frame_cycles(enum model model)
{
    return (uint32_t)model_timing(model).lines * model_timing(model).cycles_per_line;
}

#endif
