/* The 2600's voice against the pitches that its manual's dividers give. */
#include "hardware/sound/listen.h"
#include "hardware/vcs/tia_sound.h"

enum {
    COUNT = SAMPLE_RATE / 2
};

static int16_t samples[COUNT];

static void play(uint8_t tone, uint8_t pitch, uint8_t volume)
{
    struct tia_voice voice = {.registers = {tone, pitch, volume}};
    tia_voice_render(&voice, samples, COUNT);
    tia_voice_render(&voice, samples, COUNT);
}

static const struct {
    uint8_t tone;
    uint8_t pitch;
    int ticks; /* after which the wave repeats */
} tones[] = {{1, 4, 15},  {2, 0, 465}, {3, 0, 465}, {4, 31, 2}, {6, 2, 31},  {7, 1, 31},
             {8, 0, 511}, {9, 1, 31},  {10, 1, 31}, {12, 9, 6}, {14, 1, 93}, {15, 0, 93}};

/* If it repeats so, its sound lies all at multiples of one frequency, and none between. */
START_TEST(each_tone_repeats_as_its_dividers_say)
{
    const double hertz = VCS_CLOCK / 38.0 / (tones[_i].pitch + 1) / tones[_i].ticks;
    play(tones[_i].tone, tones[_i].pitch, 15);
    double odd = 0;
    double between = 0;
    for (int multiple = 1; multiple < 8; ++multiple) {
        odd += multiple % 2 * strength_at(samples, COUNT, multiple * hertz);
        between += strength_at(samples, COUNT, (multiple - 0.5) * hertz);
    }
    ck_assert_double_gt(loudness(samples, COUNT), 5000);
    ck_assert_double_gt(odd, 100);
    ck_assert_double_lt(between, odd / 20);
}
END_TEST

START_TEST(no_tone_or_no_volume_is_silence)
{
    static const uint8_t settings[][2] = {{0, 15}, {11, 15}, {4, 0}};
    play(settings[_i][0], 9, settings[_i][1]);
    ck_assert_double_eq(loudness(samples, COUNT), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_tone_repeats_as_its_dividers_say, 0, COUNT_OF(tones));
    tcase_add_loop_test(tests, no_tone_or_no_volume_is_silence, 0, 3);
}
