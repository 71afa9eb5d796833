#include "target/sound_stream.h"

#include <string.h>

enum {
    FULL_GAIN = 1024,            /* samples in a fade: slow enough to make no click at any phase */
    PATIENCE = SAMPLE_RATE / 12, /* samples: a game that is later than this has stopped */
    EASY_BACKLOG = 1             /* frames: absorbs the jitter of both clocks */
};

void stream_begin(struct sound_stream *stream, enum machine_kind machine, enum model model)
{
    *stream = (struct sound_stream){.samples_late = PATIENCE};
    chip_power_on(&stream->chip, machine, model);
}

static void start_frame(struct sound_stream *stream)
{
    const struct sound_frame *const frame = &stream->waiting[stream->first];
    chip_take_frame(&stream->chip, frame);
    stream->first = (stream->first + 1) % STREAM_CAPACITY;
    --stream->count;
    const size_t excess = stream->count > EASY_BACKLOG ? stream->count - EASY_BACKLOG : 0;
    const size_t whole = (size_t)chip_samples_in(&stream->chip, 1U + frame->extra_scans);
    stream->samples_left = whole - whole * excess / 16;
    stream->samples_late = 0;
}

void stream_put(struct sound_stream *stream, const struct sound_frame *frame)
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
    chip_render(&stream->chip, samples, count);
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
