/* `twin64 run --wav`. */
#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/model.h"
#include "hardware/sound/listen.h"

enum {
    HEADER_SIZE = 44
};

static int16_t samples[12 * SAMPLE_RATE];

/* Returns the number of samples. */
static size_t record(const char *options)
{
    static const char format[] = "WAVEfmt \x10\0\0\0\1\0\1\0\x80\xBB\0\0\0\x77\1\0\2\0\x10\0data";
    struct buffer file;
    struct error error;
    shell_expect(0, "twin64 run %s --wav sound.wav", options);
    ck_assert(file_read("sound.wav", sizeof samples, &file, &error));
    ck_assert_mem_eq(file.bytes, "RIFF", 4);
    ck_assert_uint_eq(number_at(file.bytes + 4, 4), file.size - 8);
    ck_assert_mem_eq(file.bytes + 8, format, sizeof format - 1);
    ck_assert_uint_eq(number_at(file.bytes + HEADER_SIZE - 4, 4), file.size - HEADER_SIZE);
    const size_t count = (file.size - HEADER_SIZE) / 2;
    for (size_t at = 0; at < count; ++at) {
        samples[at] = (int16_t)number_at(file.bytes + HEADER_SIZE + 2 * at, 2);
    }
    free(file.bytes);
    return count;
}

START_TEST(a_run_sounds_for_exactly_as_long_as_it_lasts)
{
    static const struct {
        const char *options;
        double rate;
    } runs[] = {{"rooms --frames 500", 50.124542},
                {"rooms --frames 500 --model ntsc", 59.826089},
                {"swarm --frames 500", 59.922760}};
    const size_t count = record(runs[_i].options);
    ck_assert_double_eq_tol((double)count, 500 / runs[_i].rate * SAMPLE_RATE, 1);
    ck_assert_double_gt(loudness(samples, count), 100);
}
END_TEST

START_TEST(shmup_plays_a_c_major_arpeggio_on_both_machines)
{
    enum {
        NOTES = 8 /* of 6 frames each */
    };
    static const double c_major[] = {261.63, 329.63, 392.00, 523.25};
    write_text("idle.txt", "wait 48\n");
    char *const options =
        memory_printf("shmup --data $SOURCE/data/shmup/classic.json --script idle.txt --model %s",
                      model_timing((enum model)_i).name);
    const size_t length = record(options) / NOTES;
    for (size_t note = 0; note < NOTES; ++note) {
        const double heard = pitch_between(samples + note * length, length, 200, 700);
        const double cents = 1200 * log2(heard / c_major[note % COUNT_OF(c_major)]);
        ck_assert_msg(fabs(cents) < 3, "note %zu is %.1f Hz, %.1f cents out", note, heard, cents);
    }
    free(options);
}
END_TEST

START_TEST(a_target_with_no_log_is_heard_through_its_registers)
{
    const size_t count = record("rooms --frames 400 --on vice");
    const double on_vice = loudness(samples, count);
    record("rooms --frames 400");
    ck_assert_double_eq_tol(on_vice / loudness(samples, count), 1, 0.25);
}
END_TEST

START_TEST(a_pipe_gets_the_same_samples)
{
    shell_expect(
        0, "twin64 run rooms --frames 400 --wav sound.wav && tail -c +45 sound.wav >samples &&"
           "twin64 run rooms --frames 400 --wav - | tail -c +45 | cmp - samples");
}
END_TEST

START_TEST(more_than_the_format_holds_is_refused_at_once)
{
    write_text("sound.wav", "old");
    assert_contains(shell_expect(2, "twin64 run rooms --frames 3000000 --wav sound.wav").err,
                    "a WAV file holds");
    ck_assert_str_eq(shell("cat sound.wav*").out, "old");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_run_sounds_for_exactly_as_long_as_it_lasts, 0, 3);
    tcase_add_loop_test(tests, shmup_plays_a_c_major_arpeggio_on_both_machines, 0, MODEL_COUNT);
    tcase_add_test(tests, a_target_with_no_log_is_heard_through_its_registers);
    tcase_add_test(tests, a_pipe_gets_the_same_samples);
    tcase_add_test(tests, more_than_the_format_holds_is_refused_at_once);
}
