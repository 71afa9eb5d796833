/* The SID against what its data sheet and Fourier say, and the stream against uneven clocks. */
#include <math.h>

#include "base/random.h"
#include "hardware/sound/listen.h"
#include "target/sound_stream.h"

enum {
    FIFTH = SAMPLE_RATE / 5, /* of a second */
    MILLISECOND = SAMPLE_RATE / 1000,
    THIRD_VOICE = 2 * SID_VOICE_SIZE
};

static struct sid sid;
static struct sid_frame frame;
static int16_t samples[2 * SAMPLE_RATE];

static void put(uint8_t reg, uint8_t value)
{
    frame.log.writes[frame.log.count++] = (struct sid_event){reg, value};
    frame.registers[reg] = value;
}

static void tune(uint8_t voice, enum model model, double hertz)
{
    const long number = lround(hertz * (1 << 24) / model_timing(model).clock);
    put(voice + SID_FREQUENCY_LOW, (uint8_t)number);
    put(voice + SID_FREQUENCY_HIGH, (uint8_t)(number >> 8));
}

static void play(size_t count)
{
    sid_take_frame(&sid, &frame);
    frame.log.count = 0;
    sid_render(&sid, samples, count);
}

static void hold_note(enum model model, uint8_t control, double hertz)
{
    sid_power_on(&sid, model);
    frame = (struct sid_frame){0};
    tune(0, model, hertz);
    put(SID_PULSE_HIGH, 8);
    put(SID_SUSTAIN_RELEASE, 0xF0);
    put(SID_CONTROL, control | SID_GATE);
    put(SID_VOLUME, 15);
}

START_TEST(each_waveform_has_its_pitch_and_overtones)
{
    static const struct {
        uint8_t control;
        double second;
        double third;
    } waves[] = {
        {SID_TRIANGLE, 0, 1 / 9.0}, {SID_SAWTOOTH, 1 / 2.0, 1 / 3.0}, {SID_PULSE, 0, 1 / 3.0}};
    for (size_t at = 0; at < COUNT_OF(waves); ++at) {
        hold_note((enum model)_i, waves[at].control, 440);
        play(FIFTH);
        const double first = strength_at(samples, FIFTH, 440);
        ck_assert_double_eq_tol(pitch_between(samples, FIFTH, 400, 480), 440, 0.5);
        ck_assert_double_eq_tol(strength_at(samples, FIFTH, 880) / first, waves[at].second, 0.01);
        ck_assert_double_eq_tol(strength_at(samples, FIFTH, 1320) / first, waves[at].third, 0.01);
    }
}
END_TEST

START_TEST(a_quarter_pulse_lacks_its_fourth_overtone)
{
    hold_note(MODEL_PAL, SID_PULSE, 440);
    put(SID_PULSE_HIGH, 0xF4); /* the high four bits do not exist */
    play(FIFTH);
    ck_assert_double_gt(strength_at(samples, FIFTH, 880), 2000);
    ck_assert_double_lt(strength_at(samples, FIFTH, 1760), 30);
}
END_TEST

START_TEST(a_high_note_has_no_false_low_ones)
{
    hold_note(MODEL_PAL, SID_SAWTOOTH, 3500);
    play(FIFTH);
    /* Where its 14th overtone, at 49 kHz and a 14th of the strength, would fold to. */
    ck_assert_double_lt(strength_at(samples, FIFTH, 1000), strength_at(samples, FIFTH, 3500) / 500);
}
END_TEST

START_TEST(noise_is_loud_and_has_no_pitch)
{
    hold_note(MODEL_PAL, SID_NOISE, 440);
    play(FIFTH);
    ck_assert_double_gt(loudness(samples, FIFTH), 3000);
    ck_assert_double_lt(strength_at(samples, FIFTH, pitch_between(samples, FIFTH, 400, 480)), 1200);
}
END_TEST

static double loudness_at(size_t milliseconds)
{
    return loudness(samples + (milliseconds - 1) * MILLISECOND, 2 * MILLISECOND);
}

START_TEST(an_envelope_keeps_the_data_sheets_times)
{
    hold_note(MODEL_NTSC, SID_TRIANGLE, 2000);
    play(FIFTH);
    const double full = loudness_at(100);
    hold_note(MODEL_NTSC, SID_TRIANGLE, 2000);
    put(SID_ATTACK_DECAY, 0x88);    /* 100 ms and 300 ms */
    put(SID_SUSTAIN_RELEASE, 0x59); /* a third, and 750 ms from the peak */
    play(SAMPLE_RATE);
    ck_assert_double_eq_tol(loudness_at(49) / full, 0.5, 0.02);
    ck_assert_double_eq_tol(loudness_at(98) / full, 1, 0.02);
    ck_assert_double_eq_tol(loudness_at(400) / full, 1 / 3.0, 0.01);
    ck_assert_double_eq_tol(loudness_at(900) / full, 1 / 3.0, 0.01);
    put(SID_CONTROL, SID_TRIANGLE);
    play(SAMPLE_RATE);
    ck_assert_double_gt(loudness_at(450), 10);
    ck_assert_double_lt(loudness_at(600), 1);
}
END_TEST

START_TEST(a_gate_that_shuts_and_opens_in_one_frame_strikes_anew)
{
    hold_note(MODEL_PAL, SID_TRIANGLE, 2000);
    put(SID_ATTACK_DECAY, 0x04);
    put(SID_SUSTAIN_RELEASE, 0);
    play(FIFTH);
    play(FIFTH);
    ck_assert_double_eq(loudness(samples, FIFTH), 0);
    put(SID_CONTROL, SID_TRIANGLE);
    put(SID_CONTROL, SID_TRIANGLE | SID_GATE);
    play(FIFTH);
    /* The decay has left the rate counter past the attack's period, so it first goes round. */
    double loudest = 0;
    for (size_t milliseconds = 1; milliseconds < 33 + 4; ++milliseconds) {
        loudest = fmax(loudest, loudness_at(milliseconds));
    }
    ck_assert_double_gt(loudest, 3000);
}
END_TEST

START_TEST(registers_serve_where_there_is_no_log_and_volume_scales)
{
    hold_note(MODEL_PAL, SID_TRIANGLE, 440);
    frame.log.count = 0;
    play(FIFTH);
    const double full = strength_at(samples, FIFTH, 440);
    ck_assert_double_gt(full, 5000);
    put(SID_VOLUME, 5);
    play(FIFTH);
    ck_assert_double_eq_tol(strength_at(samples, FIFTH, 440) / full, 1 / 3.0, 0.01);
}
END_TEST

START_TEST(sync_and_ring_take_the_third_voice)
{
    hold_note(MODEL_PAL, SID_SAWTOOTH | SID_SYNC, 700);
    tune(THIRD_VOICE, MODEL_PAL, 300);
    play(FIFTH);
    ck_assert_double_gt(strength_at(samples, FIFTH, 600), 2000);
    ck_assert_double_lt(strength_at(samples, FIFTH, 700), 50);

    hold_note(MODEL_PAL, SID_TRIANGLE | SID_RING, 700);
    tune(THIRD_VOICE, MODEL_PAL, 300);
    play(FIFTH);
    ck_assert_double_gt(strength_at(samples, FIFTH, 400), 3000);
    ck_assert_double_gt(strength_at(samples, FIFTH, 1000), 3000);
    ck_assert_double_lt(strength_at(samples, FIFTH, 700), 50);
}
END_TEST

static double filtered(uint8_t mode, uint8_t resonance, double hertz)
{
    hold_note(MODEL_PAL, SID_TRIANGLE, hertz);
    put(SID_CUTOFF_HIGH, 18); /* 1 kHz */
    put(SID_RESONANCE, (uint8_t)(resonance << 4 | (mode != 0)));
    put(SID_VOLUME, mode | 15);
    play(FIFTH);
    return strength_at(samples, FIFTH, hertz);
}

START_TEST(the_filter_passes_what_its_mode_says)
{
    const double plain = filtered(0, 0, 1000);
    ck_assert_double_eq_tol(filtered(0x10, 0, 250) / plain, 1, 0.05);
    ck_assert_double_eq_tol(filtered(0x10, 0, 3000) / plain, 1 / 9.0, 0.02);
    ck_assert_double_eq_tol(filtered(0x40, 0, 250) / plain, 1 / 16.0, 0.02);
    ck_assert_double_eq_tol(filtered(0x40, 0, 3000) / plain, 1, 0.05);
    ck_assert_double_gt(filtered(0x20, 0, 1000), 2 * filtered(0x20, 0, 250));
    ck_assert_double_gt(filtered(0x20, 15, 1000), 2 * filtered(0x20, 0, 1000));
}
END_TEST

START_TEST(any_writes_at_all_end_in_silence_once_the_gates_shut)
{
    struct random random = {(uint64_t)_i};
    sid_power_on(&sid, MODEL_PAL);
    for (int frames = 0; frames < 300; ++frames) {
        for (int count = 0; count < 8; ++count) {
            put((uint8_t)random_below(&random, SID_REGISTER_COUNT), (uint8_t)random_next(&random));
        }
        play(500);
    }
    for (uint8_t reg = 0; reg < SID_CUTOFF_LOW; ++reg) {
        put(reg, 0);
    }
    play(SAMPLE_RATE);
    ck_assert_double_eq(loudness(samples + SAMPLE_RATE - FIFTH, FIFTH), 0);
}
END_TEST

/* A minute of one note, from a game that is 3% slow or fast and uneven by most of a frame. */
START_TEST(a_stream_neither_clicks_nor_drifts)
{
    enum {
        BLOCK = 512,
        SMOOTH_STEP = 320 /* a triangle at 440 Hz climbs 293 a sample */
    };
    static struct sound_stream stream;
    struct random random = {1};
    const double frame_length = SAMPLE_RATE / 50.1245 * (_i == 0 ? 1.03 : 0.97);
    hold_note(MODEL_PAL, SID_TRIANGLE, 440);
    stream_begin(&stream, MACHINE_C64, MODEL_PAL);
    size_t frames = 0;
    for (size_t now = 0; now < 60 * SAMPLE_RATE; now += BLOCK) {
        for (; (double)frames * frame_length + random_below(&random, 700) <= (double)now;
             ++frames) {
            stream_put(&stream, &(struct sound_frame){.sid = frame});
        }
        ck_assert_uint_le(stream.count, 4);
        memmove(samples, samples + BLOCK, FIFTH * sizeof *samples);
        stream_take(&stream, samples + FIFTH, BLOCK);
        ck_assert_int_le(steepest_step(samples + FIFTH - 1, BLOCK + 1), SMOOTH_STEP);
        ck_assert(now < FIFTH || loudness(samples + FIFTH, BLOCK) > 4000);
    }
    ck_assert_double_eq_tol(pitch_between(samples, FIFTH, 400, 480), 440, 0.5);

    /* As at a pause. */
    for (size_t at = 0; at < 2 * FIFTH; at += BLOCK) {
        stream_take(&stream, samples + at, BLOCK);
    }
    ck_assert_int_le(steepest_step(samples, 2 * FIFTH), SMOOTH_STEP);
    ck_assert_double_eq(loudness(samples + FIFTH, FIFTH), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_waveform_has_its_pitch_and_overtones, 0, MODEL_COUNT);
    tcase_add_test(tests, a_quarter_pulse_lacks_its_fourth_overtone);
    tcase_add_test(tests, a_high_note_has_no_false_low_ones);
    tcase_add_test(tests, noise_is_loud_and_has_no_pitch);
    tcase_add_test(tests, an_envelope_keeps_the_data_sheets_times);
    tcase_add_test(tests, a_gate_that_shuts_and_opens_in_one_frame_strikes_anew);
    tcase_add_test(tests, registers_serve_where_there_is_no_log_and_volume_scales);
    tcase_add_test(tests, sync_and_ring_take_the_third_voice);
    tcase_add_test(tests, the_filter_passes_what_its_mode_says);
    tcase_add_loop_test(tests, any_writes_at_all_end_in_silence_once_the_gates_shut, 0, 4);
    tcase_add_loop_test(tests, a_stream_neither_clicks_nor_drifts, 0, 2);
}
