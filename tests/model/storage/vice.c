/* Saving and loading in real VICE, over the emulated serial bus. */
#include "model/storage/memo.h"

START_TEST(both_machines_write_the_same_bytes)
{
    assert_reply("--disk pc", "one! two! three!", "2");
    assert_reply("--disk c64 --on vice", "? one! two! three!", "2");
    shell_expect(0, "cmp pc/memo.a c64/memo.a && cmp pc/memo.b c64/memo.b");
}
END_TEST

START_TEST(a_save_crosses_on_an_image_that_holds_a_game)
{
    shell_expect(0, "cp $BUILD/games/rooms.d64 d.d64");
    assert_reply("--disk d.d64", "pc!", "2");
    assert_reply("--disk d.d64 --on vice --model ntsc", "?", "2 PC");
    assert_reply("--disk d.d64 --on vice", "c64!", "2");
    assert_reply("--disk d.d64", "?", "2 C64");
    shell_expect(0, "c1541 d.d64 -read rooms rooms.prg -read memo.b memo.b && cmp rooms.prg "
                    "$BUILD/games/rooms-packed.prg && grep -q C64 memo.b");
}
END_TEST

static const char *const troubles[] = {"no-disk", "no-drive", "cut", "changed", "long"};

START_TEST(both_machines_agree_on_trouble)
{
    assert_reply("--disk cut", "one! two!", "2");
    shell_expect(
        0, "cp -r cut changed; cp -r cut long; truncate -s 7 cut/memo.b;"
           "printf X | dd of=changed/memo.b bs=1 seek=5 conv=notrunc; seq 1 300 >>long/memo.b");
    write_text("s", "type ?\ntype new!\ntype ?\n");
    shell_expect(0, "twin64 diff $GAMES/memo.so --against vice --script s --disk %s", troubles[_i]);
    shell_expect(0, "test ! -e memo.a");
}
END_TEST

START_TEST(a_recorded_reply_reaches_the_c64)
{
    write_text("s", "keys ?\\n\nreply 024849\nwait 2\n");
    shell_expect(0, "twin64 diff $GAMES/memo.so --against vice --script s");
    assert_contains(shell_expect(0, "twin64 verdict $GAMES/memo.so --script s").out, " 72\n");
}
END_TEST

#define TRUE_DRIVE " --true-drive --roms \"$TWIN64_TEST_ROMS\""

START_TEST(a_true_drive_keeps_its_last_save)
{
    assert_reply("--disk d.d64 --on vice" TRUE_DRIVE, "one!", "2");
    assert_reply("--disk d.d64", "?", "2 ONE");
    assert_reply("--disk d.d64 --on vice" TRUE_DRIVE, "two! three!", "2");
    assert_reply("--disk d.d64", "?", "2 THREE");
}
END_TEST

START_TEST(a_true_drive_agrees_on_trouble)
{
    write_text("s", "type ?\ntype new!\ntype ?\n");
    shell_expect(0, "twin64 diff $GAMES/memo.so --against vice --script s --disk %s" TRUE_DRIVE,
                 troubles[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    /* There is no free ROM for a 1541, so these need a folder of Commodore's. */
    if (getenv("TWIN64_TEST_ROMS") != NULL) {
        tcase_add_test(tests, a_true_drive_keeps_its_last_save);
        tcase_add_loop_test(tests, a_true_drive_agrees_on_trouble, 0, 2);
    }
    tcase_add_test(tests, both_machines_write_the_same_bytes);
    tcase_add_test(tests, a_save_crosses_on_an_image_that_holds_a_game);
    tcase_add_loop_test(tests, both_machines_agree_on_trouble, 0, COUNT_OF(troubles));
    tcase_add_test(tests, a_recorded_reply_reaches_the_c64);
}
