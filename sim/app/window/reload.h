/*
 * Live reload. When the game's files change, a second runner opens them and replays the timeline,
 * while the game stands still. It takes the first one's place only if it comes as far.
 *
 * When an art file is saved, the window runs the build, whose module is then reloaded as any other
 * is. twin64_add_game leaves NAME.art beside the module for that. Its lines are CMake, the build
 * folder, the target, and then the files. A game with none, such as an installed one, is not built.
 */
#ifndef SIM_APP_WINDOW_RELOAD_H
#define SIM_APP_WINDOW_RELOAD_H

#include "app/window/watch.h"
#include "base/process.h"

struct player;

struct reload {
    struct watch game_files;
    uint64_t grace_ends; /* by uv_hrtime: the candidate is not refused before then */
    struct watch art_files;
    struct buffer art_list;     /* the text of NAME.art */
    const char *build_words[6]; /* which point into it */
    char *log_path;
    struct process build;
};

/* Parts of player_open, player_update and player_close. */
void reload_open(struct player *player);
void reload_update(struct player *player);
void reload_close(struct player *player);

#endif
