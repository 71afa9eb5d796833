/* A private copy of a built game, which the next build cannot change. */
#ifndef SIM_APP_WINDOW_GAME_COPY_H
#define SIM_APP_WINDOW_GAME_COPY_H

#include "subject/game.h"

/* The module and the files that lie beside it, with the game's present data as its default. */
bool game_copy_files(const struct game *game, const char *folder, struct error *error);

#endif
