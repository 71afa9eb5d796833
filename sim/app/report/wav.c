#include "app/report/wav.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SAMPLE_SIZE = 2,
    HEADER_REST = 36, /* after the first chunk's own name and size */
    MAX_FRAME_SAMPLES = SAMPLE_RATE / 50
};

#define MAX_SAMPLES ((UINT32_MAX - HEADER_REST) / SAMPLE_SIZE)

static bool check_length(const struct wav *wav, uint64_t frames, struct error *error)
{
    const struct frame_time time = wav->chip.frame_time;
    const uint64_t most = (uint64_t)MAX_SAMPLES * time.clock / SAMPLE_RATE / time.cycles /
                          game_timing_of(wav->game)->scans_per_frame;
    return frames <= most || FAIL(error, STATUS_BAD_INPUT,
                                  "a WAV file holds %" PRIu64 " frames of sound at most", most);
}

static void write_header(FILE *file, uint32_t samples)
{
    struct buffer header = {0};
    buffer_print(&header, "RIFF");
    buffer_append_number(&header, HEADER_REST + samples * SAMPLE_SIZE, 4);
    buffer_print(&header, "WAVEfmt ");
    buffer_append_number(&header, 16, 4); /* bytes in this chunk */
    buffer_append_number(&header, 1, 2);  /* PCM */
    buffer_append_number(&header, 1, 2);  /* channels */
    buffer_append_number(&header, SAMPLE_RATE, 4);
    buffer_append_number(&header, SAMPLE_RATE * SAMPLE_SIZE, 4);
    buffer_append_number(&header, SAMPLE_SIZE, 2);
    buffer_append_number(&header, 8 * SAMPLE_SIZE, 2);
    buffer_print(&header, "data");
    buffer_append_number(&header, samples * SAMPLE_SIZE, 4);
    fwrite(header.bytes, 1, header.size, file);
    free(header.bytes);
}

bool wav_open(struct wav *wav, const char *path, const struct target_options *options,
              uint64_t least_frames, struct error *error)
{
    *wav = (struct wav){.game = options->game};
    chip_power_on(&wav->chip, options->game->module->machine, options->model);
    if (!check_length(wav, least_frames, error) || !output_open(&wav->output, path, error)) {
        return false;
    }
    /* The longest length stays on a pipe, where players read to the end. */
    write_header(wav->output.file, MAX_SAMPLES);
    return true;
}

static bool write_scan(struct wav *wav, struct error *error)
{
    /* Counted from the start each time, so that rounding never adds up. */
    ++wav->scans;
    const size_t count = (size_t)(chip_samples_in(&wav->chip, wav->scans) -
                                  chip_samples_in(&wav->chip, wav->scans - 1));
    int16_t samples[MAX_FRAME_SAMPLES];
    uint8_t bytes[MAX_FRAME_SAMPLES][SAMPLE_SIZE];
    chip_render(&wav->chip, samples, count);
    for (size_t at = 0; at < count; ++at) {
        bytes[at][0] = (uint8_t)samples[at];
        bytes[at][1] = (uint8_t)((uint16_t)samples[at] >> 8);
    }
    return fwrite(bytes, SAMPLE_SIZE, count, wav->output.file) == count ||
           FAIL(error, STATUS_BAD_INPUT, "cannot write %s", wav->output.path);
}

bool wav_write_frame(struct wav *wav, const struct snapshot *snapshot, struct error *error)
{
    struct sound_frame frame;
    sound_frame_read(&frame, wav->game, snapshot);
    const unsigned scans = 1U + frame.extra_scans;
    bool ok = check_length(wav, wav->scans / scans + 1, error);
    chip_take_frame(&wav->chip, &frame);
    for (unsigned scan = 0; ok && scan < scans; ++scan) {
        ok = write_scan(wav, error);
    }
    return ok;
}

bool wav_close(struct wav *wav, bool keep, struct error *error)
{
    if (wav->output.file == NULL) {
        return keep;
    }
    if (keep && wav->output.temporary != NULL && fseek(wav->output.file, 0, SEEK_SET) == 0) {
        write_header(wav->output.file, (uint32_t)chip_samples_in(&wav->chip, wav->scans));
    }
    return output_close(&wav->output, keep, error);
}
