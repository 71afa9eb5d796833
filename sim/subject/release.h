/* What the build leaves for a C64: the PRG with its data, the packed PRG, and a disk with that. */
#ifndef SIM_SUBJECT_RELEASE_H
#define SIM_SUBJECT_RELEASE_H

#include "subject/game.h"

/* `linked` is ld65's output. Appends the sizes, and how much memory is free, to `summary`. */
bool release_write(const struct game *game, const char *linked, const char *unpacker,
                   struct buffer *summary, struct error *error);

#endif
