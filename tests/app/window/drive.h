/* Driving a player with no window, through the real runner. */
#ifndef TESTS_APP_WINDOW_DRIVE_H
#define TESTS_APP_WINDOW_DRIVE_H

#include "app/window/canvas.h"
#include "app/window/player.h"
#include "support/support.h"

#define TRAP BUILD_FOLDER "/tests/games/trap" MODULE_EXTENSION

extern struct player player;

/* The words of a command line, with NULL after them. Saves go to the folder "saves". */
void start_with(const char *const *words);

/* `data` and `script` may be NULL. */
void start(const char *game, const char *data, const char *script, uint64_t pause_at);

/* Runs the loop once, and takes in what it brought. */
void run_loop(void);
void settle(void);

/* Each tick is seen before the next. */
void hold(struct held held, uint64_t ticks);
void push(uint8_t joy, uint64_t frames);

/* As the inspector would show it. */
int64_t value_on(size_t side, const char *field);

static inline int64_t value_of(const char *field)
{
    return value_on(0, field);
}

/* Its words in the order in which they were drawn. It lasts until the next call. */
const char *text_of(const struct canvas *canvas);

/* Writes the recording to recording.txt, and closes the player. Returns the text. */
const char *finish(void);

/* The same, and checks that `twin64 run` draws from it the picture that was last shown. */
const char *finish_and_check(const char *game_and_options);

#endif
