/* A tune in the PSID format, versions 1 to 4: a 6502 program with two entry points. */
#ifndef SIM_FORMATS_PSID_H
#define SIM_FORMATS_PSID_H

#include <stddef.h>

#include "base/error.h"
#include "base/model.h"

#define PSID_MAX_SONGS 256
#define PSID_MAX_FILE_SIZE (0x7C + 2 + C64_MEMORY_SIZE)

struct psid {
    const uint8_t *image; /* within the file's bytes */
    size_t size;
    uint16_t load;
    uint16_t init; /* takes a song's number, from 0, in A */
    uint16_t play;
    uint16_t song_count;
    enum model model; /* PAL, unless it is for NTSC alone */
    /* A song is played at each underflow of CIA 1's timer A, or else once a scan. */
    bool uses_timer[PSID_MAX_SONGS];
};

/* Refuses what a game cannot call. The message follows the file's name: "is an RSID tune". */
bool psid_parse(struct psid *psid, const uint8_t *bytes, size_t size, struct error *error);

#endif
