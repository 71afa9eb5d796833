/* A user's own project, against an installed twin64. */
#include "support/support.h"

/* Installed, moved, and not on PATH. */
static void install(void)
{
    shell_expect(0, "cmake --install $BUILD --prefix first && mv first 'twin 64'");
}

#define TWIN64 "\"$TMPDIR/twin 64/bin/twin64\" "
#define BUILD_GAME "cmake -S game -B build && cmake --build build"

static void edit(const char *file, const char *script)
{
    shell_expect(0, "sed '%s' game/%s >edited && ! cmp -s edited game/%s && mv edited game/%s",
                 script, file, file, file);
}

static void add_options(const char *options)
{
    shell_expect(0, "sed -i.old 's/SOURCES game.c/& %s/' game/CMakeLists.txt", options);
}

START_TEST(a_moved_installation_builds_and_tests_a_new_game)
{
    install();
    shell_expect(0, TWIN64 "diff rooms && " TWIN64 "new 'my game/test'");
    assert_contains(
        shell_expect(0, "cd 'my game/test' && cmake -S . -B build && cmake --build build").out,
        "of zero page");
    shell_expect(0, "cd 'my game/test/build/games' && ls test.so test.prg test.lbl test.d64");
    assert_contains(shell_expect(0, "ctest --test-dir 'my game/test/build'").out,
                    "test_verdict_on_vice");
    shell_expect(
        1,
        "grep -rl \"$SOURCE\" 'my game/test/CMakeLists.txt' 'my game/test/build/CMakeCache.txt'");
}
END_TEST

START_TEST(a_copy_of_each_bundled_game_builds_and_is_that_game)
{
    install();
    shell_expect(0, "echo 'cmake_minimum_required(VERSION 3.21)\nproject(all C)' >CMakeLists.txt;"
                    "for game in $(twin64 list | cut -d' ' -f1); do " TWIN64
                    "new my_$game --from $game || exit 1;"
                    "echo \"add_subdirectory(my_$game)\" >>CMakeLists.txt; done;"
                    "cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Debug && cmake --build build");
    shell_expect(0, "for game in $(twin64 list | cut -d' ' -f1); do twin64 run $game --trace a && "
                    "twin64 run build/games/my_$game --trace b && cmp a b || exit 1; done");
}
END_TEST

START_TEST(a_game_may_choose_its_bank_flags_assets_and_joystick)
{
    shell_expect(
        0,
        "twin64 new game && printf '\\001\\002\\377' | tee game/first-level.bin >game/table.bin");
    add_options("BANK 2 CC65_FLAGS -O -Cl ASSETS first-level.bin DEFINITIONS GAME_JOYSTICK=1");
    edit("data.json", "s/\"lives\": 5/&, \"table\": {\"file\": \"table.bin\"}/");
    edit("game.c", "s/#include \"art.h\"/#include \"first_level_bin.h\"\\n&/;"
                   "s/FIELD(uint8_t, drop_every)/& ARRAY(uint8_t, table, 4)/;"
                   "s/game.score = 0;/game.score = first_level_bin[2] + data.table[1];/");
    for (int bank = 0; bank < 4; ++bank) {
        shell_expect(0, "sed -i.old 's/BANK ./BANK %d/' game/CMakeLists.txt && " BUILD_GAME, bank);
        shell_expect(0, "grep -q '%06X ._c64_screen$' build/games/game.lbl",
                     bank * 0x4000 + 0x2000);
        shell_expect(
            0, "twin64 diff build/games/game --against 6502 --against vice --pixels --frames 40");
    }
    shell_expect(0, "grep -q -- '-O -Cl' build/games/game.cc65");
    assert_contains(shell_expect(0, "twin64 expect build/games/game --frames 1").out, "SCORE 257");
    shell_expect(0, "sleep 1; printf '\\001\\005' >game/table.bin && cmake --build build");
    assert_contains(shell_expect(0, "twin64 expect build/games/game --frames 1").out, "SCORE 260");
}
END_TEST

START_TEST(a_wrong_assembly_routine_is_caught_by_its_twin)
{
    shell_expect(0, "twin64 new game --from twin && sed 's/$0920/$1000/' "
                    "$BUILD/sdk/model/ports/c64/c64.cfg >game/own.cfg");
    add_options("CONFIG own.cfg");
    edit("multiply.s", "/clc/d");
    shell_expect(0, BUILD_GAME " && grep -q '001000 .__MAIN_START__' build/games/game.lbl");
    assert_contains(shell_expect(1, "twin64 diff build/games/game").out, "product");

    /* C that only the PC's compiler takes must not leave the last PRG to be compared. */
    edit("game.c", "s/game.product = multiply.*/& for (int late = 0; late < 1; ++late) {}/");
    ck_assert_int_ne(shell("cmake --build build").status, 0);
    assert_contains(shell_expect(0, "! twin64 diff build/games/game").err, "its last build failed");
}
END_TEST

START_TEST(a_sanitized_game_runs_in_a_plain_twin64)
{
    shell_expect(0, "twin64 new game");
    edit("game.c", "s/game.score += data.points;/(c64_colour + 1024)[game.score] = 1;/");
    shell_expect(
        0, "cmake -S game -B build -DCMAKE_C_FLAGS=-fsanitize=address && cmake --build build");
    shell_expect(0, "twin64 diff build/games/game --frames 10 --model both --jobs 1");
    assert_contains(shell("twin64 run build/games/game").err, "global-buffer-overflow");
}
END_TEST

START_TEST(fetch_content_brings_the_tools)
{
    shell_expect(0, "twin64 new game");
    edit("CMakeLists.txt",
         "s/^find_package.*/include(FetchContent)\\nFetchContent_Declare(twin64 SOURCE_DIR "
         "$ENV{SOURCE})\\nFetchContent_MakeAvailable(twin64)/");
    shell_expect(0,
                 "cmake -S game -B build -G Ninja -DCMAKE_BUILD_TYPE=None && cmake --build build");
    assert_contains(shell_expect(0, "ctest --test-dir build -R diff").out,
                    "0 tests failed out of 2");
}
END_TEST

START_TEST(the_packages_hold_a_working_twin64)
{
    shell_expect(
        0, "cpack --config $BUILD/CPackConfig.cmake -B . -D CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF");
    shell_expect(0, "tar xf twin64-*.tar.gz && twin64-*/bin/twin64 diff rooms");
    shell_expect(0, "test ! -e /etc/debian_version || { dpkg -x twin64_*.deb deb && "
                    "deb/usr/bin/twin64 diff rooms; }");
    shell_expect(0, "grep -q 'SS twin64 verdict' twin64-*/share/man/man1/twin64.1");
    write_text("try",
               "offer() { COMP_WORDS=(twin64 \"$@\"); COMP_CWORD=$#; _twin64; echo "
               "\"${COMPREPLY[*]}\"; }\n"
               ". twin64-*/share/bash-completion/completions/twin64\n"
               "offer ver; offer diff roo; offer diff rooms --mod; offer run rooms --model n\n");
    ck_assert_str_eq(shell_expect(0, "bash try").out, "verdict\nrooms\n--model\nntsc\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_moved_installation_builds_and_tests_a_new_game);
    tcase_add_test(tests, a_copy_of_each_bundled_game_builds_and_is_that_game);
    tcase_add_test(tests, a_game_may_choose_its_bank_flags_assets_and_joystick);
    tcase_add_test(tests, a_wrong_assembly_routine_is_caught_by_its_twin);
    tcase_add_test(tests, a_sanitized_game_runs_in_a_plain_twin64);
    tcase_add_test(tests, fetch_content_brings_the_tools);
    tcase_add_test(tests, the_packages_hold_a_working_twin64);
}
