/* What two builds' interrupts write is compared, although one has more interrupts to a frame. */
#include "build.h"

static const struct {
    const char *flags[2];
    const char *options;
    int status;
    const char *texts[2];
} pairs[] = {
    {{"", "-Oirs"}, "", 0, {"in order that interrupts made", "the other build's interrupts had"}},
    {{"-DEFFECT", "-DEFFECT -Oirs"}, "", 0, {"depend on a build's speed (SID $D401 after"}},
    {{"-DEFFECT", "-DEFFECT -Oirs"}, "--sync turn", 0, {"depend on a build's speed (SID $D401"}},
    {{"-DREADS_BEAM", "-DREADS_BEAM -Oirs"}, "", 0, {"depend on a build's speed (SID $D40C"}},
    {{"", "-Oirs -DSEVENTH_NOTE=32"}, "", 1, {"SID $D401", "b.prg made it at tune.c:29 in play"}},
    {{"-DEFFECT", "-DEFFECT -Oirs -DLOWER_COLOUR=5"}, "", 1, {"VIC $D020", "tune.c:41 in split"}},
    {{"", "-Oirs -DLOWER_COLOUR=5"}, "--sync turn", 1, {"VIC $D020", "this is change 1 of"}},
    {{"", "-Oirs -DTEMPO=4"}, "", 1, {"interrupts between sounds"}},
    {{"", "-Oirs -DMUTE"}, "", 1, {"changes to SID $D401", "a.prg made it at tune.c:29"}}};

START_TEST(only_a_true_difference_in_interrupts_is_a_divergence)
{
    build("a", "tune", pairs[_i].flags[0]);
    build("b", "tune", pairs[_i].flags[1]);
    const char *const out =
        shell_expect(pairs[_i].status, "twin64 diff a.prg b.prg --frames 200 %s", pairs[_i].options)
            .out;
    for (size_t at = 0; at < 2 && pairs[_i].texts[at] != NULL; ++at) {
        assert_contains(out, pairs[_i].texts[at]);
    }
    if (pairs[_i].status != 0) {
        const char *const replay = strstr(out, "replay:");
        ck_assert_ptr_nonnull(replay);
        assert_contains(shell_expect(1, "%s", replay + strlen("replay:")).out, pairs[_i].texts[0]);
    }
}
END_TEST

START_TEST(an_address_in_an_integer_must_be_of_the_same_thing)
{
    build("a", "tune", "");
    shell_expect(0, "sed s/'(unsigned)split'/'(unsigned)play'/ tune.c > b.c && "
                    "cl65 -t c64 -g -Oirs -Ln b.lbl -Wl --dbgfile,b.dbg -o b.prg b.c");
    assert_contains(shell_expect(1, "twin64 diff a.prg b.prg").out, "last wrote handler");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_a_true_difference_in_interrupts_is_a_divergence, 0,
                        COUNT_OF(pairs));
    tcase_add_test(tests, an_address_in_an_integer_must_be_of_the_same_thing);
}
