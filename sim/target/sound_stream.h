/*
 * The chip between a game and a sound device, whose two clocks never quite agree.
 *
 * What waits here is frames, not samples. When a frame is late the notes just sound on, and when
 * frames pile up each is cut a little short. So the pitch is always true, the wave is never broken,
 * and the sound stays within a few frames of the picture. With no frames it fades out.
 *
 * The caller keeps the two sides from running at once.
 */
#ifndef SIM_TARGET_SOUND_STREAM_H
#define SIM_TARGET_SOUND_STREAM_H

#include "target/sound.h"

#define STREAM_CAPACITY 8

struct sound_stream {
    struct sound_chip chip;
    struct sound_frame waiting[STREAM_CAPACITY];
    size_t first;
    size_t count;
    size_t samples_left; /* of the frame that is sounding */
    size_t samples_late; /* since it should have ended */
    int32_t gain;
};

void stream_begin(struct sound_stream *stream, enum machine_kind machine, enum model model);
void stream_put(struct sound_stream *stream, const struct sound_frame *frame);
void stream_take(struct sound_stream *stream, int16_t *samples, size_t count);

#endif
