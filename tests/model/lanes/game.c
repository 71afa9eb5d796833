/* lanes as a game, on the host. */
#include "support/support.h"

static const char *screen_after(const char *options, const char *script)
{
    write_text("s.txt", script);
    return shell_expect(0, "twin64 run lanes --script s.txt --screen %s", options).out;
}

START_TEST(the_script_gives_the_committed_values)
{
    shell_expect(0, "twin64 expect lanes | cmp - $SOURCE/data/lanes/expect.h");
    const char *const screen = shell_expect(0, "twin64 run lanes --screen").out;
    assert_contains(screen, "SCORE 005120   WAVE 04");
    assert_contains(screen, "NOODLES");
}
END_TEST

START_TEST(the_title_leads_to_the_monitor_and_back)
{
    assert_contains(screen_after("", "wait 10\n"), "PRESS FIRE TO FIGHT");
    assert_lacks(screen_after("", "wait 10\n"), "MONITOR");
    assert_contains(screen_after("", "down 256\n"), "FRAME   256   PASS    002  RESULT PASS");
    const char *const screen = screen_after("", "down 1\nwait 50\ndown 50\n");
    assert_contains(screen, "PRESS FIRE TO FIGHT");
    assert_lacks(screen, "RESULT");
}
END_TEST

/* Holding fire beats a few enemies, but it does not win. */
START_TEST(a_game_ends_and_starts_again_with_the_best_score_kept)
{
    write_text("hold.txt", "fire 15000\n");
    shell_expect(0, "twin64 run lanes --script hold.txt --trace t.csv");
    shell_expect(0,
                 "awk -F, 'NR == 1 { for (i = 1; i <= NF; ++i) at[$i] = i } "
                 "NR > 1 && $at[\"phase\"] == 4 { print \"fire\", $1 + 60; exit }' t.csv > s.txt");
    const char *screen = shell_expect(0, "twin64 run lanes --script s.txt --screen").out;
    assert_contains(screen, "G A M E    O V E R");
    assert_lacks(screen, "BEST 000000");

    screen =
        shell_expect(
            0, "printf 'wait 1\\nfire 40\\n' >> s.txt; twin64 run lanes --script s.txt --screen")
            .out;
    assert_contains(screen, "SCORE 000000   WAVE 01");
    assert_contains(screen, "HERE THEY COME");
    assert_lacks(screen, "BEST 000000");

    assert_contains(shell_expect(0, "twin64 run lanes --script hold.txt --screen").out,
                    "PRESS FIRE TO FIGHT");
}
END_TEST

START_TEST(the_invariants_hold_on_generated_input)
{
    shell_expect(0, "twin64 run lanes --seed %d --frames 200000", _i);
}
END_TEST

/* Against enemies who do no harm, the waves come round again and again, and their fury does. */
START_TEST(the_waves_come_round_with_more_fury)
{
    shell_expect(0, "sed '/\"ending\"/d; /\"look\": \"hero\"/s/\"damage\": 2/\"damage\": 24/; "
                    "/\"look\": \"[pnb]/s/\"damage\": [0-9]*/\"damage\": 0/' "
                    "$SOURCE/data/lanes/game.json > g.json");
    write_text("hold.txt", "fire 60000\n");
    const char *const state =
        shell_expect(0, "twin64 run lanes --data g.json --script hold.txt --json").out;
    ck_assert_int_gt(json_number(state, "wave_number"), 13);
    ck_assert_int_gt(json_number(state, "fury"), 0);
    ck_assert_int_eq(json_number(state, "lives"), 0);
}
END_TEST

START_TEST(a_script_may_drive_an_actor_of_a_game)
{
    shell_expect(0, "sed '/save_name/d; s/\"x\": 343, \"y\": 220, .*/\"x\": 184, \"y\": 180, "
                    "\"facing\": \"left\", "
                    "\"fighter\": \"razor\", \"script\": [{\"do\": \"attack\", \"frames\": 50}]}/; "
                    "s/\"at_once\": 3/\"at_once\": 2/' $SOURCE/data/lanes/game.json > g.json");
    write_text("s.txt", "fire 1\nwait 79\n");
    const char *const values =
        shell_expect(0, "twin64 expect lanes --data g.json --script s.txt").out;
    assert_contains(values, "EXPECT_HITS 2\n");
    assert_contains(values, "EXPECT_HEALTH 18\n");
}
END_TEST

static const struct {
    const char *script;
    const char *best;
} victories[] = {{"victory.txt", "BEST 042820"}, {"victory-for-two.txt", "BEST 042960"}};

/* The C64 writes the disk, and the PC reads it. */
START_TEST(a_script_reaches_the_ending_and_its_score_is_kept)
{
    const char *const script = victories[_i].script;
    shell_expect(
        0,
        "twin64 diff lanes --script $SOURCE/data/lanes/%s --model ntsc --on-time --pixels-every 49",
        script);
    assert_contains(
        shell_expect(
            0, "twin64 run lanes --script $SOURCE/data/lanes/%s --on 6502 --disk d.d64 --screen",
            script)
            .out,
        "T H E    E N D");
    assert_contains(screen_after("--disk d.d64", "wait 9\n"), victories[_i].best);
}
END_TEST

/* The first player starts 30 pixels to the left of the second, and faces him. */
START_TEST(two_players_have_a_joystick_each_and_cannot_hurt_each_other)
{
    assert_contains(screen_after("", "wait 2\nfire2 1\nwait 40\n"), "MAX");
    assert_lacks(screen_after("", "wait 2\nfire 1\nwait 40\n"), "MAX");
    write_text("s.txt", "wait 2\nfire2 1\nwait 30\nup2 20\nfire+fire2 20\n");
    shell_expect(0, "twin64 run lanes --script s.txt --trace t.csv");
    ck_assert_str_eq(
        shell_expect(0, "awk -F, 'NR == 1 { for (i = 1; i <= NF; ++i) at[$i] = i } "
                        "END { print $at[\"x_1\"] - $at[\"x_0\"], $at[\"y_0\"], $at[\"y_1\"], "
                        "$at[\"attack_0\"], $at[\"attack_1\"], $at[\"hits\"] }' t.csv")
            .out,
        "30 180 180 5 5 0\n");
}
END_TEST

START_TEST(the_boss_rises_twice)
{
    const char *const state =
        shell_expect(0,
                     "twin64 run lanes --script $SOURCE/data/lanes/victory.txt --trace - | "
                     "awk -F, 'NR == 1 { for (i = 1; i <= NF; ++i) at[$i] = i; next } "
                     "{ for (n = 1; n < 4; ++n) if ($at[\"rage_\" n] > most) "
                     "print most = $at[\"rage_\" n], $at[\"health_\" n], $at[\"wave_number\"] }'")
            .out;
    ck_assert_str_eq(state, "1 24 13\n2 24 13\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_script_gives_the_committed_values);
    tcase_add_test(tests, the_title_leads_to_the_monitor_and_back);
    tcase_add_test(tests, a_game_ends_and_starts_again_with_the_best_score_kept);
    tcase_add_loop_test(tests, the_invariants_hold_on_generated_input, 1, 5);
    tcase_add_test(tests, the_waves_come_round_with_more_fury);
    tcase_add_loop_test(tests, a_script_reaches_the_ending_and_its_score_is_kept, 0,
                        COUNT_OF(victories));
    tcase_add_test(tests, two_players_have_a_joystick_each_and_cannot_hurt_each_other);
    tcase_add_test(tests, the_boss_rises_twice);
    tcase_add_test(tests, a_script_may_drive_an_actor_of_a_game);
}
