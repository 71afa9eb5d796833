/* Finding real VICE, and outliving it: what happens when it is missing, dies or stalls. */
#include "support/support.h"

/* Starts a long diff as $run, on a real VICE whose process is $vice, and waits until it is under
 * way. */
#define START_DIFF                                                                         \
    "printf '#!/bin/sh\\necho $$ >pid.part; mv pid.part pid; exec x64sc \"$@\"' >vice; "   \
    "chmod +x vice; mkdir tmp; TMPDIR=$PWD/tmp env --default-signal=INT twin64 run rooms " \
    "--on vice --vice ./vice --seed 1 --frames 1000000 --trace t.csv & run=$!; "           \
    "until test -s t.csv.$run.part; do sleep 0.05; done; vice=$(cat pid); "

static void assert_nothing_is_left(void)
{
    ck_assert_str_eq(shell_expect(0, "ls tmp; ls; ! kill -0 $(cat pid) 2>/dev/null").out,
                     "pid\ntmp\nvice\n");
}

START_TEST(a_missing_vice_or_rom_gets_status_3)
{
    assert_contains(shell_expect(3, "PATH=$BUILD twin64 diff rooms --against vice").err,
                    "x64sc is not on PATH");
    assert_contains(shell_expect(3, "TWIN64_VICE=x65 twin64 verdict rooms").err, "'x65'");
    assert_contains(shell_expect(3, "twin64 verdict rooms --vice false").err,
                    "VICE ended with status 1");
    assert_contains(shell_expect(3, "TWIN64_ROMS=. twin64 verdict rooms").err,
                    "no ROM named kernal");
    assert_contains(shell_expect(3, "PATH=$BUILD twin64 doctor").out, "MISSING  VICE");
    assert_contains(shell("twin64 doctor").out, "x64sc (VICE 3.");
}
END_TEST

START_TEST(the_users_own_roms_come_first)
{
    shell_expect(
        0,
        "roms=$(twin64 doctor | sed -n 's/^ok  *ROMs  *//p'); mkdir -p vice/C64; cd vice/C64; "
        "cp $roms/kernal KERNAL-901227-03.BIN; cp $roms/basic basic.rom; cp $roms/chargen chargen;"
        "echo too short >kernal");
    assert_contains(shell_expect(0, "twin64 verdict rooms --frames 1").out,
                    "vice/C64/KERNAL-901227-03.BIN");
    assert_contains(shell_expect(3, "twin64 verdict rooms --true-drive").err, "dos1541");
}
END_TEST

START_TEST(a_vice_that_dies_gets_status_3)
{
    assert_contains(shell_expect(3, START_DIFF "kill -KILL $vice; wait $run").err,
                    "VICE ended with signal 9");
    assert_nothing_is_left();
}
END_TEST

START_TEST(a_vice_that_stalls_gets_status_3)
{
    assert_contains(shell_expect(3, START_DIFF "kill -STOP $vice; wait $run").err,
                    "VICE has stalled");
    assert_nothing_is_left();
}
END_TEST

START_TEST(nothing_outlives_ctrl_c)
{
    shell_expect(130, START_DIFF "kill -INT $run; wait $run");
    assert_nothing_is_left();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_missing_vice_or_rom_gets_status_3);
    tcase_add_test(tests, the_users_own_roms_come_first);
    tcase_add_test(tests, a_vice_that_dies_gets_status_3);
    tcase_add_test(tests, a_vice_that_stalls_gets_status_3);
    tcase_add_test(tests, nothing_outlives_ctrl_c);
}
