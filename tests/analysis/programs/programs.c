/* Programs with no model: their frames, their variables, two builds, and fuzzing. */
#include "base/file.h"
#include "build.h"
#include "formats/disk/d64.h"
#include "subject/declarations.h"

#include <stdlib.h>

#define FUZZ "twin64 fuzz --jobs 1 --findings 1 --no-vice "

START_TEST(typed_variables_are_traced_with_no_map)
{
    build("a", "safe", "");
    const char *const out = shell_expect(0, "twin64 run a.prg --script code.txt --trace -").out;
    assert_contains(out,
                    "matched,alarm,dials_0.turn,dials_0.clicks,dials_1.turn,dials_1.clicks,log_0");
    assert_contains(out, "\n3,0,0,7,3,0,0,0,-3,3,");
    assert_lacks(out, "label");
}
END_TEST

START_TEST(both_joysticks_and_the_matrix_are_read_once_a_frame)
{
    build("a", "walk", "");
    ck_assert_str_eq(
        shell_expect(0, "twin64 run a.prg --script walk.txt --trace - | cut -d, -f5-7").out,
        WALK_TRACE);
}
END_TEST

START_TEST(a_script_means_the_same_to_every_command)
{
    build("a", "walk", "");
    const char *const out = shell_expect(0, "twin64 run a.prg --script walk.txt").out;
    assert_contains(out, "each frame ends where the program reads its input again");
    ck_assert_int_eq(
        json_number(shell_expect(0, "twin64 run a.prg --script walk.txt --json").out, "x"), 2);
    const char *const profile = shell_expect(0, "twin64 profile a.prg --seed 1 --frames 50").out;
    assert_contains(profile, "each frame ends where the program reads its input again");
    assert_contains(profile, "\n  main ");
    assert_lacks(profile, "load");
    assert_contains(shell_expect(0, "twin64 run a.prg --frames 5").out, "each frame is a scan");

    write_text("played.txt", "# recorded with game a.prg, model pal, step scan\nright 9\n");
    assert_contains(shell_expect(0, "twin64 run a.prg --script played.txt").out,
                    "each frame is a scan");
    assert_contains(shell_expect(0, "twin64 diff a.prg a.prg --script played.txt").err,
                    "was recorded with step scan, and this is step input");
}
END_TEST

START_TEST(a_finding_says_where_its_frames_end)
{
    build("a", "walk", "-DCLOBBER");
    shell_expect(1, FUZZ "a.prg --frames 2000 --step scan");
    assert_contains(shell_expect(0, "cat a-*.txt").out, "# recorded with step scan\n");
    assert_contains(shell_expect(1, "twin64 run a.prg --sanitize --script a-*.txt").err,
                    "temporaries");
}
END_TEST

START_TEST(typing_by_scans_waits_for_the_program)
{
    build("a", "safe", "");
    assert_contains(shell_expect(0, "twin64 run a.prg --step scan --script code.txt --screen").out,
                    "open");
}
END_TEST

START_TEST(a_disk_stands_for_its_first_program)
{
    build("a", "safe", "");
    struct buffer prg;
    struct error error;
    struct buffer image = d64_format("TEST");
    ck_assert(file_read("a.prg", D64_SIZE, &prg, &error));
    ck_assert(file_write("empty.d64", image.bytes, image.size, &error));
    ck_assert_int_eq(d64_add(&image, "SAFE", prg.bytes, prg.size), D64_WRITTEN);
    ck_assert(file_write("a.d64", image.bytes, image.size, &error));
    free(image.bytes);
    free(prg.bytes);
    assert_contains(shell_expect(0, "twin64 diff a.d64 a.prg --script code.txt").out,
                    "numbers in variables");
    assert_contains(shell_expect(2, "twin64 run empty.d64 --frames 1").err, "holds no program");
}
END_TEST

static const struct {
    const char *source;
    const char *flags[2];
    const char *options;
    int status;
    const char *text;
} pairs[] = {
    {"safe", {"", "-Oirs"}, "--frames 500", 0, "agree on 500 frames"},
    {"walk", {"", "-Oirs"}, "--frames 100", 0, "agree on 100 frames"},
    {"walk", {"", "-Oirs"}, "--frames 100 --sync waitvsync", 0, "agree on 100 frames"},
    {"walk", {"", "-DSLOW_START"}, "--frames 50 --sync pause", 0, "--sync was set aside"},
    {"safe",
     {"", "-DCHANGED"},
     "--script code.txt",
     1,
     "a.prg has not written alarm since frame 0"},
    {"safe", {"", "-DCHANGED"}, "--script code.txt", 1, "b.prg last wrote alarm at safe.c:37"},
    {"safe",
     {"-DCLOCK", "-DCLOCK -Oirs"},
     "--script code.txt",
     1,
     "a CIA's timer ($DC04) at frame 4: safe.c:39"},
    {"safe", {"", "-DQUIT"}, "--script code.txt", 1, "b.prg has returned to BASIC"},
    {"safe", {"-DQUIT", "-DQUIT -O"}, "--script code.txt --frames 900", 0, "agree on 4 frames"},
    {"safe", {"", ""}, "--step scan", 2, "scan by scan"}};

START_TEST(two_builds_are_compared)
{
    build("a", pairs[_i].source, pairs[_i].flags[0]);
    build("b", pairs[_i].source, pairs[_i].flags[1]);
    const char *const out =
        shell_expect(pairs[_i].status, "twin64 diff a.prg b.prg %s 2>&1", pairs[_i].options).out;
    assert_contains(out, pairs[_i].text);
    ck_assert_int_eq(strstr(out, "reads a clock") != NULL,
                     strstr(pairs[_i].flags[0], "CLOCK") != NULL);
    ck_assert_int_eq(strstr(out, "set aside") != NULL, strstr(pairs[_i].flags[1], "SLOW") != NULL);
}
END_TEST

START_TEST(each_build_has_the_source_beside_it)
{
    build("a", "safe", "");
    shell_expect(0, "mkdir old && mv a.* safe.c old/");
    shell_expect(0, "(cat old/safe.c; echo 'byte typed;') > safe.c && "
                    "cl65 -t c64 -g -Wl --dbgfile,b.dbg -o b.prg safe.c");
    assert_contains(shell_expect(0, "twin64 diff old/a.prg b.prg --script code.txt").out,
                    "numbers in variables");
    assert_contains(shell_expect(0, "twin64 run b.prg --script code.txt --trace -").out, ",_typed");
}
END_TEST

START_TEST(with_no_debug_file_the_screen_is_still_compared)
{
    build("a", "safe", "");
    build("b", "safe", "-DCHANGED");
    shell_expect(0, "cp a.dbg b.dbg");
    assert_contains(shell_expect(0, "twin64 diff a.prg b.prg --script code.txt").out,
                    "b.dbg is of another build");
    shell_expect(0, "sed -i s/'\"open'/'\"shut'/ safe.c && cl65 -t c64 -o c.prg safe.c");
    assert_contains(shell_expect(1, "twin64 diff a.prg c.prg --script code.txt").out,
                    "screen row 0 col 0");
}
END_TEST

static const struct {
    const char *flags;
    const char *text;
} faults[] = {{"-DOVERRUN", "past the end of log, which has 4 bytes"},
              {"-DOVERRUN -Oirs", "past the end of log, which has 4 bytes"},
              {"-DCODE", "writes into code"},
              {"-DUNWRITTEN", "reads $9005, which was never written"},
              {"-DRECURSION", "overflows the hardware stack"},
              {"-DLOCALS", "overflows the C stack"},
              {"-DHANG", "hangs"},
              {"-DJAM", "jams"}};

START_TEST(a_fault_behind_four_keys_is_found_and_shrunk)
{
    build("a", "safe", faults[_i].flags);
    assert_contains(shell_expect(1, FUZZ "a.prg --frames 300000").out, faults[_i].text);
    assert_contains(shell_expect(1, "twin64 run a.prg --sanitize --script a-*.txt").err,
                    faults[_i].text);
}
END_TEST

START_TEST(the_search_goes_on_past_a_fault_that_does_not_halt)
{
    build("a", "safe", "-DEARLY -DJAM");
    build("b", "safe", "-DEARLY -DJAM -Oirs");
    const char *const out =
        shell_expect(1, "twin64 fuzz --jobs %d --findings 2 --no-vice a.prg %s --frames 300000",
                     1 + _i, _i == 0 ? "" : "--against b.prg")
            .out;
    assert_contains(out, "at frame 0, it reads $9100");
    assert_contains(out, "at frame 4, it jams");
    const char *const err = shell_expect(1, "twin64 run a.prg --sanitize --script a-4.txt").err;
    assert_contains(err, "reads $9100");
    assert_contains(err, "jams");
}
END_TEST

START_TEST(faults_that_are_run_past_do_not_end_a_campaign)
{
    write_text("a.c",
               "#include <cbm.h>\n"
               "#define F(n) void f##n(void) { if (*(char *)(0x9000 + n)) ++VIC.bgcolor0; }\n"
               "F(1) F(2) F(3) F(4) F(5) F(6)\n"
               "void main(void) { for (;;) { f1(); f2(); f3(); f4(); f5(); f6();\n"
               "VIC.bordercolor = CIA1.pra; } }\n");
    shell_expect(0, "cl65 -t c64 -Ln a.lbl -o a.prg a.c");
    assert_contains(shell_expect(1, "twin64 fuzz a.prg --jobs 1 --no-vice --frames 2000").out,
                    "6 findings in 2000 frames");
}
END_TEST

START_TEST(a_slow_build_may_think_for_minutes)
{
    write_text("a.c", "#include <cbm.h>\n"
                      "unsigned long n;\n"
                      "void main(void) { for (;;) { VIC.bordercolor = CIA1.pra;\n"
                      "for (n = 0; n < TURNS; ++n) { *(unsigned *)0x400 = n >> 8; } n = 0;\n"
                      "*(unsigned *)0x400 = 0; } }\n");
    shell_expect(0,
                 "cl65 -t c64 -DTURNS=600000 -o a.prg a.c && cl65 -t c64 -DTURNS=9 -o b.prg a.c");
    const char *const json = shell_expect(0, "twin64 diff a.prg b.prg --frames 1 --json").out;
    ck_assert_int_gt(json_number(json, "emulated_scans"), 3500);
}
END_TEST

START_TEST(a_divergence_behind_four_keys_is_found_and_blamed)
{
    build("a", "safe", CC65_IS_FROM_GIT ? "" : "-DTRAP");
    build("b", "safe", CC65_IS_FROM_GIT ? "-DCHANGED" : "-DTRAP -Oirs");
    const char *const out = shell_expect(1, FUZZ "a.prg --against b.prg --frames 300000").out;
    assert_contains(out, "diverge at frame 4");
    assert_contains(out, "b.prg last wrote alarm at safe.c:3");
}
END_TEST

START_TEST(an_interrupt_in_c_overwrites_temporaries)
{
    build("a", "walk", "-DCLOBBER");
    const char *const out = shell_expect(1, FUZZ "a.prg --frames 2000").out;
    assert_contains(out, "overwrites the compiler's temporaries $0A");
    assert_contains(out, "walk.c:12 in tick");
}
END_TEST

START_TEST(sound_programs_have_no_findings)
{
    build("a", _i == 0 ? "safe" : "walk", _i == 0 ? "-DQUIT" : "");
    build("b", _i == 0 ? "safe" : "walk", _i == 0 ? "-DQUIT -Oirs" : "-Oirs");
    assert_contains(
        shell_expect(0, FUZZ "a.prg --against b.prg --frames %d", _i == 0 ? 20000 : 300).out,
        "0 findings");
}
END_TEST

START_TEST(a_program_that_never_asks_needs_sync)
{
    write_text("a.c", "unsigned n; void main(void) { for (;;) { ++n; } }\n");
    shell_expect(0, "cl65 -t c64 -o a.prg a.c");
    assert_contains(shell_expect(2, "twin64 diff a.prg a.prg").err, "give --sync");
}
END_TEST

START_TEST(a_model_needs_no_sync)
{
    shell_expect(0,
                 "ca65 %s -o dot.o $SOURCE/tests/target/capture/dot.s && ld65 -t none -S 0x07FF "
                 "-Ln dot.lbl -o dot.prg dot.o",
                 _i == 0 ? "" : "-D FAULT");
    const char *const pair =
        "$GAMES/dot.so --prg dot.prg --map $SOURCE/tests/target/capture/dot.json";
    assert_contains(shell_expect(_i, "twin64 diff %s --seed 1", pair).out,
                    _i == 0 ? "agree on 3000 frames" : "diverge");
    assert_contains(shell_expect(_i, FUZZ "%s --frames 5000", pair).out,
                    _i == 0 ? "0 findings" : "dot.prg last wrote x");
}
END_TEST

START_TEST(other_debug_files_give_lines_and_types)
{
    shell_expect(0,
                 "printf '\\1\\10\\13\\10\\0\\0\\2362061\\0\\0\\0\\2' > a.prg && cp " FIXTURES
                 "/%s.txt a.%s",
                 _i == 0 ? "oscar64.dbj" : "kickassembler.dbg", _i == 0 ? "dbj" : "dbg");
    assert_contains(shell_expect(1, FUZZ "a.prg --frames 100").out,
                    _i == 0 ? "a.c:7 in main" : "main.asm:9");
    if (_i == 0) {
        shell_expect(0, "printf '\\1\\10\\13\\10\\0\\0\\2362061\\0\\0\\0\\140' > a.prg");
        assert_contains(shell_expect(0, "twin64 run a.prg --frames 1 --trace -").out,
                        "frame,joy,own_0.x,own_1.x\n1,0,11,0\n");
    }
}
END_TEST

START_TEST(only_plain_declarations_have_types)
{
    struct declarations known = {0};
    declarations_read(
        &known, "extern int a; long a = 1, *b, c[2][3] = {{1}, {2}};"
                "void f(int d) { int e; } struct s { int g : 3; } h; union { int i; } j;"
                "typedef struct { signed char k; char *l; } m; static const m n; int o; char o;"
                "unsigned const char p[3]; void (*q)(int); struct { void (*r)(void); char s; } t;"
                "bool u; typedef int bool; bool v; int MACRO w;");
    static const struct {
        const char *name;
        uint32_t size;
    } expected[] = {{"a", 4}, {"b", 2}, {"c", 24}, {"n", 3}, {"d", 0}, {"e", 0},
                    {"f", 0}, {"h", 0}, {"j", 0},  {"o", 0}, {"p", 3}, {"q", 2},
                    {"t", 3}, {"u", 1}, {"v", 2},  {"w", 0}};
    for (size_t at = 0; at < COUNT_OF(expected); ++at) {
        const size_t type = declarations_find(&known, expected[at].name);
        ck_assert_uint_eq(type != TYPE_UNKNOWN ? known.types.items[type].size : 0,
                          expected[at].size);
    }
    declarations_free(&known);
}
END_TEST

START_TEST(a_prototype_says_what_is_pushed)
{
    struct declarations known = {0};
    declarations_read(&known,
                      "typedef char byte; typedef char byte; typedef int row[4];"
                      "struct s { char x; }; static void a(int, int);"
                      "byte __cdecl__ b(void); char *b2(byte, row, char c[], int);"
                      "void main(void) { extern signed char c(long, void (*)(int), int); d(1); }"
                      "void e(struct s, int); void f(int, struct s); void g();"
                      "int h(const char *, ...); API byte __cdecl__ i(int x, byte y) {}");
    static const struct {
        const char *name;
        struct prototype prototype;
    } expected[] = {{"a", {.pushed = PUSHED_UNKNOWN}},
                    {"b", {0, true, false}},
                    {"b2", {.pushed = 5}},
                    {"c", {6, true, true}},
                    {"d", {.pushed = PUSHED_UNKNOWN}},
                    {"e", {.pushed = PUSHED_UNKNOWN}},
                    {"f", {.pushed = 2}},
                    {"g", {.pushed = PUSHED_UNKNOWN}},
                    {"h", {.pushed = PUSHED_IN_Y}},
                    {"i", {.pushed = 3}}};
    for (size_t at = 0; at < COUNT_OF(expected); ++at) {
        const struct prototype found = declarations_find_function(&known, expected[at].name);
        ck_assert_int_eq(found.pushed, expected[at].prototype.pushed);
        ck_assert_int_eq(found.returns_byte, expected[at].prototype.returns_byte);
        ck_assert_int_eq(found.returns_signed, expected[at].prototype.returns_signed);
    }
    declarations_free(&known);
}
END_TEST

START_TEST(a_header_may_use_the_types_of_one_that_it_includes)
{
    write_text("inner.h", "typedef unsigned char byte;\n");
    write_text("outer.h", "#include \"inner.h\"\ntypedef struct { byte x; } thing;\n");
    write_text("a.c", "#include \"outer.h\"\nthing one;\nvoid main(void) { for (;;) ++one.x; }\n");
    shell_expect(0, "cl65 -t c64 -g -Wl --dbgfile,a.dbg -o a.prg a.c");
    assert_contains(shell_expect(0, "twin64 run a.prg --frames 1 --trace -").out, "one.x");
}
END_TEST

/* The seed is taken long before it shows, and neither at the start nor at the last such read. */
START_TEST(a_clock_is_found_long_before_the_divergence)
{
    write_text("a.c",
               "#include <cbm.h>\nunsigned frame; unsigned char shown;\n"
               "void main(void) { unsigned char seed = 0; for (;; ++frame) {\n"
               "  waitvsync(); shown = CIA1.pra;\n"
               "  if (frame % 100 == 60 && (frame * 3 / 7 == 25 || CIA1.tb_lo + frame == 0))\n"
               "    seed = VIC.rasterline;\n"
               "  if (frame == 200) shown = seed; } }\n");
    shell_expect(0, "cl65 -t c64 -g -Wl --dbgfile,a.dbg -o a.prg a.c && "
                    "cl65 -t c64 -Oirs -g -Wl --dbgfile,b.dbg -o b.prg a.c");
    const char *const out = shell_expect(1, "twin64 diff a.prg b.prg --frames 300").out;
    assert_contains(out, "diverge at frame 201");
    assert_contains(out, "reads a clock");
}
END_TEST

START_TEST(a_wrong_sprite_pointer_is_blamed)
{
    write_text("a.c", "#include <c64.h>\nvoid main(void) {\n"
                      "  *(char *)(13 * 64) = 1; VIC.spr_ena = 1;\n"
                      "  for (;;) *(char *)0x7F8 = CIA1.pra & 16 ? 13 : SHAPE; }\n");
    shell_expect(0, "cl65 -t c64 -g -DSHAPE=13 -Wl --dbgfile,a.dbg -o a.prg a.c && "
                    "cl65 -t c64 -g -DSHAPE=14 -Wl --dbgfile,b.dbg -o b.prg a.c");
    write_text("in.txt", "wait 2\nfire 1\n");
    assert_contains(shell_expect(1, "twin64 diff a.prg b.prg --script in.txt").out,
                    "b.prg chose that shape in frame 3, at a.c:4");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, typed_variables_are_traced_with_no_map);
    tcase_add_test(tests, both_joysticks_and_the_matrix_are_read_once_a_frame);
    tcase_add_test(tests, a_script_means_the_same_to_every_command);
    tcase_add_test(tests, a_finding_says_where_its_frames_end);
    tcase_add_test(tests, typing_by_scans_waits_for_the_program);
    tcase_add_test(tests, a_disk_stands_for_its_first_program);
    tcase_add_loop_test(tests, two_builds_are_compared, 0, COUNT_OF(pairs));
    tcase_add_test(tests, each_build_has_the_source_beside_it);
    tcase_add_test(tests, with_no_debug_file_the_screen_is_still_compared);
    tcase_add_loop_test(tests, a_fault_behind_four_keys_is_found_and_shrunk, 0, COUNT_OF(faults));
    tcase_add_loop_test(tests, the_search_goes_on_past_a_fault_that_does_not_halt, 0, 2);
    tcase_add_test(tests, faults_that_are_run_past_do_not_end_a_campaign);
    tcase_add_test(tests, a_slow_build_may_think_for_minutes);
    tcase_add_test(tests, a_divergence_behind_four_keys_is_found_and_blamed);
    tcase_add_test(tests, an_interrupt_in_c_overwrites_temporaries);
    tcase_add_loop_test(tests, sound_programs_have_no_findings, 0, 2);
    tcase_add_test(tests, a_program_that_never_asks_needs_sync);
    tcase_add_loop_test(tests, a_model_needs_no_sync, 0, 2);
    tcase_add_loop_test(tests, other_debug_files_give_lines_and_types, 0, 2);
    tcase_add_test(tests, only_plain_declarations_have_types);
    tcase_add_test(tests, a_wrong_sprite_pointer_is_blamed);
    tcase_add_test(tests, a_prototype_says_what_is_pushed);
    tcase_add_test(tests, a_header_may_use_the_types_of_one_that_it_includes);
    tcase_add_test(tests, a_clock_is_found_long_before_the_divergence);
}
