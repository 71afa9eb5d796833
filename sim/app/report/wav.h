/* A run's sound, streamed to a WAV file: one channel of 16 bits at SAMPLE_RATE. */
#ifndef SIM_APP_REPORT_WAV_H
#define SIM_APP_REPORT_WAV_H

#include "base/file.h"
#include "target/sound.h"

struct wav {
    struct output output;
    struct sound_chip chip;
    const struct game *game;
    uint64_t scans;
};

/* Refuses a run of `least_frames` that would pass the format's 4 GiB. */
bool wav_open(struct wav *wav, const char *path, const struct target_options *options,
              uint64_t least_frames, struct error *error);

bool wav_write_frame(struct wav *wav, const struct snapshot *snapshot, struct error *error);

/* As output_close. It may be zeroed. */
bool wav_close(struct wav *wav, bool keep, struct error *error);

#endif
