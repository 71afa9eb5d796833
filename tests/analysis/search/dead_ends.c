/* twin64 solve --dead-ends. */
#include "support/support.h"

#define COTTAGE "$SOURCE/tests/model/manor/cottage.json"
#define LIGHTHOUSE "$SOURCE/tests/model/starwatch/lighthouse.json"

/* No exit leads back to the first room, where the key is. */
START_TEST(a_one_way_exit_is_found_by_the_shortest_script)
{
    shell_expect(0, "sed '/\"left\": {\"room\": 0,/d;/\"up\": {\"room\": 0,/d' "
                    "$SOURCE/data/rooms/world.json >w.json");
    const char *const json =
        shell_expect(1, "twin64 solve rooms --data w.json --goal 'room==0 && taken[0]==1' "
                        "--dead-ends --json --out in.txt")
            .out;
    assert_contains(json, "\"dead_end\":\ttrue");
    assert_contains(json, "\"complete\":\ttrue");
    ck_assert_int_eq(json_number(json, "length"), 105);
    assert_contains(shell_expect(0, "twin64 expect rooms --data w.json --script in.txt").out,
                    "ROOM 2");
    assert_contains(shell_expect(0, "twin64 solve rooms --goal 'room!=0' --json").out,
                    "\"frames\":\t105,");
}
END_TEST

START_TEST(a_world_with_endless_lives_has_none)
{
    shell_expect(0, "sed 's/\"lives\": 2/\"lives\": 0/' " COTTAGE " >w.json");
    assert_contains(
        shell_expect(0, "twin64 solve manor --data w.json --goal won==1 --dead-ends").out,
        "there is probably no dead end, since GAME_POSITION does not list");
}
END_TEST

START_TEST(a_new_game_is_no_way_out)
{
    assert_contains(
        shell_expect(1, "twin64 solve manor --data " COTTAGE " --goal won==1 --dead-ends --out s")
            .out,
        "won==1 is probably out of reach after this script");
    assert_contains(shell_expect(0, "twin64 expect manor --data " COTTAGE " --script s").out,
                    "LIVES 0");
}
END_TEST

/* RING now destroys the torch. UNDO and QUIT are among the moves. */
START_TEST(undo_is_no_way_out)
{
    shell_expect(0,
                 "sed 's/\"verb\": \"ring\", \"do\": \\[/&{\"destroy\": \"torch\"}, /' " LIGHTHOUSE
                 " >w.json");
    assert_contains(
        shell_expect(1, "twin64 solve starwatch --data w.json --goal over==1 --dead-ends").out,
        "the shortest in moves (2) into a dead end");
}
END_TEST

START_TEST(a_goal_that_never_holds_and_a_limit_are_told_apart)
{
    assert_contains(
        shell_expect(1, "twin64 solve manor --data " COTTAGE " --goal keys==2 --dead-ends").out,
        "keys==2 is probably out of reach from the start");
    const char *const json =
        shell_expect(1, "twin64 solve rooms --goal keys==5 --dead-ends --memory 16 --json").out;
    assert_contains(json, "\"dead_end\":\tfalse");
    assert_contains(json, "\"complete\":\tfalse");
    assert_contains(json, "all that --memory holds");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_one_way_exit_is_found_by_the_shortest_script);
    tcase_add_test(tests, a_world_with_endless_lives_has_none);
    tcase_add_test(tests, a_new_game_is_no_way_out);
    tcase_add_test(tests, undo_is_no_way_out);
    tcase_add_test(tests, a_goal_that_never_holds_and_a_limit_are_told_apart);
}
