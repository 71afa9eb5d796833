/* What the window remembers from one run to the next, in a JSON file. docs/play.md has the form. */
#ifndef SIM_APP_WINDOW_SETTINGS_H
#define SIM_APP_WINDOW_SETTINGS_H

#include "app/window/bindings.h"
#include "app/window/window.h"

#define FULL_VOLUME 100

struct settings {
    struct binding bindings[ACTION_COUNT];
    int volume;
    bool fills;           /* the picture is as large as fits, and not at a whole scale */
    struct size sizes[2]; /* of the window with one machine, and with two; 0 if not yet chosen */
};

void settings_reset(struct settings *settings);

/* A file that is not there gives the defaults. So does a damaged one, which is an error too. */
bool settings_read(struct settings *settings, const char *path, struct error *error);

/* Writes what is not the default. The caller frees it. */
char *settings_text(const struct settings *settings);

#endif
