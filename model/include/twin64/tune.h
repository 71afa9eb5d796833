/* What lies between music.h and a tune's own player. Games do not include this. */
#ifndef TWIN64_TUNE_H
#define TWIN64_TUNE_H

#include <stdint.h>

/* The build writes this. Times are in cycles of the model that the tune was made for. */
struct tune {
    uint16_t scan_time[2];     /* of the machine that it plays on, by is_ntsc */
    uint16_t scan_period;      /* less one, as a CIA's timer has it */
    uint16_t default_timer;    /* the KERNAL's 60 Hz */
    const uint8_t *uses_timer; /* for each song */
    uint8_t last_song;
    uint8_t lends_voices; /* whether all of its writes to the SID obey tune_blocked */
};

extern const struct tune music_tune;

/* The port calls this after each game_draw. */
void music_frame(void);

/* Each port has its own of these: tune.inc on a C64, and sim/sdk/module/tune.c on the PC. */

void tune_init(uint8_t song);
void tune_play(void);
extern uint8_t tune_registers[]; /* what the player last wrote to each of the SID's registers */
extern uint8_t tune_blocked[];   /* not zero where such a write is kept from the SID */
extern uint16_t tune_timer;      /* what it last wrote to CIA 1's timer A */

#ifndef __CC65__
#define TUNE_LOW_SIZE 0x0400

/* All of the player's memory is in the module, so that a copy of its statics holds the music. */
struct tune_program {
    uint8_t *low; /* TUNE_LOW_SIZE bytes from address 0 */
    uint8_t *image;
    uint16_t first;
    uint16_t size;
    uint16_t init;
    uint16_t play;
};

extern const struct tune_program tune_program;

/* The player cannot change `game`, so it is not run if nobody will read the SID. */
extern uint8_t tune_is_heard;
#endif

#endif
