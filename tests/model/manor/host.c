/* manor's rules, its packer and its high score, mostly in a world of two small rooms. */
#include "support/support.h"

#define COTTAGE_PATH "$SOURCE/tests/model/manor/cottage.json"
#define COTTAGE "--data " COTTAGE_PATH

/* The hero then stands at (48, 32) in the yard. The door is at column 6 of that row. */
#define START "wait 8\nfire 1\nwait 15\n"
#define GET_KEY "up 8\nleft 16\nright 32\n"
#define GET_GEM "left 8\ndown 8\nleft 8\nright 8\nup 8\nright 8\n"
#define WIN GET_KEY "down 8\nright 160\nwait 80\n"
#define BURN "left 16\nwait 80\n"

static const char *run(const char *script, const char *options)
{
    write_text("s", script);
    return shell_expect(0, "twin64 run manor --script s " COTTAGE " %s", options).out;
}

static const struct {
    const char *script;
    const char *field;
    int value;
} rules[] = {
    {"wait 99\n", "phase", 0},
    {START "right 40\n", "x", 80},                  /* the door is locked */
    {START GET_KEY "down 8\nright 16\n", "x", 112}, /* and opens to its key */
    {START GET_KEY "down 3\nright 13\n", "x", 96},  /* from 10 pixels above, the hero slides in */
    {START GET_KEY "down 2\nright 30\n", "x", 80},  /* but not from 12 */
    {START GET_KEY "down 8\nright 1\nleft 1\ndown 5\nright 13\n", "x", 96}, /* and from below */
    {START "up right 40\n", "x", 80},                                       /* along a wall */
    {START GET_GEM GET_GEM, "score", 100},   /* a gem is taken once */
    {START "down 8\nwait 50\n", "lives", 2}, /* spikes that are down */
    {START "down 8\nwait 60\n", "lives", 1}, /* and up */
    {START BURN, "x", 48},                   /* back to where the hero came in */
    {START BURN BURN, "phase", 3},
    {START BURN BURN "wait 80\nfire 9\nwait 9\nfire 9\n", "lives", 2},
    {START GET_KEY "down 8\nright 144\nwait 200\n", "lives", 1}, /* the bat */
    {START WIN, "score", 2300}};

START_TEST(a_rule_holds)
{
    ck_assert_int_eq(json_number(run(rules[_i].script, "--json"), rules[_i].field),
                     rules[_i].value);
}
END_TEST

START_TEST(the_screen_says_what_has_happened)
{
    assert_contains(run("wait 30\n", "--screen"), "COTTAGE");
    assert_contains(run(START "right 40\n", "--screen"), "NO KEY TO THE DOOR");
    assert_contains(run(START GET_KEY, "--screen"), "YOU FIND THE KEY");
    assert_contains(run(START BURN BURN, "--screen"), "LOST");
    assert_contains(run(START WIN, "--screen"), "FOUND");
}
END_TEST

START_TEST(only_a_better_score_is_kept)
{
    run(START WIN, "--disk d.d64");
    assert_contains(run("wait 30\n", "--disk d.d64 --screen"), "BEST 02300");
    run(START GET_GEM BURN BURN "wait 80\n", "--disk d.d64");
    assert_contains(run("wait 30\n", "--disk d.d64 --screen --on 6502"), "BEST 02300");
    run(START GET_GEM WIN, "--disk d.d64 --on 6502");
    assert_contains(run("wait 30\n", "--disk d.d64 --screen"), "BEST 02400");
    assert_contains(run(START WIN, "--disk no-drive --screen"), "BEST 02300");
}
END_TEST

START_TEST(solve_wins_the_bundled_world)
{
    shell_expect(0, "twin64 solve manor --goal 'won==1 && keys==63 && lives>=5' --out won.txt");
    assert_contains(shell_expect(0, "twin64 expect manor --script won.txt").out, "WON 1");
}
END_TEST

START_TEST(the_bundled_script_wins_and_no_frame_is_late)
{
    assert_contains(shell_expect(0, "twin64 verdict manor --on 6502 --model ntsc "
                                    "--expect $SOURCE/data/manor/expect.h")
                        .out,
                    "green (PASS)");
    assert_contains(shell_expect(0, "twin64 run manor --screen").out, "YOU HAVE FOUND PEPPER!");
    const char *const report =
        shell_expect(0, "twin64 diff manor --seed 1 --frames 10000 --model ntsc --json").out;
    ck_assert_int_eq(json_number(report, "missed_frames"), 0);
}
END_TEST

static const char *const mistakes[][2] = {
    {"s/#k\\./#q./", "rooms.yard.map[1]: column 1 has a letter that is not in \"tiles\""},
    {"s/#k\\./#k/", "rooms.yard.map[1]: the row has 19 tiles"},
    {"s/#k\\./.k./", "rooms.yard: its wall has a gap at column 0, row 1, but no exit left"},
    {"s/\"\\.\\.\\.@/\"#..@/", "rooms.yard.exits.right: that room needs just one gap"},
    {"s/\"right\": \"loft\"/\"right\": \"lift\"/", "there is no room 'lift'"},
    {"s/\"column\": 3/\"column\": 0/", "start: that tile is not floor"},
    {"s/\"opens\": \"D\"/\"opens\": \"f\"/", "tiles.k.opens: that is not a door"},
    {"s/D\\.\\./D.D/", "only one door for each key"},
    {"s/\"black\"/\"grey\"/", "only colours 0 to 7"},
    {"s/\\[2, 3\\]/[2, 3], [2, 2]/", "a path has 2 points, or 4"}};

START_TEST(a_broken_world_is_refused_with_its_place_and_cause)
{
    shell_expect(0, "sed '%s' " COTTAGE_PATH " >w.json", mistakes[_i][0]);
    assert_contains(shell_expect(2, "twin64 expect manor --data w.json").err, mistakes[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rule_holds, 0, COUNT_OF(rules));
    tcase_add_test(tests, the_screen_says_what_has_happened);
    tcase_add_test(tests, only_a_better_score_is_kept);
    tcase_add_test(tests, solve_wins_the_bundled_world);
    tcase_add_test(tests, the_bundled_script_wins_and_no_frame_is_late);
    tcase_add_loop_test(tests, a_broken_world_is_refused_with_its_place_and_cause, 0,
                        COUNT_OF(mistakes));
}
