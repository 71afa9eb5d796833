/* The sound of whichever machine a game is for: a frame of any target goes in, and samples out. */
#ifndef SIM_TARGET_SOUND_H
#define SIM_TARGET_SOUND_H

#include "hardware/sound/sid.h"
#include "hardware/vcs/tia_sound.h"
#include "target/target.h"

/* What a frame did to the chip. It points to nothing, so it can be kept or sent. */
struct sound_frame {
    struct sid_frame sid;
    struct tia_registers tia;
    uint8_t extra_scans; /* that it lasts, after its first */
};

/* A scan lasts cycles / clock seconds. */
struct frame_time {
    uint32_t cycles;
    uint32_t clock;
};

struct sound_chip {
    enum machine_kind machine;
    struct frame_time frame_time;
    struct sid sid;
    struct tia_voice tia;
};

struct frame_time frame_time_of(enum machine_kind machine, enum model model);

/* How long a frame of this subject is shown. */
double frame_seconds_of(const struct target_options *options);

void sound_frame_read(struct sound_frame *frame, const struct game *game,
                      const struct snapshot *snapshot);

void chip_power_on(struct sound_chip *chip, enum machine_kind machine, enum model model);
void chip_take_frame(struct sound_chip *chip, const struct sound_frame *frame);
void chip_render(struct sound_chip *chip, int16_t *samples, size_t count);

/* Rounded down. */
static inline uint64_t chip_samples_in(const struct sound_chip *chip, uint64_t scans)
{
    return scans * chip->frame_time.cycles * SAMPLE_RATE / chip->frame_time.clock;
}

#endif
