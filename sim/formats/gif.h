/* An animated GIF, written picture by picture. Each stores only what has changed since the last. */
#ifndef SIM_FORMATS_GIF_H
#define SIM_FORMATS_GIF_H

#include "formats/picture.h"

struct gif;

/* "-" is standard output. */
struct gif *gif_open(const char *path, struct error *error);

/*
 * Adds a picture, or several side by side, to be shown for so long. All have the size and the
 * palette of the first. Viewers slow down what is faster than 50 a second, so some may be left out.
 */
bool gif_add(struct gif *gif, const struct picture *const *pictures, size_t count, double seconds,
             struct error *error);

/* As output_close. It may be NULL. One with no picture is not kept. */
bool gif_close(struct gif *gif, bool keep, struct error *error);

#endif
