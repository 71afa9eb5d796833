/* twin64 fuzz: its campaigns, and what it makes of each kind of failure. */
#include <stdlib.h>

#include "support/support.h"

#define MAZE "$GAMES/maze.so"

START_TEST(a_game_with_a_keyboard)
{
    assert_contains(shell_expect(0, "twin64 fuzz starwatch --frames 3000").out,
                    "0 findings in 3000 frames");
    assert_contains(shell_expect(2, "twin64 fuzz swarm").err, "does not apply");
}
END_TEST

START_TEST(shards_share_a_campaign_out)
{
    shell_expect(0, "parallel --will-cite twin64 fuzz " MAZE
                    " --frames 15001 --jobs 1 --json --shard {}/3 '>shard{}' ::: 0 1 2 3");
    ck_assert_str_eq(shell_expect(0, "grep -h -m1 frames shard[123] | tr -cd '0-9,'").out,
                     "5001,5000,5000,");
    ck_assert_int_eq(
        strtol(shell_expect(0, "grep -h digest shard[123] | sort -u | wc -l").out, NULL, 10), 3);
    shell_expect(0, "cmp shard0 shard3");
}
END_TEST

START_TEST(lines_never_reached_are_listed)
{
    const char *const told = shell_expect(0, "twin64 fuzz " MAZE " --frames 5000").out;
    assert_contains(told, "never reached:\n");
    assert_contains(told, "tests/analysis/search/maze.c: ");
}
END_TEST

static const struct {
    int trap;
    const char *sentence;
} traps[] = {{1, "host stops: an invariant does not hold: game.score < 200"},
             {2, "host crashes"},
             {5, "host hangs"}};

START_TEST(a_failure_of_the_host_is_a_finding)
{
    shell_expect(0, "echo '{\"trap\": %d}' >trap.json", traps[_i].trap);
    const char *const told =
        shell_expect(1, "twin64 fuzz " MAZE " --data trap.json --frames 100000 --findings 1").out;
    assert_contains(told, traps[_i].sentence);
    assert_contains(told, "--data trap.json --script maze-");
    shell_expect(0, "test $(cat maze-*.txt | wc -l) -le 2");
}
END_TEST

START_TEST(a_fault_of_the_6502_is_a_finding)
{
    const char *const told = shell_expect(1, "twin64 fuzz rooms --prg $GAMES/rooms_jam.prg "
                                             "--frames 200000 --findings 1 --no-vice --json")
                                 .out;
    assert_contains(told, "\"kind\":\t\"6502\"");
    assert_contains(told, "move.c");
}
END_TEST

START_TEST(a_frame_over_budget_is_a_finding)
{
    assert_contains(shell_expect(1, "twin64 fuzz rooms --budget 1500 --findings 1 --no-vice").out,
                    "and the budget is 1500");
    shell_expect(1, "twin64 profile rooms --script rooms-*.txt --budget 1500");
}
END_TEST

START_TEST(no_file_is_overwritten)
{
    static const char campaign[] = "twin64 fuzz " MAZE " --data trap.json --findings 1 --out a/b";
    write_text("trap.json", "{\"trap\": 1}");
    shell_expect(1, "%s", campaign);
    shell_expect(0,
                 "cat a/b/* >first && name=$(ls a/b) && echo mine >a/b/$name && echo $name >name");
    shell_expect(1, "%s; %s", campaign, campaign);
    shell_expect(0, "grep mine a/b/$(cat name) && cmp first a/b/*-2.txt");
    ck_assert_str_eq(shell_expect(0, "ls -A a/b | wc -l | tr -d ' '").out, "2\n");
}
END_TEST

/* A background job ignores SIGINT, so this sends its like. */
START_TEST(an_interrupt_keeps_what_was_found)
{
    const char *const told =
        shell_expect(1, "twin64 fuzz rooms --budget 1500 --no-vice --seconds 100 >told & "
                        "until grep -q script: told; do sleep 0.05; done; "
                        "kill $!; wait $!; status=$?; cat told rooms-*.txt; exit $status")
            .out;
    assert_contains(told, "1 finding in");
}
END_TEST

START_TEST(a_campaign_that_is_cut_short_does_not_pass)
{
    const char *const told =
        shell_expect(1, "twin64 fuzz rooms --jobs 1 --junit f.xml 2>progress & "
                        "until grep -q ' [1-9][0-9]* frames' progress; do sleep 0.05; done; "
                        "kill $!; wait $!; status=$?; cat f.xml; exit $status")
            .out;
    assert_contains(told, "a signal cut the campaign short");
    assert_contains(told, "failures=\"1\"");
}
END_TEST

START_TEST(workers_die_with_their_parent)
{
    shell_expect(0, "twin64 fuzz rooms --jobs 2 2>progress & "
                    "until grep -q frames progress; do sleep 0.05; done; "
                    "workers=$(pgrep -d, -P $!) && kill -9 $! && for try in $(seq 100); do "
                    "ps -o stat= -p $workers | grep -qv Z || exit 0; sleep 0.05; done; exit 1");
}
END_TEST

static const char *const bad_options[][2] = {
    {"--shard 3/2", "--shard is I/N"},  {"--shard 1", "--shard is I/N"},
    {"--shard 0/0", "--shard is I/N"},  {"--shard 1/9 --frames 8", "nothing to compare"},
    {"--out /dev/null/x", "/dev/null"}, {"--prg none.prg", "none.prg"},
    {"--worker", "only twin64 itself"}};

START_TEST(bad_options_are_refused)
{
    assert_contains(shell_expect(2, "twin64 fuzz rooms %s 3>&-", bad_options[_i][0]).err,
                    bad_options[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_game_with_a_keyboard);
    tcase_add_test(tests, shards_share_a_campaign_out);
    tcase_add_test(tests, lines_never_reached_are_listed);
    tcase_add_loop_test(tests, a_failure_of_the_host_is_a_finding, 0, COUNT_OF(traps));
    tcase_add_test(tests, a_fault_of_the_6502_is_a_finding);
    tcase_add_test(tests, a_frame_over_budget_is_a_finding);
    tcase_add_test(tests, no_file_is_overwritten);
    tcase_add_test(tests, an_interrupt_keeps_what_was_found);
    tcase_add_test(tests, a_campaign_that_is_cut_short_does_not_pass);
    tcase_add_test(tests, workers_die_with_their_parent);
    tcase_add_loop_test(tests, bad_options_are_refused, 0, COUNT_OF(bad_options));
}
