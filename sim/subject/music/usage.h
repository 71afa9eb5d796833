/* What a tune needs of a C64, found by running it, since its file does not say. */
#ifndef SIM_SUBJECT_MUSIC_USAGE_H
#define SIM_SUBJECT_MUSIC_USAGE_H

#include "formats/psid.h"

#define TUNE_TRIAL_SECONDS 600 /* of each song */
#define TUNE_MAX_LOW 255

/* What the C64's copy of the player has in place of an instruction that writes a chip. */
enum tune_patch {
    PATCH_NONE,
    PATCH_SID,   /* a call of a routine that can keep the write from a lent voice */
    PATCH_TIMER, /* the same store, to a variable */
    PATCH_REMOVE
};

struct tune_usage {
    uint32_t first; /* the image, and what the player uses around it */
    uint32_t end;
    uint16_t low[TUNE_MAX_LOW]; /* the addresses below TUNE_LOW_SIZE that it uses, in order */
    size_t low_count;
    uint16_t register_count; /* from $D400 to the last address that it writes in that page */
    uint32_t worst_cycles;   /* of a call of play, before any patch */
    bool lends_voices;       /* every write to the SID is patched */
    uint8_t memory[C64_MEMORY_SIZE];  /* at power on */
    uint8_t patches[C64_MEMORY_SIZE]; /* enum tune_patch, where the instruction begins */
};

/* Plays each song for so many seconds. The message follows the file's name. */
bool tune_usage_find(struct tune_usage *usage, const struct psid *psid, uint32_t seconds,
                     struct error *error);

#endif
