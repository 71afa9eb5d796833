/* Saving and loading on the host, and the disks that it uses. */
#include "base/file.h"
#include "base/random.h"
#include "formats/disk/d64.h"
#include "model/storage/memo.h"

static const char *const disks[] = {"--disk saves/deep", "--disk saves.D64"};

START_TEST(a_named_disk_keeps_the_newest_save)
{
    assert_reply(disks[_i], "?", "3");
    assert_reply(disks[_i], "one! two! three!", "2");
    assert_reply(disks[_i], "?", "2 THREE");
    assert_reply("", "?", "3");
}
END_TEST

START_TEST(the_sequence_number_may_wrap)
{
    shell_expect(0, "seq 1 300 | sed 's/.*/type &!/' >s; twin64 run $GAMES/memo.so --script s "
                    "--frames 510 --disk d");
    assert_reply("--disk d", "?", "2 255");
    assert_reply("--disk d", "a! ?", "2 A");
    assert_reply("--disk d", "b! ?", "2 B");
    assert_reply("--disk d", "c! ?", "2 C");
}
END_TEST

static struct buffer read_whole(const char *path)
{
    struct buffer contents;
    struct error error;
    ck_assert(file_read(path, 1000, &contents, &error));
    return contents;
}

/* The drive scratches the older file and then writes it, so a cut leaves none or some of it. */
START_TEST(a_save_cut_off_anywhere_leaves_the_one_before)
{
    struct error error;
    assert_reply("--disk d", "one! two! three!", "2");
    const struct buffer newest = read_whole("d/memo.a");
    for (size_t size = 0; size < newest.size; ++size) {
        ck_assert(file_write("d/memo.a", newest.bytes, size, &error));
        assert_reply("--disk d", "?", "2 TWO");
    }
    ck_assert(remove("d/memo.a") == 0);
    assert_reply("--disk d", "?", "2 TWO");
    assert_reply("--disk d", "four! ?", "2 FOUR");
    shell_expect(0, "grep -q TWO d/memo.b");
    free(newest.bytes);
}
END_TEST

START_TEST(a_changed_byte_is_damage_only_in_the_newest_save)
{
    struct error error;
    assert_reply("--disk d", "one! two!", "2");
    const char *const path = _i == 0 ? "d/memo.b" : "d/memo.a";
    const struct buffer file = read_whole(path);
    for (size_t at = 2; at < file.size; ++at) {
        file.bytes[at] ^= 0x10;
        ck_assert(file_write(path, file.bytes, file.size, &error));
        file.bytes[at] ^= 0x10;
        const bool is_sequence = at == 3 || at == file.size - 3;
        assert_reply("--disk d", "?", _i == 0 || is_sequence ? "4" : "2 TWO");
    }
    assert_reply("--disk d", "new! ?", "2 NEW");
    free(file.bytes);
}
END_TEST

START_TEST(a_drive_in_trouble_says_so)
{
    assert_reply("--disk no-drive", "a!", "5");
    assert_reply("--disk no-disk", "?", "6 74,DRIVE NOT READY");
    shell_expect(0, "touch file; echo 'type a!' >s");
    assert_contains(shell_expect(2, "twin64 run $GAMES/memo.so --script s --disk file").err,
                    "neither a folder nor a .d64");
    assert_contains(shell_expect(2, "twin64 run $GAMES/memo.so --script s --disk file/in").err,
                    "cannot make the folder file/in");
    assert_contains(
        shell_expect(2, "cp file x.d64; twin64 run $GAMES/memo.so --script s --disk x.d64").err,
        "x.d64 has 0 bytes");
}
END_TEST

START_TEST(a_recorded_reply_stands_in_for_the_disk)
{
    write_text("s", "keys A!\\n\nreply 02\nwait 1\nkeys ?\\n\nreply 024849\nwait 1\n");
    assert_contains(shell_expect(0, "twin64 run $GAMES/memo.so --script s --disk d --screen").out,
                    "2 HI\n");
    ck_assert(!file_exists("d"));
}
END_TEST

START_TEST(only_run_writes_to_a_named_disk)
{
    shell_expect(0, "mkdir d; echo 'type a!' >s; twin64 expect $GAMES/memo.so --script s --disk d");
    ck_assert(!file_exists("d/memo.a"));
    assert_contains(shell_expect(2, "twin64 diff $GAMES/memo.so --script s --disk typo").err,
                    "no disk typo");
}
END_TEST

START_TEST(an_image_gives_back_what_was_last_put_in)
{
    enum {
        FILES = 30,
        MAX_SIZE = 3000
    };
    static uint8_t contents[FILES][MAX_SIZE];
    size_t sizes[FILES] = {0};
    struct random random = {64};
    struct buffer image = d64_format("test");
    for (size_t turn = 0; turn < 1000; ++turn) {
        const size_t file = random_below(&random, FILES);
        const char name[] = {'F', (char)('0' + file / 10), (char)('0' + file % 10), '\0'};
        struct buffer read = {0};
        ck_assert(d64_read(&image, name, &read) == (sizes[file] > 0));
        ck_assert(read.size == sizes[file] &&
                  (read.size == 0 || memcmp(read.bytes, contents[file], read.size) == 0));
        free(read.bytes);
        sizes[file] = 1 + random_below(&random, MAX_SIZE);
        for (size_t at = 0; at < sizes[file]; ++at) {
            contents[file][at] = (uint8_t)random_next(&random);
        }
        ck_assert(d64_add(&image, name, contents[file], sizes[file]) == D64_WRITTEN);
    }
    ck_assert(d64_is_consistent(&image));
    free(image.bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_named_disk_keeps_the_newest_save, 0, COUNT_OF(disks));
    tcase_add_test(tests, the_sequence_number_may_wrap);
    tcase_add_test(tests, a_save_cut_off_anywhere_leaves_the_one_before);
    tcase_add_loop_test(tests, a_changed_byte_is_damage_only_in_the_newest_save, 0, 2);
    tcase_add_test(tests, a_drive_in_trouble_says_so);
    tcase_add_test(tests, a_recorded_reply_stands_in_for_the_disk);
    tcase_add_test(tests, only_run_writes_to_a_named_disk);
    tcase_add_test(tests, an_image_gives_back_what_was_last_put_in);
}
