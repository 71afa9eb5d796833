/* twin64's SID against the 8580 of sidplayfp (reSIDfp), by the level in each half octave. */
#include <complex.h>
#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "hardware/sound/listen.h"

enum {
    WINDOW = 8192,
    BANDS = 14, /* from 100 Hz to 12.8 kHz */
    WAV_HEADER_SIZE = 44,
    SOUND_FRAMES = 14,
    LEAD_FRAMES = 4, /* before a sound's window */
    THIRD_VOICE = 2 * SID_VOICE_SIZE
};

#define QUIET 30 /* dB below the loudest band, under which a band is not compared */

/* Decimation in time: `out` gets the transform of every `stride`th sample. */
static void transform(const double *in, double complex *out, size_t count, size_t stride)
{
    if (count == 1) {
        *out = *in;
        return;
    }
    transform(in, out, count / 2, 2 * stride);
    transform(in + stride, out + count / 2, count / 2, 2 * stride);
    for (size_t at = 0; at < count / 2; ++at) {
        const double complex odd =
            cexp(-2 * I * M_PI * (double)at / (double)count) * out[at + count / 2];
        out[at + count / 2] = out[at] - odd;
        out[at] += odd;
    }
}

static void find_levels(const int16_t *samples, double *decibels)
{
    static double in[WINDOW];
    static double complex out[WINDOW];
    for (size_t at = 0; at < WINDOW; ++at) {
        in[at] = samples[at] * pow(sin(M_PI * (double)at / WINDOW), 2);
    }
    transform(in, out, WINDOW, 1);
    for (int band = 0; band < BANDS; ++band) {
        const double low = 100 * pow(2, band / 2.0) * WINDOW / SAMPLE_RATE;
        double power = 1;
        for (size_t at = (size_t)ceil(low); (double)at < low * M_SQRT2; ++at) {
            power += pow(cabs(out[at]), 2);
        }
        decibels[band] = 10 * log10(power);
    }
}

/* The mean distance in dB of the bands that are loud on either side. Ours is `gain` dB louder. */
static double distance(const int16_t *ours, const int16_t *theirs, double gain)
{
    double our_levels[BANDS];
    double their_levels[BANDS];
    find_levels(ours, our_levels);
    find_levels(theirs, their_levels);
    double loudest = 0;
    for (int band = 0; band < BANDS; ++band) {
        our_levels[band] -= gain;
        loudest = fmax(loudest, fmax(our_levels[band], their_levels[band]));
    }
    double sum = 0;
    int count = 0;
    for (int band = 0; band < BANDS; ++band) {
        if (fmax(our_levels[band], their_levels[band]) > loudest - QUIET) {
            sum += fabs(our_levels[band] - their_levels[band]);
            ++count;
        }
    }
    return sum / count;
}

static int16_t *read_wav(const char *path)
{
    struct buffer file;
    struct error error;
    ck_assert_msg(file_read(path, 1 << 24, &file, &error), "%s", error.message);
    int16_t *const samples = memory_new(file.size / 2, sizeof *samples);
    for (size_t at = WAV_HEADER_SIZE; at + 1 < file.size; at += 2) {
        samples[(at - WAV_HEADER_SIZE) / 2] = (int16_t)number_at(file.bytes + at, 2);
    }
    free(file.bytes);
    return samples;
}

static int16_t *run_sidplayfp(const char *path, int song, size_t frames)
{
    shell_expect(0,
                 "XDG_CONFIG_HOME=$PWD sidplayfp -q -m -f%d -vpf -mnf --delay=0 -os%d -t%zu "
                 "-wtheirs.wav %s </dev/null",
                 SAMPLE_RATE, song + 1, frames / 50 + 1, path);
    return read_wav("theirs.wav");
}

static size_t sample_at(size_t frame)
{
    return (size_t)((uint64_t)frame * model_frame_cycles(MODEL_PAL) * SAMPLE_RATE /
                    model_timing(MODEL_PAL).clock);
}

/* In dB, over so many windows. */
static double total_level(const int16_t *samples, size_t windows)
{
    double power = 0;
    for (size_t at = 0; at < windows; ++at) {
        double levels[BANDS];
        find_levels(samples + at * WINDOW, levels);
        for (int band = 0; band < BANDS; ++band) {
            power += pow(10, levels[band] / 10);
        }
    }
    return 10 * log10(power);
}

/* Voice 0 plays. Voice 2 runs at 310 Hz, and is heard only if it has a control value. */
static const struct sound {
    const char *name;
    double tolerance; /* dB */
    uint16_t hertz;
    uint8_t control;
    uint8_t mode;
    uint8_t cutoff;
    uint8_t resonance;
    uint8_t third_control;
} sounds[] = {
    {"sawtooth", 0.5, 220, SID_SAWTOOTH},
    {"triangle", 0.5, 220, SID_TRIANGLE},
    {"pulse", 0.5, 220, SID_PULSE},
    {"noise", 2, 1000, SID_NOISE},
    {"ring modulation", 1, 220, SID_TRIANGLE | SID_RING},
    {"ring modulation beside its source", 1, 20, SID_TRIANGLE | SID_RING,
     .third_control = SID_TRIANGLE | SID_GATE},
    {"sync", 1, 700, SID_SAWTOOTH | SID_SYNC},
    {"sync and ring modulation", 1, 700, SID_TRIANGLE | SID_SYNC | SID_RING},
    {"pulse and triangle", 2.5, 220, SID_PULSE | SID_TRIANGLE},
    {"pulse and sawtooth", 2.5, 220, SID_PULSE | SID_SAWTOOTH},
    {"sawtooth and triangle", 2.5, 220, SID_SAWTOOTH | SID_TRIANGLE},
    {"all three", 2.5, 220, SID_PULSE | SID_SAWTOOTH | SID_TRIANGLE},
    {"a low pass, almost shut", 1, 110, SID_SAWTOOTH, 0x10, 4, 0},
    {"a low pass", 1, 110, SID_SAWTOOTH, 0x10, 25, 8},
    {"a resonant low pass", 1, 110, SID_SAWTOOTH, 0x10, 100, 15},
    {"a band pass", 1, 110, SID_SAWTOOTH, 0x20, 25, 0},
    {"a resonant band pass", 1, 110, SID_SAWTOOTH, 0x20, 25, 15},
    {"a high pass", 1, 110, SID_SAWTOOTH, 0x40, 25, 0},
    /* With resonance, the chip lets through more bass than an ideal filter. */
    {"a resonant high pass", 1.5, 110, SID_SAWTOOTH, 0x40, 25, 15},
    {"a notch", 1, 110, SID_SAWTOOTH, 0x50, 25, 0},
    {"a low pass beside the same note", 1.5, 310, SID_SAWTOOTH, 0x10, 25, 0,
     SID_SAWTOOTH | SID_GATE},
};

static void put(struct sid_frame *frame, uint8_t reg, int value)
{
    frame->log.writes[frame->log.count++] = (struct sid_event){reg, (uint8_t)value};
    frame->registers[reg] = (uint8_t)value;
}

static void put_voice(struct sid_frame *frame, uint8_t voice, int hertz)
{
    const int number = (int)(((int64_t)hertz << 24) / model_timing(MODEL_PAL).clock);
    put(frame, voice + SID_CONTROL, SID_TEST);
    put(frame, voice + SID_FREQUENCY_LOW, number % 256);
    put(frame, voice + SID_FREQUENCY_HIGH, number / 256);
    put(frame, voice + SID_PULSE_HIGH, 8);
    put(frame, voice + SID_SUSTAIN_RELEASE, 0xF0);
}

/* Plays a sound on our SID, and adds its writes to the script of script.s. */
static void play(struct sid *sid, const struct sound *sound, int16_t *samples,
                 struct buffer *script)
{
    struct sid_frame frame = {0};
    put_voice(&frame, 0, sound->hertz);
    put_voice(&frame, THIRD_VOICE, 310);
    put(&frame, SID_CUTOFF_HIGH, sound->cutoff);
    put(&frame, SID_RESONANCE, sound->resonance << 4 | (sound->mode != 0));
    put(&frame, SID_VOLUME, sound->mode | 15);
    put(&frame, THIRD_VOICE + SID_CONTROL, sound->third_control);
    put(&frame, SID_CONTROL, sound->control | SID_GATE);
    sid_take_frame(sid, &frame);
    sid_render(sid, samples, sample_at(SOUND_FRAMES));
    buffer_append(script, frame.log.writes, frame.log.count * sizeof *frame.log.writes);
    for (int at = 0; at < SOUND_FRAMES; ++at) {
        buffer_append_number(script, 0xFF, 1);
    }
}

START_TEST(each_kind_of_sound_has_the_same_spectrum)
{
    const size_t length = sample_at(SOUND_FRAMES);
    int16_t *const ours = memory_new(COUNT_OF(sounds) * length, sizeof *ours);
    struct sid sid;
    struct buffer script = {0};
    struct error error;
    sid_power_on(&sid, MODEL_PAL);
    for (size_t at = 0; at < COUNT_OF(sounds); ++at) {
        play(&sid, &sounds[at], ours + at * length, &script);
    }
    ck_assert(file_write("script.bin", script.bytes, script.size, &error));
    shell_expect(0, "ca65 -I $SOURCE/tests/subject/music --bin-include-dir . -o script.o "
                    "$SOURCE/tests/hardware/sound/script.s && ld65 -t none -o script.sid script.o");
    int16_t *const theirs = run_sidplayfp("script.sid", 0, COUNT_OF(sounds) * SOUND_FRAMES);
    const size_t lead = sample_at(LEAD_FRAMES);
    const double gain = total_level(ours + lead, 1) - total_level(theirs + lead, 1);
    for (size_t at = 0; at < COUNT_OF(sounds); ++at) {
        const double apart = distance(ours + at * length + lead, theirs + at * length + lead, gain);
        printf("%s: %.1f dB apart\n", sounds[at].name, apart);
        fflush(stdout);
        ck_assert_msg(apart < sounds[at].tolerance, "%s is %.1f dB apart", sounds[at].name, apart);
    }
    /* The measure does tell sounds apart: here, ring modulation from a plain triangle. */
    ck_assert_double_gt(distance(ours + length + lead, theirs + 4 * length + lead, gain), 10);
    free(script.bytes);
    free(theirs);
    free(ours);
}
END_TEST

START_TEST(a_game_sounds_as_its_tune_does_in_sidplayfp)
{
    enum {
        FRAMES = 400
    };
    write_text("level.txt", "down 480\n");
    shell_expect(0, "twin64 run $GAMES/jukebox --script level.txt --model %s --wav ours.wav",
                 model_timing((enum model)_i).name);
    int16_t *const ours = read_wav("ours.wav");
    int16_t *const theirs =
        run_sidplayfp("$BUILD/tests/subject/music/jukebox.work/tune.sid", 1, FRAMES);
    const size_t count = sample_at(FRAMES) / WINDOW;
    const double gain = total_level(ours, count) - total_level(theirs, count);
    double sum = 0;
    double sum_if_late = 0;
    for (size_t at = 1; at < count; ++at) {
        sum += distance(ours + at * WINDOW, theirs + at * WINDOW, gain);
        sum_if_late += distance(ours + (at - 1) * WINDOW, theirs + at * WINDOW, gain);
    }
    printf("the tune: %.1f dB apart, and %.1f if late\n", sum / (double)count,
           sum_if_late / (double)count);
    /* On NTSC the notes are 4% sharp, so that some overtones fall in the next band. */
    const double tolerance = _i == MODEL_PAL ? 0.8 : 3;
    ck_assert_double_lt(sum / (double)count, tolerance);
    ck_assert_double_gt(sum_if_late / (double)count, tolerance);
    free(theirs);
    free(ours);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_kind_of_sound_has_the_same_spectrum);
    tcase_add_loop_test(tests, a_game_sounds_as_its_tune_does_in_sidplayfp, 0, MODEL_COUNT);
}
