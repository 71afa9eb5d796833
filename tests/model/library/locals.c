/* OVERLAY_LOCALS: its two scripts on cc65's output, and a game that is built with it. */
#include "support/support.h"

#define OVERLAY                                                                   \
    "cc65 -t none -Oirs -Cl -o a.c.s a.c && "                                     \
    "cmake -DSOURCE=a.c -DSTEM=a.c -P $SOURCE/cmake/twin64_locals_find.cmake && " \
    "cmake -DOBJECTS=a.c.o -DOUTPUT=locals.s -P $SOURCE/cmake/twin64_locals_place.cmake"

START_TEST(locals_outlast_direct_calls_pointers_and_the_library)
{
    assert_contains(shell_expect(0, "twin64 diff $GAMES/overlaid --frames 600").out,
                    "agree on 600 frames");
}
END_TEST

START_TEST(only_functions_that_call_each_other_need_bytes_of_their_own)
{
    write_text("a.c", "char g;\n"
                      "void two(void) { char a = g; char b = a; g = b; }\n"
                      "void one(char a) { g = a; }\n"
                      "void top(void) { char a = g; one(a); two(); g = a; }\n");
    const char *const placed =
        shell_expect(0, OVERLAY " && ! grep pusha a.c.s && cat locals.s").out;
    assert_contains(placed, ".res 3\n");
    assert_contains(placed, "_one_locals = locals + 0\n");
    assert_contains(placed, "_top_locals = locals + 2\n");
}
END_TEST

static const char *const refusals[][2] = {
    {"void f(void)\n{\n    static char kept;\n    ++kept;\n}\n", "static char kept"},
    {"char v;\nvoid g(void);\nvoid f(void) { g(); ++v; }\nvoid g(void) { if (v) f(); }\n", "_g _f"},
    {"char v;\nvoid f(void) { if (v) f(); ++v; }\nvoid (*p)(void) = f;\n", "_f"}};

START_TEST(what_cannot_be_overlaid_is_named)
{
    write_text("a.c", refusals[_i][0]);
    assert_contains(shell_expect(1, OVERLAY).err, refusals[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, locals_outlast_direct_calls_pointers_and_the_library);
    tcase_add_test(tests, only_functions_that_call_each_other_need_bytes_of_their_own);
    tcase_add_loop_test(tests, what_cannot_be_overlaid_is_named, 0, COUNT_OF(refusals));
}
