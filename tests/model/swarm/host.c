/* swarm on the host: the game, scenes and their report, the packer, and what does not apply. */
#include <stdio.h>
#include <stdlib.h>

#include "support/support.h"

START_TEST(the_bundled_script_plays_every_wave)
{
    shell_expect(0, "twin64 expect swarm | diff - $SOURCE/data/swarm/expect.h");
    assert_contains(shell_expect(0, "twin64 expect swarm").out, "EXPECT_WAVE 7\n");
    assert_contains(shell_expect(0, "twin64 run swarm").out, "swarm: 5000 frames on host");
}
END_TEST

START_TEST(the_bundled_script_keeps_eight_objects_in_the_picture)
{
    shell_expect(0, "twin64 run swarm --trace - | awk -F, '"
                    "NR == 1 { for (n = 1; n <= NF; ++n) is_y[n] = $n ~ /^object_y_/; next }"
                    "{ seen = 0; for (n = 1; n <= NF; ++n) seen += is_y[n] && $n < 192 }"
                    "seen < 8 { exit 1 } END { if (NR != 5001) exit 1 }'");
}
END_TEST

START_TEST(a_game_ends_and_fire_must_be_let_go_before_the_next)
{
    write_text("held.txt", "fire 20000\n");
    const char *const over = shell_expect(0, "twin64 expect swarm --script held.txt").out;
    assert_contains(over, "EXPECT_LIVES 0\n");
    assert_lacks(over, "EXPECT_SCORE 0\n");
    write_text("again.txt", "fire 20000\nwait 1\nfire 1\n");
    ck_assert_str_eq(shell_expect(0, "twin64 expect swarm --script again.txt").out,
                     "#define EXPECT_SCORE 0\n#define EXPECT_WAVE 0\n#define EXPECT_LIVES 3\n");
}
END_TEST

START_TEST(the_prompt_shows_between_games_if_the_data_has_one)
{
    static const char run[] = "twin64 run swarm --script s.txt --json";
    write_text("s.txt", "wait 20\n");
    ck_assert_int_eq(json_number(shell_expect(0, "%s", run).out, "player_y"), 40);
    ck_assert_int_eq(json_number(shell_expect(0, "%s", run).out, "player_look"), 24);
    const char *const without =
        shell_expect(0, "%s --data $SOURCE/tests/released/data/swarm/waves.json", run).out;
    ck_assert_int_eq(json_number(without, "player_y"), 192);
    write_text("s.txt", "wait 20\nfire 1\n");
    ck_assert_int_eq(json_number(shell_expect(0, "%s", run).out, "player_look"), 0);
}
END_TEST

/* The second game is lost without a shot. The gauge is full while the best is on show. */
START_TEST(the_best_score_takes_turns_with_the_last_between_games)
{
    static const char shown[] =
        "twin64 run swarm --script s.txt --trace - %s | awk -F, '"
        "NR == 1 { for (n = 1; n <= NF; ++n) at[$n] = n }"
        "NR > 40000 { print $at[\"gauge\"], $at[\"score\"] + 0 }' | sort -u";
    write_text("s.txt", "fire 20000\n");
    const char *const first = shell_expect(0, "twin64 expect swarm --script s.txt").out;
    char expected[32];
    snprintf(expected, sizeof expected, "0 0\n255 %ld\n",
             strtol(first + strlen("#define EXPECT_SCORE"), NULL, 10));
    write_text("s.txt", "fire 20000\nwait 1\nfire 1\nwait 20520\n");
    ck_assert_str_eq(shell_expect(0, shown, "").out, expected);
    assert_contains(shell_expect(0, "twin64 expect swarm --script s.txt").out, "EXPECT_SCORE 0\n");
    ck_assert_str_eq(
        shell_expect(0, shown, "--data $SOURCE/tests/released/data/swarm/waves.json").out, "0 0\n");
}
END_TEST

START_TEST(long_generated_play_breaks_no_invariant_and_starves_nothing)
{
    const char *const report =
        shell_expect(0, "twin64 run swarm --seed 5 --frames 500000 --objects | "
                        "awk 'NR > 1 && $3 > 0 && $5 <= 11 { ++fair } END { print fair }'")
            .out;
    ck_assert_str_eq(report, "12\n");
}
END_TEST

/* The third worked example, whose frames repeat in threes: A C, B, A C. */
START_TEST(a_scene_is_reported_with_the_costs_that_it_gives)
{
    write_text("scene.json",
               "{\"setup\": 4, \"skip\": 0, \"objects\": [{\"y\": 20, \"height\": 16},"
               "{\"y\": 40, \"height\": 16}, {\"y\": 60, \"height\": 16},"
               "{\"y\": 200, \"height\": 2}]}");
    ck_assert_str_eq(
        shell_expect(0, "twin64 run swarm --data scene.json --frames 300 --objects").out,
        "object    visible      drawn    share   longest gap\n"
        "     0        300        200    66.7%             1\n"
        "     1        300        100    33.3%             2\n"
        "     2        300        200    66.7%             1\n");
    assert_contains(
        shell_expect(0, "twin64 run swarm --data scene.json --frames 300 --objects --json | "
                        "tr -d ' \\t\\n'")
            .out,
        "\"objects\":[{\"object\":0,\"visible\":300,\"drawn\":200,\"share\":0.66");
    assert_contains(shell_expect(2, "twin64 diff swarm --data scene.json").err,
                    "setup 4 and skip 0, which only the host can run");
}
END_TEST

START_TEST(a_scenes_objects_drift_and_wrap)
{
    write_text("scene.json", "{\"objects\": [{\"x\": 3, \"y\": 188, \"height\": 2, \"dx\": -2,"
                             "\"dy\": 1, \"every\": 3}]}");
    const char *const state =
        shell_expect(0, "twin64 run swarm --data scene.json --frames 16 | tr -s ' '").out;
    assert_contains(state, " object_x_0 153\n");
    assert_contains(state, " object_y_0 193\n");
    assert_contains(shell_expect(0, "twin64 run swarm --data scene.json --frames 16 --objects").out,
                    "     0         12         12   100.0%             0\n");
}
END_TEST

static const char *const bad_data[][2] = {
    {"{}", "either \"objects\", for a scene, or \"waves\""},
    {"{\"objects\": []}", "objects: 0 objects, but there must be at least 1"},
    {"{\"objects\": [1,2,3,4,5,6,7,8,9,10,11,12,13]}", "there may be 12 at most"},
    {"{\"objects\": [{\"y\": 1}]}", "objects[0]: give either \"height\""},
    {"{\"objects\": [{\"y\": 1, \"height\": 7}]}", "objects[0].height: a row is two scanlines"},
    {"{\"objects\": [{\"y\": 1, \"height\": 8, \"x\": 160}]}", "objects[0].x: 160 is not"},
    {"{\"objects\": [{\"y\": 1, \"sprite\": \"bee\"}]}", "\"sprites\" has no 'bee'"},
    {"{\"objects\": [{\"y\": 1, \"sprite\": \"a\"}], \"sprites\": {\"a\": {\"colour\": 2, "
     "\"rows\": [\"####\"]}}}",
     "sprites.a.rows[0]: 4 pixels, but an image here is 8 wide"},
    {"{\"objects\": [{\"y\": 1, \"height\": 2}], \"playfield\": [\"x\"]}",
     "playfield[0]: a pixel is '.' or '#'"},
    {"{\"waves\": []}", "\"sprites\" is missing"}};

START_TEST(bad_data_is_refused_by_its_path)
{
    write_text("bad.json", bad_data[_i][0]);
    const char *const message = shell_expect(2, "twin64 run swarm --data bad.json").err;
    assert_contains(message, "bad.json");
    assert_contains(message, bad_data[_i][1]);
}
END_TEST

static const char *const misfits[][2] = {
    {"verdict swarm", "verdict does not apply to swarm, an Atari 2600 game"},
    {"run swarm --screen", "--screen does not apply to swarm"},
    {"run swarm --model pal", "--model pal does not apply to swarm"},
    {"run swarm --disk .", "--disk does not apply to swarm"},
    {"diff swarm --against vice", "vice does not apply to swarm"},
    {"diff rooms --against stella", "stella does not apply to rooms, a C64 game"},
    {"run rooms --objects", "--objects does not apply to rooms"},
    {"diff swarm --prg $BUILD/games/swarm.dat", "bytes, but a 2600 ROM here has 4096"},
    {"diff swarm --prg $GAMES/vcs_chaos.bin", "has other fields than swarm"}};

START_TEST(what_does_not_apply_says_so)
{
    assert_contains(shell_expect(2, "twin64 %s", misfits[_i][0]).err, misfits[_i][1]);
}
END_TEST

START_TEST(a_state_that_the_kernel_cannot_draw_stops_the_run)
{
    write_text("up.txt", "wait 2\nup 1\n");
    assert_contains(shell_expect(1, "twin64 run $GAMES/vcs_chaos.so --script up.txt").err,
                    "at frame 3, host stops: the game puts 160 in player_x");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_bundled_script_plays_every_wave);
    tcase_add_test(tests, the_bundled_script_keeps_eight_objects_in_the_picture);
    tcase_add_test(tests, a_game_ends_and_fire_must_be_let_go_before_the_next);
    tcase_add_test(tests, the_prompt_shows_between_games_if_the_data_has_one);
    tcase_add_test(tests, the_best_score_takes_turns_with_the_last_between_games);
    tcase_add_test(tests, long_generated_play_breaks_no_invariant_and_starves_nothing);
    tcase_add_test(tests, a_scene_is_reported_with_the_costs_that_it_gives);
    tcase_add_test(tests, a_scenes_objects_drift_and_wrap);
    tcase_add_loop_test(tests, bad_data_is_refused_by_its_path, 0, COUNT_OF(bad_data));
    tcase_add_loop_test(tests, what_does_not_apply_says_so, 0, COUNT_OF(misfits));
    tcase_add_test(tests, a_state_that_the_kernel_cannot_draw_stops_the_run);
}
