/* Both joysticks and the control keys in real VICE. */
#include "target/inputs/scripts.h"

START_TEST(vice_takes_both_joysticks)
{
    write_text("s", DUEL_SCRIPT);
    shell_expect(0, "twin64 diff $GAMES/duel --seed 2 --frames 200 --against vice");
    shell_expect(0, "twin64 diff $GAMES/duel --seed 2 --frames 3000 --against vice --fast");
    shell_expect(0, "twin64 verdict $GAMES/duel --script s --on vice");
}
END_TEST

START_TEST(vice_takes_them_in_the_other_ports_and_the_control_keys)
{
    write_text("s", KEYS_SCRIPT);
    shell_expect(0, "twin64 diff $GAMES/duel_keys --script s --against vice --pixels");
}
END_TEST

START_TEST(another_program_that_is_compared_with_the_game_gets_both)
{
    write_text("map.json", "{\"x\": {\"label\": \"_game\", \"count\": 2}}");
    shell_expect(0, "twin64 diff $GAMES/duel --seed 2 --frames 200 --against 6502 --against vice "
                    "--prg $GAMES/duel.prg --map map.json --sync port_frame_end");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, vice_takes_both_joysticks);
    tcase_add_test(tests, another_program_that_is_compared_with_the_game_gets_both);
    tcase_add_test(tests, vice_takes_them_in_the_other_ports_and_the_control_keys);
}
