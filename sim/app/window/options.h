/* What the window is asked to play. */
#ifndef SIM_APP_WINDOW_OPTIONS_H
#define SIM_APP_WINDOW_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/process.h"

#define PLAY_PROGRAM "twin64-play" PROGRAM_EXTENSION
#define PLAY_MAX_FRAMES 20000000 /* of input to replay: more than four days */
#define NO_FRAME UINT64_MAX

/* A runner's command line is `runner`, a game, and one of the lists. Each ends with NULL. */
struct play_options {
    const char *const *runner;
    const char *game;
    const char *const *start_words;  /* the machine, the data and the input */
    const char *const *reload_words; /* the machine and the data */
    const char *const *copy_words;   /* the machine alone, for a copy that has its data packed */

    const char *const *watched; /* the module, and the other files that the game is loaded from */
    const char *slot_name;      /* of the game with its data */
    uint64_t pause_at;          /* or NO_FRAME */
    uint64_t quit_at;           /* or NO_FRAME */
    FILE *log;                  /* gets each error that the window shows and plays on after */
};

/* Those that hold for every game that the window comes to play. */
struct window_options {
    const char *folder; /* the user's own, with a separator at its end; or NULL */
    const char *record; /* for the first game; or NULL */
    bool is_full_screen;
    bool fills;
    int scale; /* or 0 */
    FILE *log;
};

#endif
