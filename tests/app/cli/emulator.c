/* Finding real VICE, and outliving it: what happens when it is missing, dies or stalls. */
#include <stdlib.h>

#include "support/support.h"

/* Starts a long diff as $run, on a real VICE whose process is $vice, and waits until it is under
 * way. */
#define START_DIFF START_BEHIND("echo $$ >pid.part; mv pid.part pid; exec x64sc \"$@\"")
/* The same, behind a wrapper that stays, as the one in VICE's download for macOS does. */
#define START_WRAPPED START_BEHIND("x64sc \"$@\" & echo $! >pid.part; mv pid.part pid; wait")
#define START_BEHIND(wrapper)                                                              \
    "printf '#!/bin/sh\\n" wrapper "' >vice; "                                             \
    "chmod +x vice; mkdir tmp; TMPDIR=$PWD/tmp env --default-signal=INT twin64 run rooms " \
    "--on vice --vice ./vice --seed 1 --frames 20000 --trace t.csv & run=$!; "             \
    "until test -s t.csv.*.part; do kill -0 $run || exit 9; sleep 0.05; done; vice=$(cat pid); "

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
}
END_TEST

START_TEST(doctor_runs_each_tool)
{
    const char *const out = shell_expect(0, "twin64 doctor").out;
    assert_contains(out, "cc65: cc65 V2.");
    assert_contains(out, "x64sc: VICE 3.");
    assert_contains(out, "stella: Stella ");
    ck_assert_str_eq(shell_expect(0, "ls").out, "");
}
END_TEST

/* Each of these answers --version as a sound one does. */
static const char *const broken_tools[][3] = {
    {"x64sc", "kill -SEGV $$", "VICE ended with signal 11"},
    {"x64sc", "exec \"$real\" \"$@\" -kernal /nonesuch", "/nonesuch"},
    {"x64sc", "exec \"$real\" \"$@\" -controlport2device 1", "twin64's joystick"},
    {"stella", "echo no video", "Stella ended with status 0, having printed:\nno video"},
    {"cc65", "exit 1", "cl65"}};

START_TEST(doctor_says_what_went_wrong)
{
    char *const script = memory_printf(
        "#!/bin/sh\ntest \"$1\" = --version && exec \"$real\" \"$1\"\n%s\n", broken_tools[_i][1]);
    write_text(broken_tools[_i][0], script);
    free(script);
    const char *const out =
        shell_expect(3,
                     "real=$(command -v %s); chmod +x *; real=$real PATH=$PWD:$PATH twin64 doctor",
                     broken_tools[_i][0])
            .out;
    assert_contains(out, "BROKEN ");
    assert_contains(out, broken_tools[_i][2]);
}
END_TEST

START_TEST(the_roms_are_found_in_the_download_for_macos)
{
    shell_expect(0, FIND_ROMS "to=VICE.app/Contents/Resources/share/vice/C64; mkdir -p bin $to; "
                              "cp $kernal $basic $chargen $to; printf '#!/bin/sh\\nx64sc \"$@\"' "
                              ">bin/x64sc; chmod +x bin/x64sc");
    unsetenv("TWIN64_ROMS");
    assert_contains(shell_expect(0, "twin64 verdict rooms --frames 1 --vice bin/x64sc").out,
                    "VICE.app/Contents/Resources/share/vice/C64/kernal");
}
END_TEST

START_TEST(the_users_own_roms_come_first)
{
    shell_expect(0, FIND_ROMS "mkdir -p vice/C64; cd vice/C64; cp $kernal KERNAL-901227-03.BIN; "
                              "cp $basic basic.rom; cp $chargen chargen; echo too short >kernal");
    unsetenv("TWIN64_ROMS");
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

static const char *const endings[] = {
    START_WRAPPED "kill -INT $run", START_WRAPPED "kill -KILL $run",
    "printf '#!/bin/sh\\nx64sc \"$@\" & echo $! >pid; wait' >vice; chmod +x vice; "
    "twin64 run rooms --on vice --vice ./vice --frames 1"};

/* An orphan that has been killed may stay listed as a zombie, which is state Z. */
START_TEST(nothing_outlives_twin64_behind_a_wrapper)
{
    shell_expect(0,
                 "command -v ps || exit; %s; wait; for try in $(seq 50); do ps -o stat= -p $(cat "
                 "pid) | grep -qv Z || "
                 "exit 0; sleep 0.1; done; kill -KILL $(cat pid); exit 1",
                 endings[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, doctor_runs_each_tool);
    tcase_add_loop_test(tests, doctor_says_what_went_wrong, 0, COUNT_OF(broken_tools));
    tcase_add_test(tests, the_roms_are_found_in_the_download_for_macos);
    tcase_add_loop_test(tests, nothing_outlives_twin64_behind_a_wrapper, 0, COUNT_OF(endings));
    tcase_add_test(tests, a_missing_vice_or_rom_gets_status_3);
    tcase_add_test(tests, the_users_own_roms_come_first);
    tcase_add_test(tests, a_vice_that_dies_gets_status_3);
    tcase_add_test(tests, a_vice_that_stalls_gets_status_3);
    tcase_add_test(tests, nothing_outlives_ctrl_c);
}
