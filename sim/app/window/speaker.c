#include "app/window/speaker.h"

#define BLOCK_SAMPLES 512

/* The gain goes as the square of the volume, which is nearer to how loudness is heard. */
static void SDLCALL fill_block(void *context, Uint8 *bytes, int size)
{
    struct speaker *const speaker = context;
    int16_t *const samples = (int16_t *)(void *)bytes;
    const size_t count = (size_t)size / sizeof *samples;
    const int volume = SDL_AtomicGet(&speaker->volume);
    stream_take(&speaker->stream, samples, count);
    for (size_t at = 0; at < count; ++at) {
        samples[at] = (int16_t)(samples[at] * volume * volume / (100 * 100));
    }
}

void speaker_open(struct speaker *speaker, enum machine_kind machine, enum model model)
{
    const SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                                  .format = AUDIO_S16SYS,
                                  .channels = 1,
                                  .samples = BLOCK_SAMPLES,
                                  .callback = fill_block,
                                  .userdata = speaker};
    stream_begin(&speaker->stream, machine, model);
    /* Opening a device that is not there has ALSA print a page of complaints. */
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(speaker->device, 0);
    }
}

void speaker_close(struct speaker *speaker)
{
    if (speaker->device != 0) {
        SDL_CloseAudioDevice(speaker->device);
    }
}

void speaker_set_volume(struct speaker *speaker, int percent)
{
    SDL_AtomicSet(&speaker->volume, percent);
}

void speaker_play(struct speaker *speaker, const struct sound_frame *frame)
{
    if (speaker->device != 0) {
        SDL_LockAudioDevice(speaker->device);
        stream_put(&speaker->stream, frame);
        SDL_UnlockAudioDevice(speaker->device);
    }
}
