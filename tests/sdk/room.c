/* Room for a large game, 2-D arrays, and the packed PRG that is released. */
#include "support/support.h"

#define ROOMY "$GAMES/roomy"

START_TEST(a_packed_file_unpacks_under_the_rom)
{
    assert_contains(shell_expect(0, "twin64 expect " ROOMY).out,
                    "SUM 24928"); /* 156,000 in 16 bits */
    shell_expect(0, "twin64 diff " ROOMY " --model both --on-time");
    shell_expect(0, "grep -q 'al 00EA00 ._level$' " ROOMY ".lbl && ! grep -q '_level_bin$' " ROOMY
                    ".lbl");
    assert_contains(shell_expect(1, "echo 'fire 1' | twin64 diff " ROOMY " --script -").out,
                    "unpack has 3000 bytes for an array with room for 2048");
}
END_TEST

START_TEST(an_array_has_rows_and_columns)
{
    const char *const trace = shell_expect(0, "twin64 run " ROOMY " --trace - | tee trace.csv").out;
    assert_contains(trace, "cells_0_4,cells_1_0,");
    assert_contains(trace, ",0,-34,-33,-32,-31,0,");
    shell_expect(0, "twin64 diff " ROOMY " --against trace.csv");
    write_text("wrong.csv", "frame,joy,CELLS_1_1\n1,8,-35\n");
    assert_contains(shell_expect(1, "twin64 diff " ROOMY " --against wrong.csv").out, "cells_1_1");
    assert_contains(shell_expect(1, "echo 'left 1' | twin64 diff " ROOMY " --script -").out,
                    "index 255 is out of bounds for an array of 5");
    assert_contains(shell_expect(0, "twin64 solve " ROOMY " --goal 'cells[1][2]==-33'").out,
                    "right 2");
    assert_contains(shell_expect(2, "twin64 solve " ROOMY " --goal 'cells[0][5]==1'").err,
                    "cells_0_0 to _2_4");
    write_text("long.json", "{\"plan\": [\"ABCDEF\"], \"gains\": []}");
    assert_contains(shell_expect(2, "twin64 run " ROOMY " --data long.json").err,
                    "a row of plan holds 5 values");
}
END_TEST

START_TEST(a_profile_names_only_functions)
{
    const char *const table = shell_expect(0, "twin64 profile " ROOMY).out;
    assert_contains(table, "game_draw");
    assert_lacks(table, "scroll");
}
END_TEST

START_TEST(the_packed_prg_is_the_game)
{
    shell_expect(0, "cd $BUILD/games && test $(($(wc -c <starwatch-packed.prg) * 100)) -le "
                    "$(($(wc -c <starwatch.prg) * 70))");
    shell_expect(0, "twin64 diff starwatch --prg $BUILD/games/starwatch-packed.prg");
    write_text("other.json", "{\"plan\": [], \"gains\": [[], [7]]}");
    shell_expect(0,
                 "twin64 verdict " ROOMY " --prg " ROOMY "-packed.prg --data other.json --on 6502");
    shell_expect(0, "grep -q T64Z " ROOMY ".d64");
}
END_TEST

START_TEST(a_damaged_packed_prg_does_not_pass)
{
    shell_expect(0, "cp " ROOMY ".lbl x.lbl && head -c 3000 " ROOMY "-packed.prg >x-packed.prg");
    assert_contains(shell_expect(2, "twin64 diff " ROOMY " --prg x-packed.prg").err, "cut off");
    shell_expect(0, "cp " ROOMY "-packed.prg x-packed.prg && "
                    "printf '\\002' | dd of=x-packed.prg bs=1 seek=23 conv=notrunc");
    assert_contains(shell_expect(1, "twin64 diff " ROOMY " --prg x-packed.prg").out, "jams");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_packed_file_unpacks_under_the_rom);
    tcase_add_test(tests, an_array_has_rows_and_columns);
    tcase_add_test(tests, a_profile_names_only_functions);
    tcase_add_test(tests, the_packed_prg_is_the_game);
    tcase_add_test(tests, a_damaged_packed_prg_does_not_pass);
}
