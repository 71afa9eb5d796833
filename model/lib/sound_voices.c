/* Apart from sound.c and music.c, so that a game with only one of them links only that one. */
#include <twin64/sound.h>

uint8_t sound_playing[SOUND_VOICES];
uint8_t sound_has_music;
