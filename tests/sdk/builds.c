/* A user's build never leaves a green result that it has not earned. */
#include <stdio.h>
#include <stdlib.h>

#include "support/support.h"

#define CONFIGURE "cmake -S game -B build -G Ninja -DCMAKE_BUILD_TYPE=Debug"
#define BUILD "cmake --build build"

static void edit(const char *file, const char *script)
{
    shell_expect(0, "sed -i.old '%s' game/%s && ! cmp -s game/%s.old game/%s", script, file, file,
                 file);
}

static void undo(const char *file)
{
    shell_expect(0, "cat game/%s.old >game/%s", file, file);
}

static void assert_build_fails(const char *message)
{
    const char *const log = shell_expect(0, "! " BUILD " 2>&1").out;
    assert_contains(log, message);
    shell_expect(0, "test ! -e build/games/game.prg && test ! -e build/games/game.d64");
    shell_expect(2, "twin64 expect build/games/game");
}

static const char *const failures[][3] = {
    {"multiply.s", "$a bogus here", "multiply.s"},
    {"multiply.s", "$a .import nowhere\\n jmp nowhere", "nowhere"},
    {"multiply.c", "$a bogus here", "multiply.c"},
    {"multiply.c", "s/multiply(/misnamed(/", "multiply"},
    {"data.json", "s/}/,/", "data.json"},
    {"game.c", "s/GAME_VERDICT /GAME_VERDICTS /", "nothing uses GAME_VERDICTS"},
    {"game.c", "s/EXPECT(product, game.product/& = 3/", "game.c"},
    {"rules.c", "$a #define GAME_INVARIANTS HOLDS(0)", "rules.c: GAME_INVARIANTS"}};

START_TEST(a_failed_build_withdraws_the_last_one)
{
    shell_expect(0, "twin64 new game --from twin && echo '{}' >game/data.json && "
                    "echo 'char rules;' >game/rules.c");
    edit("CMakeLists.txt", "s/SOURCES game.c/& rules.c DATA data.json/");
    for (size_t at = 0; at < COUNT_OF(failures); ++at) {
        shell_expect(0, "%s" BUILD " && twin64 diff build/games/game",
                     at == 0 ? CONFIGURE " && " : "");
        edit(failures[at][0], failures[at][1]);
        assert_build_fails(failures[at][2]);
        undo(failures[at][0]);
    }
    edit("CMakeLists.txt", "s/SOURCES game.c/BANK 3 NO_SPRITES &/");
    edit("rules.c", "$a #include <twin64/c64.h>\\nvoid shape(void) { c64_shapes[0] = 1; }");
    assert_build_fails("a_game_with_NO_SPRITES_has_no_c64_shapes");
}
END_TEST

/* As "A larger game" in docs/porting.md has it: the state in a header, behind the old names. */
static void write_ported_game(void)
{
    shell_expect(0, "twin64 new game && sed -i.old '/DATA\\|ART/d' game/CMakeLists.txt");
    write_text("game/state.h", "#include <twin64/c64.h>\n"
                               "#define GAME_STATE FIELD(uint8_t, phase) FIELD(uint8_t, Lives)\n"
                               "#include <twin64/state.h>\n");
    write_text("game/game.c", "#include \"state.h\"\n"
                              "#include <twin64/define.h>\n"
                              "#define lives game.Lives\n"
                              "void game_init(void) { lives = 3; }\n"
                              "void game_step(void) { if (input.joy & JOY_FIRE) --lives; }\n"
                              "void game_draw(void) { vic_write(VIC_SPRITE_COLOUR, lives); }\n");
}

START_TEST(a_ported_game_builds_and_expect_is_never_ignored)
{
    write_ported_game();
    shell_expect(0, CONFIGURE " && " BUILD);
    write_text("old.csv", "frame,joy,lives\n1,0,3\n2,16,2\n");
    shell_expect(0, "twin64 diff build/games/game --against old.csv");
    assert_lacks(shell_expect(0, "ctest --test-dir build").out, "verdict");

    write_text("game/wrong.h", "#define EXPECT_LIVES 99\n");
    edit("CMakeLists.txt", "s/SCRIPT/EXPECT wrong.h &/");
    assert_contains(
        shell_expect(0, BUILD " && ! ctest --test-dir build -R verdict --output-on-failure").out,
        "has no GAME_VERDICT");
    edit("CMakeLists.txt", "s/SCRIPT script.txt//");
    assert_contains(shell_expect(1, CONFIGURE).err, "EXPECT needs the SCRIPT");
}
END_TEST

static const char overrunning_game[] =
    "#include <string.h>\n"
    "#include <twin64/c64.h>\n"
    "#define GAME_STATE FIELD(uint8_t, x) ARRAY(uint8_t, a, 4) SPLIT(b, 3) FIELD(uint8_t, lives)\n"
    "#define GAME_DATA ARRAY(uint8_t, table, 3) FIELD(uint8_t, after)\n"
    "#include <twin64/define.h>\n"
    "static void clear(uint8_t *p, uint8_t n) { while (n--) *p++ = 0; }\n"
    "void game_init(void) { memset(&game, 0, sizeof game); game.b_hi[2] = 3; }\n"
    "void game_step(void) {\n"
    "  if (input.joy == JOY_UP) clear(game.a, 5);\n"
    "  if (input.joy == JOY_DOWN) (game.b_lo + 1)[input.joy] = 1;\n"
    "  if (input.joy == JOY_LEFT) memcpy(game.a, data.table, input.joy);\n"
    "}\n"
    "void game_draw(void) { clear(c64_screen + 1020, input.joy == JOY_RIGHT ? 5 : 4); }\n";

START_TEST(the_sanitized_build_catches_a_pointer)
{
    static const char *const overruns[][2] = {
        {"up", "game.c:6"}, {"down", "game.c:10"}, {"left", "game.c:11"}, {"right", "game.c:6"}};
    shell_expect(0, "twin64 new game && sed -i.old '/ART/d' game/CMakeLists.txt");
    write_text("game/data.json", "{\"table\": [1], \"after\": 2}");
    write_text("game/game.c", overrunning_game);
    shell_expect(0, CONFIGURE " -DTWIN64_SANITIZE=ON && " BUILD);
    shell_expect(0, "echo 'wait 5' | twin64 diff build/games/game --script -");
    for (size_t at = 0; at < COUNT_OF(overruns); ++at) {
        assert_contains(
            shell_expect(0, "echo '%s 1' | { ! twin64 diff build/games/game --script -; } 2>&1",
                         overruns[at][0])
                .out,
            overruns[at][1]);
    }
}
END_TEST

/* The two files fit only on different sides of the bitmap. */
START_TEST(a_game_that_does_not_fit_is_told_by_how_much)
{
    shell_expect(0, "twin64 new game --from twin && cd game && head -c 7000 /dev/zero >a.bin && "
                    "head -c 15000 /dev/zero >b.bin");
    edit("CMakeLists.txt", "s/SOURCES game.c/& BITMAP ASSETS a.bin b.bin/");
    const char *const log = shell_expect(0, CONFIGURE " && " BUILD).out;
    long spare = 0;
    long below_bank = 0;
    ck_assert_int_eq(
        sscanf(strstr(log, "free: "), "free: %ld bytes of memory (%ld", &spare, &below_bank),
        2); /* NOLINT(cert-err34-c) */
    shell_expect(0, "twin64 diff build/games/game");

    shell_expect(0, "head -c %ld /dev/zero >>game/b.bin", spare - below_bank + 1024);
    const char *const report = shell_expect(0, "! " BUILD " 2>&1").out;
    assert_contains(report, "game does not fit in memory, by ");
    assert_contains(strstr(report, "there:"), "constants of b_bin.c");
    ck_assert_int_le(labs(strtol(strstr(report, ", by ") + 5, NULL, 10) - 1024),
                     128); /* alignment */
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_failed_build_withdraws_the_last_one);
    tcase_add_test(tests, a_ported_game_builds_and_expect_is_never_ignored);
    tcase_add_test(tests, a_game_that_does_not_fit_is_told_by_how_much);
    tcase_add_test(tests, the_sanitized_build_catches_a_pointer);
}
