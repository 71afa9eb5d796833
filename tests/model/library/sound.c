/* The sound player, heard through its writes to the SID. */
#include <math.h>
#include <stdlib.h>

#include <twin64/game.h>
#include <twin64/port.h>
#include <twin64/sound.h>

#include "base/random.h"
#include "support/support.h"

uint8_t is_ntsc;
static uint8_t sid[SID_REGISTER_COUNT];
static int strikes[SOUND_VOICES];
static int writes;

void sid_write(uint8_t reg, uint8_t value)
{
    if (reg % SID_VOICE_SIZE == SID_CONTROL && (value & ~sid[reg] & SID_GATE) != 0) {
        ++strikes[reg / SID_VOICE_SIZE];
    }
    sid[reg] = value;
    ++writes;
}

void port_fault(const char *sentence)
{
    ck_abort_msg("%s", sentence);
}

static int frequency(void)
{
    return sid[SID_FREQUENCY_HIGH] << 8 | sid[SID_FREQUENCY_LOW];
}

START_TEST(notes_are_in_tune)
{
    is_ntsc = (uint8_t)_i;
    const double clock = is_ntsc ? 1022727 : 985248;
    for (int note = NOTE(C, 0); note <= NOTE(AS, 7); ++note) {
        const uint8_t sound[] = {SOUND_LENGTH(1), (uint8_t)note, SOUND_END};
        sound_play(0, sound);
        sound_update();
        const double hertz = 440 * pow(2, (note - NOTE(A, 4)) / 12.0);
        ck_assert_double_eq_tol(frequency(), hertz * 16777216 / clock, 0.51);
    }
}
END_TEST

START_TEST(a_table_plays_code_by_code)
{
    static const uint8_t sound[] = {SOUND_INSTRUMENT(SOUND_PULSE(4), 0x12, 0x34),
                                    SOUND_LENGTH(2),
                                    NOTE(A, 4),
                                    SLUR(A, 5),
                                    SOUND_HOLD,
                                    SOUND_REST,
                                    NOTE(A, 4),
                                    SOUND_END};
    static const int pitches[] = {7493, 14985, 14985, 14985, 7493, 7493};
    static const int gates[] = {1, 1, 1, 0, 1, 0};
    sound_play(0, sound);
    for (int frame = 0; frame < 12; ++frame) {
        sound_update();
        ck_assert_int_le(abs(frequency() - pitches[frame / 2]), 1);
        ck_assert_int_eq(sid[SID_CONTROL], SID_PULSE | gates[frame / 2]);
        ck_assert_int_eq(sound_is_playing(0), frame < 10);
    }
    ck_assert_int_eq(strikes[0], 2);
    ck_assert_int_eq(sid[SID_PULSE_HIGH], 4);
    ck_assert_int_eq(sid[SID_ATTACK_DECAY], 0x12);
    ck_assert_int_eq(sid[SID_SUSTAIN_RELEASE], 0x34);
    ck_assert_int_eq(sid[SID_VOLUME], 15);
}
END_TEST

/* Each voice repeats a note at a length of its own, while the others start and stop at random. */
START_TEST(voices_keep_their_own_time)
{
    struct random random = {5};
    uint8_t sounds[SOUND_VOICES][4];
    int lengths[SOUND_VOICES] = {0};
    int ages[SOUND_VOICES] = {0};
    int expected[SOUND_VOICES] = {0};
    for (int frame = 0; frame < 100000; ++frame) {
        const uint32_t voice = random_below(&random, 600);
        if (voice < SOUND_VOICES && random_below(&random, 3) == 0) {
            sound_stop((uint8_t)voice);
            lengths[voice] = 0;
        } else if (voice < SOUND_VOICES) {
            lengths[voice] = 1 + (int)random_below(&random, 255);
            ages[voice] = 0;
            memcpy(sounds[voice],
                   (uint8_t[]){SOUND_LENGTH((uint8_t)lengths[voice]), NOTE(C, 4), SOUND_REPEAT}, 4);
            sound_play((uint8_t)voice, sounds[voice]);
        }
        sound_update();
        for (int at = 0; at < SOUND_VOICES; ++at) {
            expected[at] += lengths[at] != 0 && ages[at]++ % lengths[at] == 0;
        }
        if (memcmp(strikes, expected, sizeof strikes) != 0) {
            ck_abort_msg("a voice is out of time on frame %d", frame);
        }
    }
    ck_assert_int_gt(strikes[2], 100);
}
END_TEST

START_TEST(silence_lasts)
{
    static const uint8_t sound[] = {SOUND_LENGTH(3), NOTE(C, 4), SOUND_REPEAT};
    for (uint8_t voice = 0; voice < SOUND_VOICES; ++voice) {
        sound_play(voice, sound);
    }
    sound_update();
    sound_silence();
    writes = 0;
    for (int frame = 0; frame < 600; ++frame) {
        sound_update();
    }
    ck_assert_int_eq(writes, 0);
    ck_assert_int_eq(sid[SID_VOLUME], 0);
    for (int voice = 0; voice < SOUND_VOICES; ++voice) {
        ck_assert_int_eq(sid[voice * SID_VOICE_SIZE + SID_CONTROL] & SID_GATE, 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, notes_are_in_tune, 0, 2);
    tcase_add_test(tests, a_table_plays_code_by_code);
    tcase_add_test(tests, voices_keep_their_own_time);
    tcase_add_test(tests, silence_lasts);
}
