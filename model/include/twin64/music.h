/*
 * The tune that twin64_add_game's MUSIC names. Call these from game_init or game_draw.
 *
 *   if (a level has begun) music_play(1);
 *
 * There is nothing to call on each frame: the port runs the tune's own player after game_draw, at
 * the tune's tempo on both PAL and NTSC. While an effect of <twin64/sound.h> plays on a voice, the
 * tune does without that voice.
 */
#ifndef TWIN64_MUSIC_H
#define TWIN64_MUSIC_H

#include <stdint.h>

#ifndef TWIN64_HAS_MUSIC
#error this game has no tune: name one under MUSIC in twin64_add_game
#endif

/* Starts a song from its beginning, in place of any other. The tune's first song is 0. */
void music_play(uint8_t song);

/* Silences the tune. Effects play on. */
void music_stop(void);

#endif
