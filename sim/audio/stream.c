#include "audio/stream.h"

#include <string.h>

enum {
    FULL_GAIN = 256,             /* and the samples that a fade takes */
    PATIENCE = SAMPLE_RATE / 12, /* samples: a game that is later than this has stopped */
    EASY_BACKLOG = 1             /* frames: takes up the unevenness of both clocks */
};

void stream_begin(struct sound_stream *stream, enum model model)
{
    *stream = (struct sound_stream){.frame_samples = (size_t)model_frame_cycles(model) *
                                                     SAMPLE_RATE / model_timing(model).clock,
                                    .samples_late = PATIENCE};
    sid_power_on(&stream->sid, model);
}

static void start_frame(struct sound_stream *stream)
{
    sid_take_frame(&stream->sid, &stream->waiting[stream->first]);
    stream->first = (stream->first + 1) % STREAM_CAPACITY;
    --stream->count;
    const size_t excess = stream->count > EASY_BACKLOG ? stream->count - EASY_BACKLOG : 0;
    stream->samples_left = stream->frame_samples - stream->frame_samples * excess / 16;
    stream->samples_late = 0;
}

void stream_put(struct sound_stream *stream, const struct sid_frame *frame)
{
    if (stream->count == STREAM_CAPACITY) {
        start_frame(stream);
    }
    stream->waiting[(stream->first + stream->count++) % STREAM_CAPACITY] = *frame;
}

static void render(struct sound_stream *stream, int16_t *samples, size_t count)
{
    const int32_t wanted = stream->samples_late < PATIENCE ? FULL_GAIN : 0;
    if (wanted == 0 && stream->gain == 0) {
        memset(samples, 0, count * sizeof *samples);
        return;
    }
    sid_render(&stream->sid, samples, count);
    for (size_t at = 0; at < count; ++at) {
        stream->gain += (stream->gain < wanted) - (stream->gain > wanted);
        samples[at] = (int16_t)(samples[at] * stream->gain / FULL_GAIN);
    }
}

void stream_take(struct sound_stream *stream, int16_t *samples, size_t count)
{
    while (count > 0 && (stream->samples_left > 0 || stream->count > 0)) {
        if (stream->samples_left == 0) {
            start_frame(stream);
        }
        const size_t part = count < stream->samples_left ? count : stream->samples_left;
        render(stream, samples, part);
        stream->samples_left -= part;
        samples += part;
        count -= part;
    }
    render(stream, samples, count);
    if (stream->samples_late < PATIENCE) {
        stream->samples_late += count;
    }
}
