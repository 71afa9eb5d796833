/* A tune in a game, on the host and on the built-in machine. */
#include <twin64/chips.h>

#include "support/support.h"
#include "target/target.h"

enum {
    THIRD_VOICE = 2 * SID_VOICE_SIZE
};

static struct game subject;
static struct target *target;
static struct error error;
static const struct c64_view *c64;

static void power_on(int on_6502, enum model model)
{
    ck_assert_msg(game_open(&subject, BUILD_FOLDER "/tests/games/metronome", NULL, &error), "%s",
                  error.message);
    const struct target_options options = {.game = &subject, .model = model, .draws = true};
    target = target_open(target_named(on_6502 ? "6502" : "host"), &options, &error);
    ck_assert_msg(target != NULL, "%s", error.message);
}

static void hold(uint8_t joy, int frames)
{
    while (frames-- > 0) {
        ck_assert_msg(target_step(target, &(struct game_input){.joy = joy}, &error), "%s",
                      error.message);
    }
    c64 = &target->type->read(target, &error)->c64;
}

static void power_off(void)
{
    target_close(target);
    game_close(&subject);
}

static uint32_t calls(void)
{
    return number_at(c64->sid + SID_FREQUENCY_LOW, 2);
}

static int writes_to(uint8_t reg)
{
    int count = 0;
    for (size_t at = 0; at < c64->sid_log->count; ++at) {
        count += c64->sid_log->writes[at].reg == reg;
    }
    return count;
}

START_TEST(each_song_keeps_its_tempo_on_both_models)
{
    static const struct {
        uint8_t joy;
        double hertz;
    } songs[] = {{JOY_UP, 50.1245}, {JOY_DOWN, 100.249}, {JOY_LEFT, 59.9956}};
    const enum model model = _i / 2;
    const double seconds = 3000.0 * model_frame_cycles(model) / model_timing(model).clock;
    power_on(_i % 2, model);
    for (size_t song = 0; song < COUNT_OF(songs); ++song) {
        hold(songs[song].joy, 3000);
        ck_assert_double_eq_tol(calls(), seconds * songs[song].hertz, 1.5);
    }
    power_off();
}
END_TEST

START_TEST(an_effect_borrows_a_voice_and_gives_it_back)
{
    power_on(_i, MODEL_PAL);
    hold(0, 10);
    ck_assert_int_eq(writes_to(THIRD_VOICE + SID_CONTROL), 2);
    hold(JOY_FIRE, 3);
    ck_assert_uint_eq(calls(), 13);
    ck_assert_int_eq(writes_to(THIRD_VOICE + SID_CONTROL), 0);
    ck_assert_uint_eq(c64->sid[THIRD_VOICE + SID_CONTROL], SID_SAWTOOTH | SID_GATE);
    ck_assert_uint_eq(c64->sid[THIRD_VOICE + SID_SUSTAIN_RELEASE], 0xF0);
    ck_assert_uint_eq(c64->sid[SID_RESONANCE], 0xF3); /* not filtered */
    ck_assert_uint_eq(c64->sid[SID_VOLUME], 0x1C);    /* nor switched off */
    hold(0, 3);
    ck_assert_uint_eq(c64->sid[THIRD_VOICE + SID_CONTROL], SID_PULSE | SID_GATE);
    ck_assert_uint_eq(c64->sid[THIRD_VOICE + SID_SUSTAIN_RELEASE], 0xA9);
    ck_assert_uint_eq(c64->sid[SID_RESONANCE], 0xF7);
    ck_assert_uint_eq(c64->sid[SID_VOLUME], 0x9C);
    power_off();
}
END_TEST

START_TEST(a_stop_leaves_only_the_effect)
{
    power_on(_i, MODEL_PAL);
    hold(JOY_FIRE | JOY_DOWN, 1);
    hold(JOY_RIGHT, 2);
    ck_assert_uint_eq(c64->sid_log->count, 0);
    ck_assert_uint_eq(c64->sid[SID_CONTROL], SID_SAWTOOTH | SID_GATE);
    ck_assert_uint_eq(c64->sid[THIRD_VOICE + SID_CONTROL], 0);
    ck_assert_uint_eq(c64->sid[SID_RESONANCE], 0);
    ck_assert_uint_eq(c64->sid[SID_VOLUME], 15);
    power_off();
}
END_TEST

START_TEST(the_tune_is_muted_while_the_drive_works)
{
    power_on(_i, MODEL_PAL);
    hold(0, 5);
    hold(JOY_FIRE | JOY_UP, 1);
    ck_assert_uint_eq(c64->sid[SID_VOLUME], 0);
    hold(0, 1);
    ck_assert_uint_eq(c64->sid[SID_VOLUME], 0x9C);
    ck_assert_uint_eq(calls(), 6);
    power_off();
}
END_TEST

START_TEST(both_builds_write_the_same_on_any_input)
{
    const char *const said =
        shell_expect(0, "twin64 diff $GAMES/%s --seed 1 --frames 5000 --model %s",
                     _i / 2 ? "jukebox" : "metronome", model_timing(_i % 2).name)
            .out;
    assert_contains(said, "sound");
}
END_TEST

/* The stand-in for STX $D412 becomes one for $D40B: the same, but for one write of the tune's. */
START_TEST(diff_sees_a_wrong_write_of_the_player)
{
    shell_expect(0, "cp $GAMES/metronome.lbl wrong.lbl && LC_ALL=C sed "
                    "'s/\\x8E\\x12\\xD4/\\x8E\\x0B\\xD4/' $GAMES/metronome.prg >wrong.prg");
    const char *const said =
        shell_expect(1, "twin64 diff $GAMES/metronome --prg wrong.prg --frames 5").out;
    assert_contains(said, "SID $D40B");
}
END_TEST

START_TEST(a_tune_that_cannot_lend_a_voice_plays_alone)
{
    write_text("save.txt", "wait 2\nfire+up 3\nright 2\nfire 9\n");
    shell_expect(0, "twin64 diff $GAMES/pointer --script save.txt");
    write_text("effect.txt", "wait 2\nfire 1\n");
    const char *const said =
        shell_expect(1, "twin64 run $GAMES/pointer --script effect.txt 2>&1").out;
    assert_contains(said, "a tune that cannot lend a voice");
}
END_TEST

START_TEST(a_song_that_is_not_there_stops_the_run)
{
    write_text("second.txt", "down 1\n");
    const char *const said =
        shell_expect(1, "twin64 run $GAMES/pointer --script second.txt 2>&1").out;
    assert_contains(said, "a song that the tune lacks");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_song_keeps_its_tempo_on_both_models, 0, 2 * MODEL_COUNT);
    tcase_add_loop_test(tests, an_effect_borrows_a_voice_and_gives_it_back, 0, 2);
    tcase_add_loop_test(tests, a_stop_leaves_only_the_effect, 0, 2);
    tcase_add_loop_test(tests, the_tune_is_muted_while_the_drive_works, 0, 2);
    tcase_add_loop_test(tests, both_builds_write_the_same_on_any_input, 0, 2 * MODEL_COUNT);
    tcase_add_test(tests, diff_sees_a_wrong_write_of_the_player);
    tcase_add_test(tests, a_tune_that_cannot_lend_a_voice_plays_alone);
    tcase_add_test(tests, a_song_that_is_not_there_stops_the_run);
}
