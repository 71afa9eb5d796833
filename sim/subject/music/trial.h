/* Plays all of a tune's songs on a bare 6502, and records what the player touches. */
#ifndef SIM_SUBJECT_MUSIC_TRIAL_H
#define SIM_SUBJECT_MUSIC_TRIAL_H

#include "base/random.h"
#include "formats/psid.h"
#include "hardware/cpu/cpu.h"

#define TUNE_MODEL_FLAG 0x02A6 /* the KERNAL's: 1 on PAL */

/* By address. */
enum tune_mark {
    MARK_WRITTEN = 0x01,
    MARK_READ = 0x02,  /* outside the file's image before any write, or where it is watched */
    MARK_OWNED = 0x04, /* the caller's: holds the same at power on in every trial */
    /* What the instruction that begins here writes. */
    MARK_STORES_SID = 0x10,
    MARK_STORES_PAST_SID = 0x20, /* up to $D4FF, as a careless loop that clears the SID does */
    MARK_STORES_TIMER = 0x40,
    MARK_STORES_OTHER_CHIP = 0x80,
    MARKS_OF_STORES = 0xF0
};

struct tune_trial {
    struct cpu cpu; /* first, so that the bus can find the rest */
    uint8_t marks[CPU_MEMORY_SIZE];
    uint64_t digest;         /* of every write to the SID and the timer, and of its call */
    uint16_t register_count; /* from $D400 to the last address that it writes in that page */
    uint16_t second_sid;     /* an address past the SID that is given more than zeros, or 0 */
    uint32_t worst_cycles;   /* of a call of play */

    bool has_noise;
    struct random random;
    uint16_t timer;
    uint32_t writes; /* to the SID, in this call */
};

/* The period of a timer that a song has not set, less one. */
uint16_t tune_default_timer(enum model model);

/*
 * Start `trial` zeroed. With `earlier`, all that is not MARK_OWNED there reads as noise, and the
 * bytes of its stores to chips are watched.
 */
bool tune_trial_run(struct tune_trial *trial, const struct psid *psid,
                    const struct tune_trial *earlier, uint32_t seconds, struct error *error);

#endif
