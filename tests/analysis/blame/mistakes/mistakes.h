/* A game that makes, on its third frame, the mistake that its data names. */
#ifndef MISTAKES_H
#define MISTAKES_H

#define GAME_SUMMARY "mistakes for blame to find"
#define GAME_STATE        \
    FIELD(uint8_t, frame) \
    FIELD(int32_t, value) \
    ARRAY(uint8_t, bytes, 8)
#define GAME_DATA ARRAY(uint8_t, name, 32)

#include <twin64/state.h>

#ifdef __CC65__
#define ON_6502 1
#else
#define ON_6502 0
#endif

/* Each list ends with a NULL name. The line to be blamed has the name in a comment. */
struct mistake {
    const char *name;
    void (*make)(void);
};

extern const struct mistake traps[];
extern const struct mistake faults[];
extern const struct mistake innocents[];
extern const struct mistake callers[];

uint8_t count_calls(void);

#endif
