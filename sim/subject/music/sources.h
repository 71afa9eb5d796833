/* Turns a .sid file into what a game's two builds need. */
#ifndef SIM_SUBJECT_MUSIC_SOURCES_H
#define SIM_SUBJECT_MUSIC_SOURCES_H

#include "base/memory.h"

struct music_request {
    const char *path;
    const char *stem;     /* it writes STEM.c and, for the C64, STEM.s and ld65's STEM.options */
    const char *config;   /* the linker configuration's path; NULL without cc65 */
    char *const *choices; /* as memory_map_plan takes them */
    size_t choice_count;
};

/* Appends a line about the tune to `summary`. */
bool music_write_sources(const struct music_request *request, struct buffer *summary,
                         struct error *error);

#endif
