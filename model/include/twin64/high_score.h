/*
 * A high score that is kept: on drive 8, or in a folder on the PC. It is the game's one saved
 * record (storage.h), and a counter of decimal.h that is as long as the score.
 *
 *   DIGITS(score, 6) DIGITS(best, 6) FIELD(uint8_t, best_stage)
 *
 *   high_score_offer(game.best, game.best_stage, game.score);    in the step that ends a game
 *   high_score_keep("MYGAME", game.best, game.best_stage);       in every step between games
 *   if (high_score_is_busy(game.best_stage)) sound_silence();    in game_draw
 *
 * high_score_keep reads the disk at power on, and again after a new best, which it then saves
 * unless the disk has a better one. That takes three steps, which count as loads (timing.h), so
 * start no game while it is busy.
 * With no drive, or a disk that cannot be written, the best lasts until the power goes off.
 */
#ifndef TWIN64_HIGH_SCORE_H
#define TWIN64_HIGH_SCORE_H

#include <twin64/decimal.h>

enum high_score_stage {
    HIGH_SCORE_UNREAD,
    HIGH_SCORE_LOADING,
    HIGH_SCORE_SAVING,
    HIGH_SCORE_KEPT
};

#define high_score_offer(best, stage, score) \
    do {                                     \
        if (decimal_is_less(best, score)) {  \
            decimal_copy(best, score);       \
            (stage) = HIGH_SCORE_UNREAD;     \
        }                                    \
    } while (0)

/* `name` is up to 12 capitals and digits, and no local variable. */
#define high_score_keep(name, best, stage) \
    ((stage) = high_score_advance(name, best, sizeof(best), stage))

/* The drive is about to be used, which on a C64 stops the game for some seconds. */
#define high_score_is_busy(stage) ((stage) != HIGH_SCORE_KEPT)

/* For the macro. Returns the next stage. */
uint8_t high_score_advance(const char *name, uint8_t *best, uint8_t digits, uint8_t stage);

#endif
