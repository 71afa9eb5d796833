/* What users made with the first release. */
#include "support/support.h"

static const char *const examples[] = {"starter", "snake", "twin"};

START_TEST(an_example_builds_and_is_the_same_on_both_machines)
{
    shell_expect(0, "twin64 diff $GAMES/released_%s --model both", examples[_i]);
}
END_TEST

static const struct {
    const char *game;
    const char *data;
    const char *input;
    const char *expected;
} runs[] = {{"rooms", "world.json", "walk.txt", "expect.h"},
            {"lanes", "game.json", "play.txt", "expect.h"},
            {"lanes", "fight.json", "/dev/null --frames 512", "fight-expect.h"},
            {"shmup", "campaign.json", "sortie.txt", "expect.h"},
            {"starwatch", "world.json", "walk.txt", "expect.h"},
            {"swarm", "waves.json", "hunt.txt", "expect.h"}};

/* A game may have gained values since, so each old line is looked for. */
START_TEST(a_data_file_and_its_script_give_the_same_values)
{
    ck_assert_str_eq(shell_expect(0,
                                  "here=$PWD; cd $SOURCE/tests/released/data/%s && "
                                  "twin64 expect %s --data %s --script %s > $here/now.h && "
                                  "grep '^#define' %s > $here/then.h && "
                                  "{ grep -vxFf $here/now.h $here/then.h || true; }",
                                  runs[_i].game, runs[_i].game, runs[_i].data, runs[_i].input,
                                  runs[_i].expected)
                         .out,
                     "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_example_builds_and_is_the_same_on_both_machines, 0,
                        COUNT_OF(examples));
    tcase_add_loop_test(tests, a_data_file_and_its_script_give_the_same_values, 0, COUNT_OF(runs));
}
