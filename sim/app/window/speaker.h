/* The sound device. Where there is none, all of this does nothing. */
#ifndef SIM_APP_WINDOW_SPEAKER_H
#define SIM_APP_WINDOW_SPEAKER_H

#include <SDL.h>

#include "target/sound_stream.h"

/* It stays where it was opened. */
struct speaker {
    SDL_AudioDeviceID device; /* 0 if there is none */
    struct sound_stream stream;
    SDL_atomic_t volume; /* in percent */
};

void speaker_open(struct speaker *speaker, enum machine_kind machine, enum model model);
void speaker_close(struct speaker *speaker);
void speaker_set_volume(struct speaker *speaker, int percent);
void speaker_play(struct speaker *speaker, const struct sound_frame *frame);

#endif
