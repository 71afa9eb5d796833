/* The default game, on the host and on the built-in machine. */
#include <stdlib.h>

#include "hardware/video/listed.h"
#include "support/support.h"
#include "target/target.h"

static struct game game;
static struct target *host;
static struct error error;

static void start(void)
{
    ck_assert(game_open(&game, BUILD_FOLDER "/games/shmup", NULL, &error));
    host = host_target.open(&(struct target_options){.game = &game, .draws = true}, &error);
    ck_assert_ptr_nonnull(host);
}

static void stop(void)
{
    target_close(host);
    game_close(&game);
}

static void play(uint8_t joy)
{
    if (!host_target.step(host, &(struct game_input){.joy = joy}, &error)) {
        ck_abort_msg("%s", error.message);
    }
}

static int value(const char *name)
{
    return (int)field_get(layout_find(&game.state, name), 0, host_target.read(host, &error)->state);
}

static void play_until(uint8_t joy, const char *name, int wanted)
{
    for (int frame = 0; value(name) != wanted; ++frame) {
        if (frame == 20000) {
            ck_abort_msg("%s is never %d", name, wanted);
        }
        play(joy);
    }
}

enum {
    PLAYING,
    TITLE,
    OVER
};

START_TEST(a_game_runs_from_the_title_through_three_lives_and_back)
{
    start();
    ck_assert_int_eq(value("mode"), TITLE);
    play(0);
    play(JOY_FIRE);
    ck_assert_int_eq(value("mode"), PLAYING);
    for (int lives = 2; lives > 0; --lives) {
        play_until(JOY_FIRE, "player_alive", 0);
        ck_assert_int_eq(value("lives"), lives);
        play_until(JOY_FIRE, "player_alive", 1);
        for (int safe = 1; safe < 120; ++safe) {
            play(JOY_FIRE | JOY_UP);
            ck_assert_int_eq(value("player_alive"), 1);
        }
    }
    play_until(JOY_FIRE, "mode", OVER);
    const int score = value("score");
    ck_assert_int_gt(score, 0);
    ck_assert_int_eq(value("best"), score);
    play_until(JOY_FIRE, "mode", TITLE);
    play(JOY_FIRE);
    ck_assert_msg(value("mode") == TITLE, "fire that was never let go has begun a game");
    play(0);
    play(JOY_FIRE);
    ck_assert_int_eq(value("score"), 0);
    ck_assert_int_eq(value("lives"), 3);
    ck_assert_int_eq(value("best"), score);
    stop();
}
END_TEST

START_TEST(the_waves_grow_past_eight_sprites)
{
    start();
    play(0);
    size_t most = 0;
    do {
        play(JOY_FIRE);
        const size_t count = listed_sprite_count(host_target.read(host, &error)->c64.raster);
        most = count > most ? count : most;
    } while (value("mode") == PLAYING);
    ck_assert_uint_ge(most, 10);
    stop();
}
END_TEST

/* From the frame on which the title has lifted to the one before the first enemy. */
START_TEST(the_stars_glide_and_the_score_holds_still)
{
    enum {
        SCORE_TOP = 51 - 16,
        STARS_TOP = 75 - 16,
        SHIP_TOP = 220 - 16
    };
    static struct picture pictures[2];
    start();
    play(0);
    play(JOY_FIRE);
    for (int frame = 0; frame < 36; ++frame) {
        const struct picture *const before = &pictures[frame % 2];
        struct picture *const now = &pictures[1 - frame % 2];
        play(0);
        ck_assert(host_target.picture(host, now, &error));
        if (frame < 18) {
            continue;
        }
        ck_assert_mem_eq(now->pixels[SCORE_TOP], before->pixels[SCORE_TOP], 8 * PICTURE_WIDTH);
        ck_assert(memcmp(now->pixels[STARS_TOP + 1], before->pixels[STARS_TOP],
                         (SHIP_TOP - STARS_TOP) * PICTURE_WIDTH) == 0);
        ck_assert(memcmp(now->pixels[STARS_TOP], before->pixels[STARS_TOP],
                         (SHIP_TOP - STARS_TOP) * PICTURE_WIDTH) != 0);
    }
    stop();
}
END_TEST

/* With no end to the lives, generated input gets to every wave and to the fastest bombs. */
START_TEST(no_frame_is_missed_on_ntsc)
{
    static const char *const files[] = {"$SOURCE/data/shmup/campaign.json", "endless.json",
                                        "$SOURCE/data/shmup/classic.json"};
    shell_expect(0, "sed 's/\"lives\": 3, //' %s > endless.json", files[0]);
    const char *const out =
        shell_expect(0, "twin64 diff shmup --data %s --seed 4 --frames 30000 --model ntsc --json",
                     files[_i])
            .out;
    assert_contains(out, "\"missed_frames\":\t0");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_game_runs_from_the_title_through_three_lives_and_back);
    tcase_add_test(tests, the_waves_grow_past_eight_sprites);
    tcase_add_test(tests, the_stars_glide_and_the_score_holds_still);
    tcase_add_loop_test(tests, no_frame_is_missed_on_ntsc, 0, 3);
}
