/* diff against VICE's dumps of another compiler's rooms. */
#include <stdlib.h>

#include "base/file.h"
#include "support/support.h"

#define DUMPS "$REFERENCE/dumps/"
#define LOG DUMPS "monlog-frames-321-370.log"
#define DIFF \
    "twin64 diff rooms --labels " DUMPS "rooms-vars.lbl --map " DUMPS "rooms-map.json --against "
#define ALL_FIELDS "compared: room, x, y, keys, taken\n"

static const char *const of_frame_1260[] = {"remote-m-vars.txt", "vars.prg", "vars.bin@15f5",
                                            "vars.bin@'$15F5'", "vars.bin@px"};

START_TEST(a_dump_agrees_at_its_frame_alone)
{
    const char *const name = of_frame_1260[_i];
    assert_contains(shell_expect(0, DIFF DUMPS "%s --frame 1260", name).out, ALL_FIELDS);
    assert_contains(shell_expect(1, DIFF DUMPS "%s --frame 1261", name).out, "at frame 1261");
    assert_contains(shell_expect(0, DIFF DUMPS "%s --frame any", name).out,
                    "matches it at frame 1260\n");
}
END_TEST

START_TEST(a_single_dump_is_of_the_last_frame)
{
    const char *const out = shell_expect(1, DIFF DUMPS "vars.prg").out;
    assert_contains(out, "diverge at frame 1511");
    assert_contains(out, "matches it at frame 1260\n");
    assert_contains(shell_expect(0, DIFF DUMPS "vars.prg --frames 1260").out,
                    "frame 1260, the input's last");
    shell_expect(0, "printf '\\50\\0\\120\\0\\0\\0\\0\\0\\0\\0\\0' >stuck.bin");
    assert_contains(shell_expect(1, DIFF "stuck.bin@15f5").out, "matches it at frame 0");
}
END_TEST

START_TEST(a_log_must_reach_the_frames_asked_for)
{
    shell_expect(0, DIFF LOG " --frame 321 --frames 370");
    shell_expect(0, DIFF LOG " --frame 321 --frames 330");
    assert_contains(shell_expect(2, DIFF LOG " --frame 321 --frames 371").err, "after frame 370");
    shell_expect(2, DIFF DUMPS "vars.prg --frame 1260 --frames 1300");
}
END_TEST

/* The same checkpoint, hit from elsewhere, with a dump that is of no frame. */
#define EARLY_HIT(clock)                                                                   \
    "#1 (Trace  exec 0870)\\n.C:0870  EA NOP - A:00 X:00 Y:00 SP:fd ..-..I.. " clock "\\n" \
    ">C:15f5  00 ff 00 ff  00 ff 00 ff  00 ff 00   ...........\\n"

START_TEST(hits_from_start_up_are_passed_over)
{
    shell_expect(0, "{ printf '" EARLY_HIT("100") EARLY_HIT("140") "'; cat " LOG "; } >boot.log");
    const char *const out = shell_expect(0, DIFF "boot.log").out;
    assert_contains(out, "agree on 50 frames");
    assert_contains(out, "2 dumps from before the game started were passed over");
    assert_contains(shell_expect(0, DIFF "boot.log --frame 321").out, "frames 321-370");

    /* Not hits that come a frame apart, nor a wrong first frame from the usual place. */
    shell_expect(1,
                 "{ printf '" EARLY_HIT("100") EARLY_HIT("19756") "'; cat " LOG "; } | " DIFF "-");
    shell_expect(1, "sed '0,/^>C:15f5  32/s//>C:15f5  33/' " LOG " | " DIFF "-");
}
END_TEST

START_TEST(every_byte_counts)
{
    struct buffer bytes;
    struct error error;
    ck_assert(file_read(SOURCE_FOLDER "/tests/reference/dumps/vars.bin", 64, &bytes, &error));
    for (size_t at = 0; at < bytes.size; ++at) {
        bytes.bytes[at] ^= 0x41;
        ck_assert(file_write("changed.bin", bytes.bytes, bytes.size, &error));
        shell_expect(1, DIFF "changed.bin@15f5 --frame 1260");
        assert_contains(shell_expect(1, DIFF "changed.bin@15f5").out, "the nearest is");
        bytes.bytes[at] ^= 0x41;
    }
    free(bytes.bytes);
}
END_TEST

START_TEST(the_nearest_frame_is_found)
{
    shell_expect(0, "sed 's/01 01 03 /01 01 04 /' " DUMPS "remote-m-vars.txt >keys.txt");
    const char *const out = shell_expect(1, DIFF "keys.txt --frame any").out;
    assert_contains(out, "the nearest is 1260");
    assert_contains(out, "keys is read from $15FF");
}
END_TEST

START_TEST(a_screen_agrees_in_the_rooms_rows)
{
    const char *const diff = "twin64 diff rooms --frame 1260 --against";
    const char *out = shell_expect(0, "%s " DUMPS "remote-m-screen.txt --rows 1-22", diff).out;
    assert_contains(out, "compared: rows 1-22 of the screen\n");
    assert_contains(out, "not compared: room, x, y, keys, taken, colours");
    assert_contains(shell_expect(1, "%s " DUMPS "remote-m-screen.txt", diff).out, "--rows 1-24");
    shell_expect(0, "sed 's/^>C:0430  a0/>C:0430  20/' " DUMPS "remote-m-screen.txt >hole.txt");
    assert_contains(shell_expect(1, "%s hole.txt --rows 1-22", diff).out, "screen row 1 col 8");
}
END_TEST

/* Each is a filter that leaves the log meaning the same. */
static const char *const log_forms[] = {
    "cat",
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "{ printf '\\357\\273\\277my notes\\n\\n'; cat; }",
    "tr a-z A-Z",
    "sed G",
    "grep '^>'",
    "grep -v '^\\.'",
    "sed 's/^/(C:$0870) /'",
    "sed 's/^/\\x1b[0m\\x1b[?2004l/; s/ 28 / \\x1b[1m28\\x1b[m /'",
    "sed 's/^>/12:00:01 >/'",
    "tr -s ' '",
    "sed '/^>/s/    .*/   12 34 56 78/'",
    "sed -E 's/^>C:15f5  (.{11})  (.{11})  /&\\n>C:15fd  /'",
    "sed -E '/^#1/{N;p;s/^#1 .Trace /#2 (Stop on /;}'"};

START_TEST(a_log_reads_in_every_form)
{
    const char *const out = shell_expect(0, "%s <" LOG " | " DIFF "-", log_forms[_i]).out;
    assert_contains(out, "agree on 50 frames\n  " ALL_FIELDS);
    assert_contains(out, "frames 321-370");
}
END_TEST

START_TEST(a_log_names_the_line_that_differs)
{
    shell_expect(0, "sed '15s/36 01/37 01/' " LOG " >wrong.log");
    const char *const out = shell_expect(1, DIFF "wrong.log --frame 321 --keep-going").out;
    assert_contains(out, "diverge at frame 323");
    assert_contains(out, "wrong.log:15");
    assert_contains(out, "differ on 1 of 50 frames");
    shell_expect(1, DIFF "wrong.log | sed -n 's/^replay: *//p' | sh");
}
END_TEST

START_TEST(hits_with_no_dump_are_frames_too)
{
    assert_contains(shell_expect(0, "sed '11d;15d' " LOG " | " DIFF "- --frame 321").out,
                    "agree on 48 frames");
    assert_contains(shell_expect(0,
                                 "sed '8,15d;16iWill ignore the next 2 hits of checkpoint #1' " LOG
                                 " | " DIFF "- --frame 321")
                        .out,
                    "frames 321-370");
}
END_TEST

START_TEST(what_a_dump_lacks_is_listed)
{
    write_text("part.txt", ">C:15f5  08 01 a0 00  03 00 00   .......\n>C:2000  01   .\n");
    assert_contains(shell_expect(0, DIFF "part.txt --frame 1260").out,
                    "compared: room, x, y, taken_0 to taken_1\n  not compared: keys, taken_2 to "
                    "taken_4, what is drawn, 1 other byte in the dump\n");
    assert_contains(
        shell_expect(0, "sed '7s/01 00 00 00  00.*/01/' " LOG " | " DIFF "- --frame 321").out,
        "keys (on 49 of 50)");
}
END_TEST

START_TEST(decimal_bytes_are_read)
{
    write_text("ten.txt", ">C:15f5  008 001 160 000  003 000 000 001   ........\n");
    assert_contains(shell_expect(0, DIFF "ten.txt --frame 1260").out, "compared: room, x, y");
}
END_TEST

static const struct {
    const char *making;
    const char *message;
} refusals[] = {
    {"head -c 1075 " LOG, "bad:21: the file is cut off"},
    {"head -c 143 " DUMPS "remote-m-vars.txt", "bad:3: the file is cut off"},
    {"sed '11s/28 00/2g 00/' " LOG, "bad:11: '2g' is not a byte"},
    {"sed '8,9d' " LOG, "bad:9: $15F5 is dumped again with other bytes"},
    {"printf 'x\\n>C:2000  01 02   ..\\n'", "bad:2: the dump of $2000-$2001 covers no field"},
    {"cat " DUMPS "vars.bin", "as in FILE@15f5"},
    {"printf '\\377\\377\\0\\0'", "run past the end of memory"},
    {"echo hello", "bad:1: this is neither a trace"},
    {"true", "bad: the file is empty"},
    {"printf '\\377\\376>\\0C\\0'", "UTF-16"},
    {"printf 'VICE Snapshot File\\032\\002\\0C64SC'", "the snapshot is cut off"},
    {"head -c 70000 /dev/zero", "larger than the limit"},
    {"head -c 70000 /dev/zero | tr '\\0' x", "bad:1: the line is longer than the limit"}};

START_TEST(a_bad_dump_is_refused)
{
    assert_contains(shell_expect(2, "%s >bad; " DIFF "bad", refusals[_i].making).err,
                    refusals[_i].message);
}
END_TEST

START_TEST(options_for_files_are_not_ignored)
{
    shell_expect(2, "twin64 diff rooms --frame 3");
    shell_expect(2, DIFF DUMPS "vars.prg --frame 1260 --frames 100");
    shell_expect(2, DIFF DUMPS "vars.prg --rows 3-25");
    assert_contains(shell_expect(2, DIFF DUMPS "vars.prg --frame 999999999999").err, "limit");
    assert_contains(shell_expect(0, DIFF DUMPS "vars.prg --frame 1260 --pixels").out,
                    "drawn, pixels\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_dump_agrees_at_its_frame_alone, 0, COUNT_OF(of_frame_1260));
    tcase_add_test(tests, a_single_dump_is_of_the_last_frame);
    tcase_add_test(tests, a_log_must_reach_the_frames_asked_for);
    tcase_add_test(tests, hits_from_start_up_are_passed_over);
    tcase_add_test(tests, every_byte_counts);
    tcase_add_test(tests, the_nearest_frame_is_found);
    tcase_add_test(tests, a_screen_agrees_in_the_rooms_rows);
    tcase_add_loop_test(tests, a_log_reads_in_every_form, 0, COUNT_OF(log_forms));
    tcase_add_test(tests, a_log_names_the_line_that_differs);
    tcase_add_test(tests, hits_with_no_dump_are_frames_too);
    tcase_add_test(tests, what_a_dump_lacks_is_listed);
    tcase_add_test(tests, decimal_bytes_are_read);
    tcase_add_loop_test(tests, a_bad_dump_is_refused, 0, COUNT_OF(refusals));
    tcase_add_test(tests, options_for_files_are_not_ignored);
}
