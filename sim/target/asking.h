/* What a foreign program wants by way of input, as its target has seen. It paces that input. */
#ifndef SIM_TARGET_ASKING_H
#define SIM_TARGET_ASKING_H

#include <stdbool.h>
#include <stdint.h>

#define KNOWN_KEYS_MAX 48

enum ending {
    ENDING_NONE,
    ENDING_BASIC,   /* it has returned there */
    ENDING_STOPPED, /* in a jump to itself */
    ENDING_SILENT   /* it still runs, and no longer asks for input */
};

/* Keys that the program has compared a typed one with, the latest last. */
struct known_keys {
    uint8_t keys[KNOWN_KEYS_MAX];
    uint8_t count;
};

struct asking {
    bool is_by_input; /* its frames end where it asks */
    bool reads_keys;  /* in the last frame, or where it now stands */
    bool reads_joystick;
    bool wants_key; /* it reads keys, and has taken all that it was given */
    enum ending ending;
    const struct known_keys *known; /* or NULL */
};

#endif
