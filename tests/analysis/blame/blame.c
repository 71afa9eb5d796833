/* Each mistake of the game in mistakes/ is found by a plain diff, and blamed on its own line. */
#include <stdio.h>
#include <stdlib.h>

#include "support/support.h"

/* A bug of the compiler, which cc65 from git does not show. That one copies 4 bytes in line. */
#define IN_2_19(report) (CC65_IS_FROM_GIT ? NULL : (report))

static const struct {
    const char *name;
    const char *report; /* part of it; NULL where the two sides must agree */
    const char *place;  /* what follows the line's number */
} cases[] = {
    {"add-wraps", "value        0  70000   4464", " in add_wraps (cc65 2.19 -Oirs)"},
    {"mixed-signs", "last 6502 write to value: tests/analysis/blame/mistakes/traps.c",
     " in mixed_signs"},
    {"char-sign"},
    {"literal"},
#if defined __x86_64__ && !defined __clang__ /* other compilers go left to right, as cc65 does */
    {"argument-order", "value", " in argument_order"},
#endif
    {"byte-difference", IN_2_19("value"), " in byte_difference"},
    {"negate-byte",
     IN_2_19("that line had just called launch_speed: tests/analysis/blame/mistakes/traps.c:"),
     " in negate_byte"},
    {"signed-divide", IN_2_19("value"), " in signed_divide"},
    {"struct-return", IN_2_19("value"), " in struct_return"},
    {"countdown", IN_2_19("value"), " in countdown"},
    {"lost-store", IN_2_19("ends with value 77 on the host and 0 on the 6502"), " in lost_store"},
    {"or-and", IN_2_19("value"), " in or_and"},

    {"library", "last 6502 write to bytes_0",
     CC65_IS_FROM_GIT ? " in copy_word" : " in copy_word, through memcpy"},
    {"cell", "last 6502 write to screen row 2 col 0", " in game_draw, through c64_fill"},
    {"register", "last 6502 write to VIC $D020", " in game_draw"},
    {"sound", "SID write 1, to $D404", " in game_draw"},
    {"earlier", "only the host wrote bytes_7 in this frame", " in game_init"},
    {"host-only", "only the host wrote bytes_5 (cc65"},

    {"jam", "6502 jams the processor", " in jam"},
    {"hang", "6502 hangs", " in hang"},
    {"runaway", "runs away into memory that holds no code", " in runaway"},
    {"hardware-stack", "overflows the hardware stack", " in hardware_stack"},
    {"c-stack", "overflows the C stack", " in c_stack"},
    {"big-local", "overflows the C stack", " in big_local"},
    {"into-code", "writes into code or constants", " in into_code"},
    {"outside", "writes $0400, outside the game's own memory", " in outside"},
    {"null-pointer", "writes $0001, outside", " in null_pointer"},
    {"unwritten", "reads $C000, which was never written", " in unwritten"},
    {"unset-local", "uses a local variable that was never written", " in unset_local"},
    {"unset-stored", "uses a local variable that was never written", " in unset_stored"},
    {"collision", "(a collision register), with the program", " in collision"},
    {"kernal-call", "runs $FFD2 (the KERNAL ROM)", " in kernal_call"},
    {"unmasked-colour", "value", " in unmasked_colour"},
    {"under-the-chips", "reads $D020, which was never written", " in under_the_chips"},
    {"on-both", "at frame 3, 6502 writes $0000", " in on_both"},

    {"pops-too-much", "pops 2 bytes off the C stack, and its caller pushed 1",
     ": pops_too_much breaks"},
    {"pops-nothing", "pops 0 bytes off the C stack, and its caller pushed 3",
     ": pops_nothing breaks"},
    {"decimal-flag", "returns with the decimal flag set", ": next_in_bcd breaks"},
    {"byte-result", "returns a byte with X = $35, and X must be $00", ": low_half breaks"},
    {"signed-result", "X = $00, and X must be $FF", ": negative breaks"},
    {"register-bank", "does not restore the register bank (regbank+4)", ": uses_bank breaks"},
    {"good-calls", "last 6502 write to value", " in good_calls"},

    {"first-branch", "last 6502 write to value", " in first_branch"},
    {"second-branch", "last 6502 write to value", " in second_branch"},
    {"whole-statement", "last 6502 write to value", " in whole_statement"},
    {"no-jump", "last 6502 write to bytes_0", " in no_jump"},
    {"after-branches", "last 6502 write to value", " in after_branches"},
    {"one-case", "last 6502 write to bytes_0", " in one_case"},
    {"cause", "-Oirs)\nlast 6502 write to value", " in cause (cc65"},

    {"half-filled"},
    {"bit-field"},
    {"recursion"},
    {"self-modifying"},
};

static const char *run_mistake(int status, const char *command, const char *name)
{
    return shell_expect(status,
                        "echo '{\"name\": \"%s\"}' > data.json && "
                        "twin64 %s $GAMES/mistakes --data data.json --seed 1 --frames 5 2>&1",
                        name, command)
        .out;
}

START_TEST(a_mistake_is_blamed_on_its_line)
{
    char place[128] = "";
    if (cases[_i].place != NULL) {
        const char *const found = shell_expect(0,
                                               "cd $SOURCE/tests/analysis/blame/mistakes && grep "
                                               "-nF '/* %s */' *.[cs] | cut -d: -f1,2",
                                               cases[_i].name)
                                      .out;
        ck_assert_str_ne(found, "");
        snprintf(place, sizeof place, "%.*s%s", (int)strlen(found) - 1, found, cases[_i].place);
    }
    const char *const report = run_mistake(cases[_i].report != NULL, "diff", cases[_i].name);
    if (cases[_i].report != NULL) {
        assert_contains(report, "diverge at frame 3");
        assert_contains(report, cases[_i].report);
        assert_contains(report, place);
        ck_assert((strstr(report, " breaks ") != NULL) == (strstr(place, " breaks") != NULL));
    }
}
END_TEST

START_TEST(a_profile_names_a_faults_line)
{
    const char *const report = run_mistake(1, "profile", "outside");
    assert_contains(report, "at frame 3, 6502 writes $0400");
    assert_contains(report, "6502 was at tests/analysis/blame/mistakes/faults.c:");
}
END_TEST

START_TEST(without_its_debug_file_there_is_still_a_report)
{
    static const char *const spoilers[] = {"rm x.dbg", "cp $GAMES/mistakes.dbg x.dbg",
                                           "head -c 200000 $GAMES/rooms_8_bit_x.dbg > x.dbg"};
    const char *const report =
        shell_expect(1,
                     "for kind in prg lbl dbg; do cp $GAMES/rooms_8_bit_x.$kind x.$kind; done; "
                     "%s; twin64 diff rooms --prg x.prg",
                     spoilers[_i])
            .out;
    assert_contains(report, "254    256      0");
    assert_contains(report, "no source line: ");
    assert_contains(report, "x.dbg");
}
END_TEST

START_TEST(a_draw_has_not_called_the_step_before_it)
{
    const char *const out = shell_expect(1, "twin64 diff $GAMES/planted_3 --frames 400").out;
    assert_contains(out, " in game_draw");
    assert_lacks(out, "had just called");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_draw_has_not_called_the_step_before_it);
    tcase_add_loop_test(tests, a_mistake_is_blamed_on_its_line, 0, COUNT_OF(cases));
    tcase_add_test(tests, a_profile_names_a_faults_line);
    tcase_add_loop_test(tests, without_its_debug_file_there_is_still_a_report, 0, 3);
}
