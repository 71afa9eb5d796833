/* The whole machine against x64sc: memory, chips, cycles and every pixel, on every scan. */
#include <stdlib.h>

#include "programs.h"
#include "support/support.h"

enum {
    PROGRAM_COUNT = 6
};

/* TWIN64_TEST_SEED gives other programs. */
START_TEST(random_programs_agree)
{
    const char *const first = getenv("TWIN64_TEST_SEED");
    const uint64_t seed = (first != NULL ? strtoull(first, NULL, 10) : 0) + (uint64_t)_i;
    struct buffer prg = program_random(seed);
    program_write(&prg, "random.prg");
    const char *const out = shell_expect(0,
                                         "twin64 diff random.prg --against vice --pixels --frames "
                                         "80 --seed %d --model %s",
                                         _i, _i / 2 % 2 ? "ntsc" : "pal")
                                .out;
    assert_contains(out, "agree on 80 frames");
    assert_contains(out, "80 pictures");
}
END_TEST

/* Two stop timer B just as A underflows, and in the third a read will miss B's flag. */
START_TEST(rare_moments_of_timer_b_agree)
{
    static const uint64_t seeds[] = {68, 88, 81};
    struct buffer prg = program_random(seeds[_i]);
    program_write(&prg, "random.prg");
    shell_expect(0, "twin64 diff random.prg --against vice --frames 70");
}
END_TEST

/* A VICE with another VIC-II draws a grey dot where a colour changes; another CIA is a cycle early.
 */
START_TEST(another_chip_diverges)
{
    struct buffer prg = program_begin();
    program_store(&prg, 0xD020, 1);
    program_add(&prg, OP_jmp_ABS, PROGRAM_ENTRY);
    program_write(&prg, "border.prg");
    write_text("other", _i == 0 ? "#!/bin/sh\nexec x64sc \"$@\" -VICIImodel 8565\n"
                                : "#!/bin/sh\nexec x64sc \"$@\" -ciamodel 1\n");
    const char *const out =
        shell_expect(1,
                     "chmod +x other; twin64 diff border.prg --pixels --frames 50 --vice ./other")
            .out;
    assert_contains(out, "6502 and vice diverge");
    ck_assert((strstr(out, "\n  pixel") != NULL) == (_i == 0));
}
END_TEST

START_TEST(what_vice_does_not_settle_is_named)
{
    struct buffer prg = program_begin();
    program_add(&prg, OP_lda_ABS, 0xD41B);
    program_add(&prg, OP_sta_ABS, 0x0400);
    program_add(&prg, OP_jmp_ABS, PROGRAM_ENTRY);
    program_write(&prg, "noise.prg");
    assert_contains(shell_expect(0, "twin64 diff noise.prg --frames 10").out,
                    "not compared: the SID's read-backs");
}
END_TEST

/* The KERNAL's scan of the keyboard finds this joystick too, and its fire latches the light pen. */
START_TEST(the_first_joystick_agrees)
{
    struct buffer prg = program_begin();
    program_add(&prg, OP_jmp_ABS, PROGRAM_ENTRY);
    program_write(&prg, "idle.prg");
    shell_expect(0, "twin64 diff idle.prg --port 1 --seed 3 --frames 60");
}
END_TEST

START_TEST(a_verdict_is_read_in_vice_too)
{
    struct buffer prg = program_begin();
    program_add(&prg, OP_sei_IMPLIED, 0);
    program_store(&prg, 0x0001, 0x34);
    program_store(&prg, 0xD7FF, 0); /* which is RAM */
    program_store(&prg, 0x0001, 0x37);
    program_store(&prg, 0xD7FF, 0xFF);
    program_add(&prg, OP_jmp_ABS, program_here(&prg));
    program_write(&prg, "fails.prg");
    assert_contains(shell_expect(1, "twin64 verdict fails.prg --on vice").out,
                    "wrote $FF to $D7FF");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_programs_agree, 0, PROGRAM_COUNT);
    tcase_add_loop_test(tests, rare_moments_of_timer_b_agree, 0, 3);
    tcase_add_loop_test(tests, another_chip_diverges, 0, 2);
    tcase_add_test(tests, what_vice_does_not_settle_is_named);
    tcase_add_test(tests, the_first_joystick_agrees);
    tcase_add_test(tests, a_verdict_is_read_in_vice_too);
}
