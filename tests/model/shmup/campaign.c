/* The default game, on the host and on the built-in machine. */
#include <stdlib.h>

#include "hardware/video/listed.h"
#include "support/support.h"
#include "target/target.h"

static struct game game;
static struct target *host;
static struct error error;

/* The title takes no fire until it has read the best score. */
static void power_on(bool draws)
{
    host = host_target.open(&(struct target_options){.game = &game, .draws = draws}, &error);
    ck_assert_ptr_nonnull(host);
    ck_assert_uint_eq(host_hold(host, &(struct game_input){0}, 2, &error), 2);
}

static void start(void)
{
    ck_assert(game_open(&game, BUILD_FOLDER "/games/shmup", NULL, &error));
    power_on(true);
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
    OVER,
    WON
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
    size_t most = 0;
    for (int frame = 0; frame < 20000 && most < 10; ++frame) {
        play((uint8_t)(frame / 40 % 2 ? JOY_UP : JOY_DOWN) | (frame % 50 ? JOY_FIRE : 0));
        const size_t count = listed_sprite_count(host_target.read(host, &error)->c64.raster);
        most = count > most ? count : most;
    }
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
                                        "endless-plain.json", "$SOURCE/data/shmup/classic.json"};
    shell_expect(0, "sed 's/\"lives\": 3, //' %s > endless.json", files[0]);
    shell_expect(0, "sed 's/\"lives\": 3, //' $SOURCE/tests/released/data/shmup/campaign.json > "
                    "endless-plain.json");
    const char *const out =
        shell_expect(0, "twin64 diff shmup --data %s --seed 4 --frames 30000 --model ntsc --json",
                     files[_i])
            .out;
    assert_contains(out, "\"missed_frames\":\t0");
}
END_TEST

enum {
    LONGEST_LIFE = 1000 /* in frames: 20 seconds */
};

/* Flies to a place, holds `joy`, and says whether a ship then outlives LONGEST_LIFE or wins. */
static bool survives(int x, int y, uint8_t joy)
{
    power_on(false);
    play(JOY_FIRE);
    while (value("player_alive") && (value("player_x") != x || value("player_y") != y)) {
        const int right = x - value("player_x");
        const int down = y - value("player_y");
        play((uint8_t)((right > 0 ? JOY_RIGHT : 0) | (right < 0 ? JOY_LEFT : 0) |
                       (down > 0 ? JOY_DOWN : 0) | (down < 0 ? JOY_UP : 0)));
    }
    int life = 0;
    while (value("mode") == PLAYING && life < LONGEST_LIFE) {
        life += (int)host_hold(host, &(struct game_input){.joy = joy}, 20, &error);
        life = value("player_alive") ? life : 0;
    }
    const bool is_lost = value("mode") == OVER;
    target_close(host);
    return !is_lost;
}

/* All 18 ways to hold a joystick, from each place of a grid that takes in the edges. */
static int count_survivors(const char *data_path)
{
    static const int xs[] = {24, 60, 96, 132, 168, 204, 240, 276, 311};
    int survivors = 0;
    ck_assert(game_open(&game, BUILD_FOLDER "/games/shmup", data_path, &error));
    for (int joy = 0; joy <= JOY_ALL; ++joy) {
        if ((joy & JOY_UP && joy & JOY_DOWN) || (joy & JOY_LEFT && joy & JOY_RIGHT)) {
            continue;
        }
        for (size_t column = 0; column < COUNT_OF(xs); ++column) {
            for (int y = 58; y <= 234; y += 44) {
                survivors += survives(xs[column], y, (uint8_t)joy);
            }
        }
    }
    game_close(&game);
    return survivors;
}

START_TEST(no_held_input_survives)
{
    ck_assert_int_eq(count_survivors(NULL), 0);
}
END_TEST

START_TEST(without_comets_the_search_finds_a_safe_place)
{
    shell_expect(0, "sed /comet_every/d $SOURCE/data/shmup/campaign.json > calm.json");
    ck_assert(game_open(&game, BUILD_FOLDER "/games/shmup", "calm.json", &error));
    ck_assert(survives(24, 58, JOY_UP | JOY_LEFT));
    game_close(&game);
}
END_TEST

#define VICTORY "--script $SOURCE/data/shmup/victory.txt"

/* The C64 writes the disk, and the PC reads it. */
START_TEST(a_script_reaches_the_ending_and_its_score_is_kept)
{
    shell_expect(0, "twin64 diff shmup " VICTORY " --model both --on-time --pixels-every 7");
    const char *const screen =
        shell_expect(0, "twin64 run shmup " VICTORY " --on 6502 --disk d.d64 --screen").out;
    assert_contains(screen, "THE LINE HAS HELD");
    assert_contains(screen, "SCORE: 014770");
    assert_contains(shell_expect(0, "twin64 run shmup --frames 9 --disk d.d64 --screen").out,
                    "BEST 014770");
    shell_expect(0, "twin64 diff shmup " VICTORY " --disk no-drive");
}
END_TEST

/* One enemy after another comes down on the ship's guns, and each leaves a capsule. */
START_TEST(each_power_up_does_its_work)
{
    write_text("gifts.json",
               "{\"power_ups\": {\"every\": 1, \"order\": [\"life\", \"shield\", \"rapid\"]},"
               " \"ship\": {\"lives\": 1, \"respawn\": 9, \"cooldown\": 8, \"bullet_speed\": 4,"
               "          \"reach_x\": 9, \"reach_y\": 9},"
               " \"kinds\": {\"bug\": {\"shape\": \"crab\", \"colour\": \"red\", \"points\": 10}},"
               " \"paths\": {\"down\": {\"sway\": 0, \"fall\": 1}},"
               " \"waves\": [{\"kind\": \"bug\", \"path\": \"down\", \"enemies\": [{\"x\": 160, "
               "\"wait\": 99}, {\"x\": 24}]}]}");
    ck_assert(game_open(&game, BUILD_FOLDER "/games/shmup", "gifts.json", &error));
    power_on(false);
    play_until(JOY_FIRE, "capsule_column", 80);
    play_until(JOY_FIRE, "capsule_y", 0);
    ck_assert_int_eq(value("lives"), 2);
    play_until(JOY_FIRE, "safety", 250);
    play_until(JOY_FIRE, "has_rapid_fire", 1);
    ck_assert_int_eq(value("bullet_speed"), 6);
    play_until(JOY_FIRE, "cooldown", 0);
    play_until(JOY_FIRE, "cooldown", 4);
    play_until(0, "player_alive", 0);
    ck_assert_int_eq(value("has_rapid_fire"), 0);
    stop();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_game_runs_from_the_title_through_three_lives_and_back);
    tcase_add_test(tests, the_waves_grow_past_eight_sprites);
    tcase_add_test(tests, the_stars_glide_and_the_score_holds_still);
    tcase_add_loop_test(tests, no_frame_is_missed_on_ntsc, 0, 4);
    tcase_add_test(tests, no_held_input_survives);
    tcase_add_test(tests, without_comets_the_search_finds_a_safe_place);
    tcase_add_test(tests, a_script_reaches_the_ending_and_its_score_is_kept);
    tcase_add_test(tests, each_power_up_does_its_work);
}
