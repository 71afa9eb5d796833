/* Captures that a real VICE makes here and now, and a program in assembly that runs in it. */
#include "support/support.h"

#define MAP " --map $SOURCE/tests/target/capture/dot.json"
#define DIFF "twin64 diff $GAMES/dot.so --against vice --prg dot.prg --script in.txt" MAP

START_TEST(what_the_monitor_writes_agrees)
{
    shell_expect(0, "twin64 verdict rooms --on host --frames 100 --out graded.prg");
    shell_expect(
        0,
        "at() { sed -n \"s/^al 00\\(....\\) \\.$1\\$/\\1/p\" $BUILD/games/rooms.lbl | head -1; }\n"
        "state=\"$(at _game) $(printf %%x $((0x$(at _game) + 36)))\"\n"
        "printf '%%s\\n' \"trace exec $(at port_frame_end)\" \"command 1 \\\"m $state\\\"\" "
        "'ignore 1 10' \"break $(at port_frame_end)\" 'ignore 2 20' x >start.txt\n"
        "printf '%%s\\n' \"m $state\" 'm a000 a3e7' 'm d000 d02e' 'm d800 dbe7' "
        "'mc a800 a807' 'm 8:0000 8:0010' \"save \\\"state.prg\\\" 0 $state\" "
        "'bsave \"all.bin\" 0 0000 ffff' 'dump \"all.vsf\"' quit >>start.txt\n" PLAIN_VICE
        "-moncommands start.txt -monlogname monitor.log -monlog "
        "-limitcycles 20000000 -autostart graded.prg");
    const char *const logged = shell_expect(0, "twin64 diff rooms --against monitor.log").out;
    assert_contains(logged,
                    "compared: room, x, y, keys, taken, screen (on 1 of 17), colours (on 1 of 17)");
    assert_contains(logged, "frames 16-32");
    assert_contains(shell_expect(0, "twin64 diff rooms --against state.prg --frame any").out,
                    "at frame 32");
    assert_contains(shell_expect(0, "twin64 diff rooms --against all.bin@0 --frame any").out,
                    "sprite shapes, video registers, sound registers\n  not");
    const char *const out = shell_expect(0, "twin64 diff rooms --against all.vsf --frame any").out;
    assert_contains(out, "taken, screen, second screen, characters, sprite shapes\n");
    assert_contains(out, "a VICE snapshot, frame 32");
    shell_expect(1, "twin64 diff rooms --against all.vsf --frame 31");
    assert_contains(shell_expect(2, "head -c 100000 all.vsf | twin64 diff rooms --against -").err,
                    "cut off");
}
END_TEST

static void assemble(const char *options)
{
    write_text("in.txt", "right+fire 12\ndown 3\nleft+fire 20\nwait 5\n");
    shell_expect(0,
                 "ca65 %s -o dot.o $SOURCE/tests/target/capture/dot.s && "
                 "ld65 -t none -S 0x07FF -Ln dot.lbl -o dot.prg dot.o",
                 options);
}

static const char *const stops[] = {"top", "foot"};

START_TEST(a_foreign_program_agrees)
{
    assemble("");
    const char *const out = shell_expect(0, DIFF " --labels dot.lbl --sync %s", stops[_i]).out;
    assert_contains(out, "agree on 40 frames\n  compared: x, y, speed, score, trail\n");
    assert_contains(out, "not compared: goal, shot_age, shot_x");
}
END_TEST

START_TEST(its_fault_is_found)
{
    assemble("-D FAULT");
    const char *const out = shell_expect(1, DIFF " --sync top --html page.html").out;
    assert_contains(out, "diverge at frame 2 (joy right+fire), after 1 equal frame");
    assert_contains(out, "x          253    256       0");
    shell_expect(0, "test $(grep -c '<svg' page.html) = 2");
}
END_TEST

START_TEST(its_hang_is_found)
{
    assemble("-D HANG");
    assert_contains(shell_expect(1, DIFF " --sync top").out, "vice hangs");
}
END_TEST

START_TEST(it_is_traced_with_no_model)
{
    assemble("");
    const char *const out = shell_expect(0, "twin64 run dot.prg --on vice --sync top --seed 4 "
                                            "--frames 200 --trace dot.csv --png dot.png" MAP)
                                .out;
    assert_contains(out, "dot.prg: 200 frames on vice\n"
                         "  each frame ends at the --sync label\n  x ");
    assert_contains(shell_expect(0, "twin64 diff $GAMES/dot.so --against dot.csv").out,
                    "agree on 200 frames\n  compared: x, y, speed, score, trail\n");
    shell_expect(0, "test -s dot.png");
}
END_TEST

/* With no input, the path from top to wait is 80 cycles by the 6502's own timings. */
START_TEST(it_is_profiled_with_no_model)
{
    assemble("");
    const char *const profile = "twin64 profile dot.prg --on vice --sync top --frames 20 --json";
    const char *const out = shell_expect(0, "%s --idle wait", profile).out;
    ck_assert_int_eq(json_number(out, "frames"), 20);
    ck_assert_int_eq(json_number(out, "worst"), 80);
    ck_assert_int_eq(json_number(out, "median"), 80);
}
END_TEST

START_TEST(what_it_needs_is_asked_for)
{
    assemble("");
    assert_contains(shell_expect(0, DIFF).out, "agree on 40 frames");
    assert_contains(shell_expect(2, DIFF " --sync loop").err, "there is no label 'loop'");
    assert_contains(shell_expect(2, "twin64 run dot.prg --sync top").err, "there is no input");
    assert_contains(shell_expect(2, "twin64 run dot.prg --sync spin+3 --frames 9").err,
                    "a loop that waits");
    write_text("sum.json", "{\"=1+1\": \"py\"}");
    shell_expect(2, "twin64 run dot.prg --sync top --frames 1 --map sum.json --trace -");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, what_the_monitor_writes_agrees);
    tcase_add_loop_test(tests, a_foreign_program_agrees, 0, COUNT_OF(stops));
    tcase_add_test(tests, its_fault_is_found);
    tcase_add_test(tests, its_hang_is_found);
    tcase_add_test(tests, it_is_traced_with_no_model);
    tcase_add_test(tests, it_is_profiled_with_no_model);
    tcase_add_test(tests, what_it_needs_is_asked_for);
}
