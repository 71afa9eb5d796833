/*
 * Live reload. When the game's files change, a second runner opens them and replays the timeline,
 * while the game stands still. It takes the first one's place only if it comes as far.
 */
#ifndef SIM_APP_WINDOW_RELOAD_H
#define SIM_APP_WINDOW_RELOAD_H

#include "app/window/player.h"

/* Part of player_update. */
void reload_update(struct player *player);

#endif
