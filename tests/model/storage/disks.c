/* Disk images and folders as people have them, and the files that must not be written to. */
#include "base/file.h"
#include "formats/disk/disk.h"
#include "model/storage/memo.h"

#define SAVE "echo 'type a!' >s; twin64 run $GAMES/memo.so --script s --disk "
#define FORMAT "c1541 -format game,01 d64 d.d64 >/dev/null; "

enum {
    BAM = 0x16500,
    FIRST_ENTRY = BAM + 256
};

static struct buffer read_image(void)
{
    struct buffer image;
    struct error error;
    ck_assert(file_read("d.d64", D64_MAX_SIZE, &image, &error));
    return image;
}

static void write_image(struct buffer image)
{
    struct error error;
    ck_assert(file_write("d.d64", image.bytes, image.size, &error));
    free(image.bytes);
}

static void assert_holds(struct disk *disk, const char *name, const char *text)
{
    const struct buffer *contents = NULL;
    char reply[DRIVE_REPLY_SIZE];
    ck_assert_msg(disk_read(disk, name, &contents, reply) == DRIVE_OK, "%s: %s", name, reply);
    ck_assert(contents->size == strlen(text) && memcmp(contents->bytes, text, strlen(text)) == 0);
}

static const size_t sizes[] = {175531, 196608, 197376, 205312, 206114};

START_TEST(an_image_of_any_size_is_read_and_written_and_keeps_its_size)
{
    shell_expect(0, FORMAT "truncate -s %zu d.d64", sizes[_i]);
    assert_reply("--disk d.d64", "one!", "2");
    assert_reply("--disk d.d64", "?", "2 ONE");
    shell_expect(0, "test $(wc -c <d.d64) = %zu && c1541 d.d64 -list | grep memo.a", sizes[_i]);
}
END_TEST

START_TEST(a_file_beyond_track_35_is_read)
{
    shell_expect(0, FORMAT "echo >high; c1541 d.d64 -write high; truncate -s 196608 d.d64");
    const struct buffer image = read_image();
    image.bytes[FIRST_ENTRY + 3] = 36;
    image.bytes[FIRST_ENTRY + 4] = 0;
    memcpy(image.bytes + D64_SIZE, "\0\4abc", 6);
    write_image(image);
    struct disk disk;
    struct error error;
    ck_assert(disk_open(&disk, "d.d64", &error));
    assert_holds(&disk, "HIGH", "abc");
    disk_close(&disk);
}
END_TEST

START_TEST(a_file_that_is_saved_by_itself_keeps_its_type)
{
    shell_expect(0, FORMAT "echo >notes; c1541 d.d64 -write notes notes,s");
    const struct buffer image = read_image();
    struct disk disk;
    struct error error;
    ck_assert(disk_open(&disk, "saves.d64", &error));
    disk_save_changed_files(&disk, &(struct buffer){0}, &image);
    disk_close(&disk);
    free(image.bytes);
    assert_contains(shell_expect(0, "c1541 saves.d64 -list | grep notes").out, "seq");
}
END_TEST

START_TEST(a_copy_has_every_file_of_an_image_or_a_folder)
{
    shell_expect(
        0, "mkdir d d/inner; cd d; printf one >level_1; printf two >Map; seq 9000 >big; " FORMAT
           "c1541 d.d64 -write level_1 level-1 -write Map Map,s -write big; mv d.d64 ..");
    struct disk disk;
    struct disk copy;
    struct error error;
    ck_assert(disk_open(&disk, _i == 0 ? "d.d64" : "d", &error) &&
              disk_add_all_files(&disk, &error));
    disk_copy(&copy, &disk);
    assert_holds(&copy, _i == 0 ? "LEVEL-1" : "LEVEL\2441", "one");
    assert_holds(&copy, "L?VE*", "one");
    assert_holds(&copy,
                 "\xCD"
                 "AP",
                 "two");
    ck_assert(disk_export(&copy, "out.d64", &error));
    shell_expect(0, "c1541 out.d64 -read big && cmp big d/big");
    disk_close(&copy);
    disk_close(&disk);
}
END_TEST

START_TEST(a_folder_too_large_for_a_disk_serves_only_for_saves)
{
    shell_expect(0, "mkdir d; seq 20000 | tee d/one >d/two; " SAVE "d");
    struct disk disk;
    struct error error;
    ck_assert(disk_open(&disk, "d", &error) && !disk_add_all_files(&disk, &error));
    assert_contains(error.message, "d/two: the disk has no room");
    disk_close(&disk);
}
END_TEST

START_TEST(what_an_emulator_changes_is_kept_and_so_is_another_save)
{
    shell_expect(0, FORMAT "echo >old; echo >new; c1541 d.d64 -write old");
    struct disk disk;
    struct error error;
    ck_assert(disk_open(&disk, "d.d64", &error) && disk_export(&disk, "own.d64", &error));
    shell_expect(0, "c1541 own.d64 -delete old -write new new,s; %s", _i ? SAVE "d.d64" : "true");
    disk_import(&disk, "own.d64");
    ck_assert(disk.trouble.status == STATUS_OK);
    disk_close(&disk);
    shell_expect(0, _i ? "c1541 d.d64 -list | grep -c 'new\\|memo' | grep 2" : "cmp d.d64 own.d64");
}
END_TEST

static const struct {
    const char *making;
    const char *message;
} unwritable[] = {{FORMAT "chmod 444 d.d64", "cannot write d.d64: it is read-only"},
                  {"seq 40000 | head -c 174848 >d.d64", "not a DOS disk"},
                  {"head -c 174848 /dev/zero >d.d64", "not a DOS disk"},
                  /* The BAM of an empty disk over a file's sectors. */
                  {FORMAT "cp d.d64 e.d64; seq 900 >f; c1541 d.d64 -write f; "
                          "dd if=e.d64 of=d.d64 bs=256 skip=357 seek=357 count=1 conv=notrunc",
                   "(BAM) is damaged"},
                  {FORMAT "head -c 168656 /dev/zero >f; c1541 d.d64 -write f", "it has no room"}};

START_TEST(a_disk_that_cannot_take_a_save_is_left_as_it_was)
{
    shell_expect(0, "%s; cp d.d64 before", unwritable[_i].making);
    assert_contains(shell_expect(2, SAVE "d.d64").err, unwritable[_i].message);
    shell_expect(0, "cmp d.d64 before");
}
END_TEST

START_TEST(a_read_only_file_is_not_replaced)
{
    shell_expect(0, "echo mine >t.csv; chmod 444 t.csv; ln -s t.csv link; " SAVE "d; " SAVE "d");
    assert_contains(shell_expect(2, "twin64 run rooms --trace t.csv").err, "it is read-only");
    assert_contains(shell_expect(2, "twin64 run rooms --png link").err, "it is read-only");
    assert_contains(shell_expect(2, "chmod 444 d/*; " SAVE "d").err, "it is read-only");
    ck_assert_str_eq(shell("cat t.csv*").out, "mine\n");
}
END_TEST

START_TEST(the_next_run_removes_the_unfinished_output_of_a_killed_one)
{
    shell_expect(0, "mkdir out; echo mine >t.csv.1.part; for f in t.csv out/t.csv; do "
                    "twin64 run rooms --seed 1 --frames 1000000000 --trace $f & pid=$!; "
                    "until ls $f.twin64-*.part; do sleep .01; done 2>/dev/null; "
                    "kill -STOP $pid; twin64 run rooms --trace $f && ls $f.twin64-*.part || exit; "
                    "kill -9 $pid; wait $pid; twin64 run rooms --trace out/u.csv; done");
    ck_assert_str_eq(shell("find . -name '*.part'").out, "./t.csv.1.part\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_file_that_is_saved_by_itself_keeps_its_type);
    tcase_add_loop_test(tests, an_image_of_any_size_is_read_and_written_and_keeps_its_size, 0,
                        COUNT_OF(sizes));
    tcase_add_test(tests, a_file_beyond_track_35_is_read);
    tcase_add_loop_test(tests, a_copy_has_every_file_of_an_image_or_a_folder, 0, 2);
    tcase_add_test(tests, a_folder_too_large_for_a_disk_serves_only_for_saves);
    tcase_add_loop_test(tests, what_an_emulator_changes_is_kept_and_so_is_another_save, 0, 2);
    tcase_add_loop_test(tests, a_disk_that_cannot_take_a_save_is_left_as_it_was, 0,
                        COUNT_OF(unwritable));
    tcase_add_test(tests, a_read_only_file_is_not_replaced);
    tcase_add_test(tests, the_next_run_removes_the_unfinished_output_of_a_killed_one);
}
