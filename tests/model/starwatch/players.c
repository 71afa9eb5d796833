/* What players type: other wordings, scenery, several commands on a line, and dead ends. */
#include "model/starwatch/playing.h"

#define TO_THE_TOWER                                                                              \
    TO_THE_HALL ";E;OPEN DRAWER;GET MATCHES;USE MATCHES;W;D;OPEN CRATE;GET LENS;U;U;N;OPEN DESK;" \
                "GET WINDER;S;D;USE WINDER;CLIMB STAIRS;CLIMB LADDER;USE LENS"

static const struct {
    const char *commands;
    const char *printed;
    int turns;
} replies[] = {
    {TO_THE_TOWER ";look through telescope", "RANK: STARGAZER.", 33},
    {TO_THE_TOWER ";use the great brass telescope", "RANK: STARGAZER.", 33},
    {"n;e;get net;leave;enter pond;fish", "UP COMES A BRASS KEY", 6},
    {"n;w;fish", "IT IS OUT OF REACH.", 3},
    {"x me;wait;z", "BEDTIME.\n>WAIT\nTHE STARS WHEEL", 3},
    {"open gate;enter;go to house;x pillars", "THE STONE IS COLD", 4},
    {"n;x pillars", "YOU DON'T SEE THAT HERE.", 2},
    {"n;get sundial", "BETTER LEFT WHERE IT IS.", 2},
    {"n;e;x labels;w;x labels", "OF THE WORLD.\n>W", 5},
    {"n then e, open sea chest. get all", ">GET ALL\nA NET: TAKEN.\nAN OIL LAMP: TAKEN.\n", 4},
    {"n and e;open chest;get lamp and net;i", "YOU HAVE A NET AND AN OIL LAMP.", 6},
    {"n,,then.e.", " SHED ", 2},
    {".", "SAY AGAIN?", 0},
    {"n. frob. e", "WORD FROB.\n(I LEFT THE REST OF THE LINE UNDONE.)\n", 1},
    {"quit. n", "(I LEFT THE REST OF THE LINE UNDONE.)\nYOU HAVE SCORED", 1},
    {"load. n", "NO SAVED GAME.\n(I LEFT THE REST", 0},
    {"go n e", ">GO N E\n(I IGNORED E AND WHAT FOLLOWS.)\n", 1},
    {"n;e;get net chest", "(I IGNORED CHEST AND WHAT FOLLOWS.)\nTAKEN.", 3},
    {"n;e;pick net up;drop net in chest", ">PICK NET UP\nTAKEN.\n>DROP NET IN CHEST\nDROPPED.", 4},
    {"i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.n", "(THE LINE WAS FULL, SO ITS END IS LOST.)", 18},
    {TO_THE_HALL ";d;drop lamp. u", "TYPE UNDO TO GO\nBACK TO WHEN YOU COULD.\n(I LEFT", 15},
    {TO_THE_HALL ";d;drop all;u;e;undo;i", "YOU HAVE AN OIL LAMP AND A BRASS KEY.", 15},
    {TO_THE_HALL ";e;open drawer;get all;w;d;drop matches", "YOU CAN NO LONGER WIN.", 19},
    {TO_THE_HALL ";d;drop lamp;save;undo;load", "CAN'T SEE A THING.\nTHE LAMP HAS ROLLED", 15}};

START_TEST(a_line_gets_its_reply)
{
    char *const turns = memory_printf("  TURNS %3d\n", replies[_i].turns);
    const char *const out = play("", replies[_i].commands);
    assert_contains(out, replies[_i].printed);
    assert_contains(out, turns);
    free(turns);
}
END_TEST

START_TEST(both_machines_agree_on_all_those_lines_in_time)
{
    struct buffer all = {0};
    for (size_t at = 0; at < COUNT_OF(replies); ++at) {
        buffer_print(&all, "%s;quit;;", replies[at].commands);
    }
    write_commands((const char *)all.bytes);
    free(all.bytes);
    const char *const report =
        shell_expect(0, "twin64 diff starwatch --script s --model ntsc --json").out;
    ck_assert_int_eq(json_number(report, "missed_frames"), 0);
}
END_TEST

START_TEST(matches_dropped_by_lamplight_are_no_dead_end)
{
    const char *const out =
        play("", TO_THE_HALL ";e;open drawer;get all;light lamp;drop lamp;w;d;drop matches");
    assert_contains(out, ">DROP MATCHES\nDROPPED.");
    ck_assert_ptr_null(strstr(out, "NO LONGER"));
}
END_TEST

START_TEST(a_world_without_separators_reads_one_command)
{
    assert_plays(LIGHTHOUSE, "e. w;go east then west;i",
                 "I DON'T KNOW THE WORD E..\n>GO EAST THEN WEST\nSHELVES.");
}
END_TEST

START_TEST(a_save_of_the_first_release_loads)
{
    shell_expect(0, "cp -r $SOURCE/tests/model/starwatch/released d");
    assert_plays("--disk d", "load", " PORCH              SCORE  10  TURNS  12\n");
}
END_TEST

#define WITH_WORLD "twin64 expect starwatch --frames 1 --data "

START_TEST(the_packer_warns_of_nouns_that_cannot_be_examined)
{
    ck_assert_str_eq(shell_expect(0, WITH_WORLD "$SOURCE/data/starwatch/world.json").err, "");
    shell_expect(0, "sed -e '/\"sundial\": /d' -e 's/ and smells of pond/ on a red string/' "
                    "$SOURCE/data/starwatch/world.json >w.json");
    const char *const err = shell_expect(0, WITH_WORLD "w.json").err;
    assert_contains(err,
                    "warning: w.json: rooms.garden.text: the player cannot examine 'sundial'.");
    assert_contains(err, "things.key.text: the player cannot examine 'red string'.");
}
END_TEST

static const char *const mistakes[][3] = {
    {"\"Shelves.\",", "\"Shelves.\", \"scenery\": {\"sea\": {\"way\": \"up\"}},",
     "rooms.store.scenery.sea.way: there is no exit that way"},
    {"\"flags\"", "\"scenery\": {\"northern\": \"Lights.\"}, \"flags\"",
     "'northern' has the stem of 'north'"},
    {"\"flags\"", "\"separators\": [], \"skipped\": [\"mr.\"], \"flags\"", "'mr.' has punctuation"},
    {"\"ring\", \"do\"", "\"ring\", \"as\": [\"look\"], \"do\"", "\"do\" or \"as\", but not both"},
    {"\"flags\"", "\"dead_ends\": [{\"if\": {\"lies\": {\"cion\": \"store\"}}}], \"flags\"",
     "dead_ends[0].if.lies.cion: there is no thing 'cion'"}};

START_TEST(a_mistake_in_a_new_rule_is_named)
{
    write_changed_world(mistakes[_i][0], mistakes[_i][1]);
    assert_contains(shell_expect(2, WITH_WORLD "w.json").err, mistakes[_i][2]);
}
END_TEST

START_TEST(rewordings_that_go_round_in_a_circle_end)
{
    write_changed_world("\"ring\", \"do\": [{\"say\": \"Dong.\"}]", "\"ring\", \"as\": [\"ring\"]");
    assert_plays("--data w.json", "ring bell", "NOTHING HAPPENS.");
}
END_TEST

START_TEST(a_command_of_many_words_makes_no_frame_late)
{
    write_text("long.txt", "type N\ntype E\ntype OPEN CHEST\n"
                           "type UNDO NET HATCH OUT POND STARS IT IT NORTH\n");
    assert_contains(
        shell_expect(0, "twin64 diff starwatch --script long.txt --model ntsc --on-time").out,
        "loads: 1 frame");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_line_gets_its_reply, 0, COUNT_OF(replies));
    tcase_add_test(tests, both_machines_agree_on_all_those_lines_in_time);
    tcase_add_test(tests, matches_dropped_by_lamplight_are_no_dead_end);
    tcase_add_test(tests, a_world_without_separators_reads_one_command);
    tcase_add_test(tests, a_command_of_many_words_makes_no_frame_late);
    tcase_add_test(tests, a_save_of_the_first_release_loads);
    tcase_add_test(tests, the_packer_warns_of_nouns_that_cannot_be_examined);
    tcase_add_loop_test(tests, a_mistake_in_a_new_rule_is_named, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, rewordings_that_go_round_in_a_circle_end);
}
