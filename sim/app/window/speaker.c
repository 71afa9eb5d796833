#include "app/window/speaker.h"

#define BLOCK_SAMPLES 512

static void SDLCALL fill_block(void *stream, Uint8 *bytes, int size)
{
    stream_take(stream, (int16_t *)(void *)bytes, (size_t)size / sizeof(int16_t));
}

void speaker_open(struct speaker *speaker, enum machine_kind machine, enum model model)
{
    const SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                                  .format = AUDIO_S16SYS,
                                  .channels = 1,
                                  .samples = BLOCK_SAMPLES,
                                  .callback = fill_block,
                                  .userdata = &speaker->stream};
    stream_begin(&speaker->stream, machine, model);
    /* Opening a device that is not there has ALSA print a page of complaints. */
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(speaker->device, 0);
    }
}

void speaker_play(struct speaker *speaker, const struct sound_frame *frame)
{
    if (speaker->device != 0) {
        SDL_LockAudioDevice(speaker->device);
        stream_put(&speaker->stream, frame);
        SDL_UnlockAudioDevice(speaker->device);
    }
}
