/*
 * What the window saves on a key. Pictures, scripts and clips go to the current folder as
 * NAME-FRAME.EXT, or NAME-FRAME-2.EXT and so on, and never take another file's place.
 */
#ifndef SIM_APP_WINDOW_SAVING_H
#define SIM_APP_WINDOW_SAVING_H

#include "app/window/player.h"
#include "formats/gif.h"

/* Start it zeroed. */
struct clip {
    struct gif *gif; /* NULL unless one is being made */
    char *path;
    uint64_t frame; /* the last that it has */
};

/* Each is of the frame that is shown, and returns the path, to be freed, or NULL. */
char *save_picture(struct player *player, size_t side, struct error *error);
char *save_script(struct player *player, struct error *error);

bool clip_start(struct clip *clip, struct player *player, struct error *error);

/* Adds the frames that have been shown since the last call. */
bool clip_update(struct clip *clip, struct player *player, struct error *error);

/* Returns the path, to be freed, or NULL. */
char *clip_finish(struct clip *clip, struct error *error);

/* A slot is the script that leads to a frame, in the user's own folder. */
bool slot_save(const struct player *player, const char *folder, int slot, struct error *error);
bool slot_read(const struct player *player, const char *folder, int slot, struct script *script,
               struct error *error);

#endif
