/* The moves that a search may make in a game: GAME_MOVES, with each word in turn for $1 and $2. */
#ifndef SIM_ANALYSIS_SOLVE_MOVES_H
#define SIM_ANALYSIS_SOLVE_MOVES_H

#include "formats/trace/script.h"
#include "subject/game.h"

#define MAX_MOVES 1000000
#define MOVE_MAX_FRAMES 100000

struct moves {
    struct script *scripts;
    size_t count;
    size_t capacity;
    bool has_typing; /* then the game decides how many frames a move takes */
};

/*
 * A game that lists none gets a frame of each thing that its joysticks can do, or with a prompt,
 * fire and each line of up to two words; and each of its control keys. Free them either way.
 */
bool moves_list(struct moves *moves, const struct game *game, struct error *error);
void moves_free(struct moves *moves);

#endif
