/* starwatch's engine, on the host and on the built-in machine. */
#include "model/starwatch/playing.h"

static const struct {
    const char *name;
    const char *agreement;
} traces[] = {{"walk", "agree on 45 commands"},
              {"edge", "agree on 46 commands"},
              {"a", "agree on 240 commands"},
              {"c", "agree on 243 commands"}};

START_TEST(every_command_gives_the_reference_row)
{
    const char *const report =
        shell_expect(0, "twin64 diff starwatch --against $REFERENCE/starwatch-%s.csv",
                     traces[_i].name)
            .out;
    assert_contains(report, traces[_i].agreement);
    assert_contains(report, "compared: room, score, turns, over, carried, lit\n");
    shell_expect(0, "twin64 diff starwatch --script $REFERENCE/starwatch-%s.csv", traces[_i].name);
}
END_TEST

START_TEST(the_walk_wins_and_shows_every_picture)
{
    const char *const screen = shell_expect(0, "twin64 run starwatch --screen").out;
    assert_contains(screen, "\n TOWER              SCORE 100  TURNS  37\n");
    assert_contains(screen, "\nYOU HAVE SCORED 100 OUT OF 100 IN 37\nTURNS.\nRANK: STARGAZER.\n"
                            "PRESS RETURN TO PLAY AGAIN.\n");
    ck_assert_str_eq(
        shell_expect(
            0, "twin64 run starwatch --trace - | awk -F, 'NR == 1 { while ($++c != \"picture\"); }"
               " NR > 1 && !seen[$c]++ { ++n } END { print n }'")
            .out,
        "13\n");
}
END_TEST

static const struct {
    const char *commands;
    const char *printed;
    int turns;
} replies[] = {
    {"the", "SAY AGAIN?", 0},
    {"the xyzzy lamp", "I DON'T KNOW THE WORD XYZZY.", 0},
    {"lamp get", "I DON'T KNOW THE WORD LAMP.", 0},
    {"get up lam", "I DON'T KNOW THE WORD LAM.", 0},
    {"lanterns", "WITH THE\nLANTERNS?", 0},
    {"get", "WHAT?", 1},
    {"gex\\b\\b\\b\\bi", ">I\nYOUR HANDS ARE EMPTY.", 1},
    {"abcdefghijklmnopqrstuvwxyz0123456789#+", "WORD\nABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.", 0},
    {"go                                 nw", "\nEXITS: N S E W.", 1},
    {"quit", "IN 1 TURN.\nRANK: SLEEPYHEAD.\nPRESS RETURN TO PLAY AGAIN.", 1},
    {"n;quit;ignored", "EXITS: N.", 0},
    {"n;e;x chest", "IT IS CLOSED.", 3},
    {"n;e;open box;look", "YOU SEE A SEA CHEST AND A NET.\nTHE CHEST HOLDS AN OIL LAMP.\nEXITS: W.",
     4},
    {"get it", "I DON'T KNOW WHAT \"IT\" IS.", 0},
    {"n;e;x net;w;e;pick it up;i", "YOU HAVE A NET.", 7},
    {"n;e;net;get it", "TAKEN.", 3},
    {"n;e;open chest;get all", "A NET: TAKEN.\nAN OIL LAMP: TAKEN.", 4},
    {"n;e;open chest;get all;drop all;undo;i", "YOU HAVE A NET AND AN OIL LAMP.", 5},
    {"get all;drop all;open all",
     "OPEN THINGS.\n>DROP ALL\nYOUR HANDS ARE EMPTY.\n>OPEN ALL\nYOU CAN ONLY", 3},
    {"again", "THERE IS NOTHING TO REPEAT.", 0},
    {"n;xyzzy;g", " PORCH ", 2},
    {"n;undo;again", " GARDEN ", 1},
    {"n;n;undo;undo", "THERE IS NOTHING TO UNDO.", 1},
    {"n;quit;;undo", "THERE IS NOTHING TO UNDO.", 0},
    {TO_THE_HALL ";d;get all", "OPEN THINGS.\nSOMETHING RUSTLES", 15},
    {TO_THE_HALL ";d;drop all", "A BRASS KEY: DROPPED.\nSOMETHING RUSTLES", 15}};

START_TEST(a_command_gets_its_reply)
{
    char *const turns = memory_printf("  TURNS %3d\n", replies[_i].turns);
    assert_plays("", replies[_i].commands, replies[_i].printed);
    assert_plays("", replies[_i].commands, turns);
    free(turns);
}
END_TEST

START_TEST(the_input_line_shows_what_is_typed)
{
    write_text("s", "type\ntype HELP\nkeys GET LAX\\bM\n");
    assert_contains(shell_expect(0, "twin64 run starwatch --script s --screen").out,
                    "~\n>GET LAM#\n");
    assert_plays("", "help", "~\n>#\n");
}
END_TEST

START_TEST(turns_stop_at_999)
{
    shell_expect(0, "echo type >s; yes type I | head -1005 >>s");
    assert_contains(shell_expect(0, "twin64 run starwatch --script s --screen").out, "TURNS 999\n");
}
END_TEST

static long long value_after(const char *options, const char *script, const char *name)
{
    write_text("s", script);
    return json_number(shell_expect(0, "twin64 run starwatch --script s --json %s", options).out,
                       name);
}

START_TEST(only_a_new_press_of_fire_starts_a_game)
{
    ck_assert_int_eq(value_after("", "wait 99\n", "room"), 0);
    ck_assert_int_eq(value_after("", "wait 3\nfire 1\nwait 99\n", "room"), 1);
    ck_assert_int_eq(value_after("", "type\nfire 1\nfire keys QUIT\\n\nfire 99\n", "over"), 2);
    ck_assert_int_eq(value_after("", "type\ntype QUIT\nfire 9\n", "over"), 0);
    ck_assert_int_eq(value_after("", "type\nkeys QUIT\\n\\n\nwait 2\nkeys \\n\nwait 99\n", "over"),
                     2);
}
END_TEST

START_TEST(ten_keys_wait_while_the_game_is_busy)
{
    ck_assert_int_eq(
        value_after("", "type\nkeys N\\n\nkeys I\\nI\\nI\\nI\\nI\\nI\\n\nwait 99\n", "turns"), 6);
}
END_TEST

START_TEST(the_state_does_not_tell_how_a_line_was_typed)
{
    static const char last_row[] =
        "twin64 run starwatch --script s --frames 300 --trace - | tail -1";
    write_text("s", "type\ntype HELP ME PLEASE\ntype GO N\n");
    char *const quick = memory_printf("%s", shell_expect(0, "%s", last_row).out);
    write_text("s",
               "type\ntype HELP ME PLEASE\nkeys G\nwait 5\nkeys O SOU\nkeys \\b\\b\\b\ntype N\n");
    ck_assert_str_eq(shell_expect(0, "%s", last_row).out, quick);
    free(quick);
}
END_TEST

START_TEST(a_long_reply_waits_at_more)
{
    write_text("s", "type\nkeys READ LOG\\n\nwait 99\n");
    const char *const screen =
        shell_expect(0, "twin64 run starwatch --script s --screen " LIGHTHOUSE).out;
    assert_contains(screen, "TURNS   1\n1\n2\n");
    assert_contains(screen, "\n14\n~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~\n MORE\n");
    ck_assert_int_eq(
        value_after(LIGHTHOUSE, "type\nkeys READ LOG\\n\nwait 99\nkeys E\\n\nwait 99\n", "room"),
        2);
    assert_plays(LIGHTHOUSE, "read log;e", "\n15\n16\n>E\n");
}
END_TEST

START_TEST(another_world_plays_on_both_machines)
{
    assert_plays(
        LIGHTHOUSE,
        "get coin;get coin;toll;drop torch;e;w;get torch;drop coin;e;open locker;get can;w;ring "
        "bell",
        "THE LIGHT HAS GONE OUT.\n"
        "SPRAY - \"EVERYWHERE\"...\nYOU CAN SEE A PENNY AND A CROWN.\nWAYS: E.\n"
        ">GET COIN\nGOT IT.\n>GET COIN\nYOUR HANDS ARE FULL.\n>TOLL\nDONG.\n"
        ">DROP TORCH\nDROPPED.\n>E\nIT IS TOO DARK TO SEE.\n>W\nSPRAY - \"EVERYWHERE\"...\n"
        "YOU CAN SEE A TORCH AND A CROWN.\nWAYS: E.\n>GET TORCH\nGOT IT.\n>DROP COIN\nDROPPED.\n"
        ">E\nSHELVES.\nYOU CAN SEE A LOCKER.\nWAYS: W.\n>OPEN LOCKER\nOPENED.\n"
        "INSIDE IS A CAN OF OIL.\n>GET CAN\nGOT IT.\n>W\nSPRAY - \"EVERYWHERE\"...\n"
        "YOU CAN SEE A PENNY AND A CROWN.\nWAYS: E.\n>RING BELL\nTHE GREAT LAMP.\nIT SHINES.\n"
        "YOU HAVE SCORED 3 OUT OF 3 IN 13 TURNS.\nRANK: KEEPER.\n");
    shell_expect(0, "twin64 diff starwatch --script s " LIGHTHOUSE);
    shell_expect(0, "twin64 diff starwatch --seed 1 --frames 30000 " LIGHTHOUSE);
}
END_TEST

START_TEST(generated_typing_agrees_and_misses_no_frame)
{
    const char *const report =
        shell_expect(0, "twin64 diff starwatch --seed %d --frames 30000 --json", _i).out;
    ck_assert_int_eq(json_number(report, "missed_frames"), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_command_gives_the_reference_row, 0, COUNT_OF(traces));
    tcase_add_test(tests, the_walk_wins_and_shows_every_picture);
    tcase_add_loop_test(tests, a_command_gets_its_reply, 0, COUNT_OF(replies));
    tcase_add_test(tests, the_input_line_shows_what_is_typed);
    tcase_add_test(tests, turns_stop_at_999);
    tcase_add_test(tests, only_a_new_press_of_fire_starts_a_game);
    tcase_add_test(tests, ten_keys_wait_while_the_game_is_busy);
    tcase_add_test(tests, the_state_does_not_tell_how_a_line_was_typed);
    tcase_add_test(tests, a_long_reply_waits_at_more);
    tcase_add_test(tests, another_world_plays_on_both_machines);
    tcase_add_loop_test(tests, generated_typing_agrees_and_misses_no_frame, 1, 4);
}
