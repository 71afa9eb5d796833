/* diff against a trace, and of two traces. */
#include <sys/resource.h>

#include "base/random.h"
#include "support/support.h"

#define WALK "$REFERENCE/rooms-walk.csv"

static const char *const references[] = {
    "rooms --against $REFERENCE/rooms-walk.csv", "rooms --against $REFERENCE/rooms-a.csv",
    "starwatch --against $REFERENCE/starwatch-a.csv",
    "starwatch --against $REFERENCE/starwatch-edge.csv",
    "starwatch --against $REFERENCE/starwatch-walk.csv --script $REFERENCE/starwatch-walk.csv"};

START_TEST(the_references_agree)
{
    assert_contains(shell_expect(0, "twin64 diff %s", references[_i]).out, " agree on ");
}
END_TEST

START_TEST(the_published_interrupt_bug_is_found)
{
    const char *const diff = "twin64 diff shmup --data $SOURCE/data/shmup/classic.json --against";
    shell_expect(0, "%s $REFERENCE/shmup-idle.csv", diff);
    const char *const out =
        shell_expect(1, "%s $REFERENCE/shmup-idle-irqbug.csv --keep-going", diff).out;
    assert_contains(out, "diverge at frame 174 ");
    assert_contains(out, "enemy_x_0");
    assert_contains(out, "they differ on 97 of 1000 frames");
}
END_TEST

START_TEST(a_trace_of_commands_counts_commands)
{
    shell_expect(0, "sed '4s/,3,/,4,/' $REFERENCE/starwatch-walk.csv >wrong.csv");
    const char *const out = shell_expect(1, "twin64 diff starwatch --against wrong.csv").out;
    assert_contains(out, "after 2 equal commands");
    assert_contains(out, "wrong.csv:4, after the command 'E'");
    shell_expect(1, "twin64 diff starwatch --against wrong.csv | sed -n 's/^replay: *//p' | sh");
    assert_contains(shell_expect(1, "twin64 diff wrong.csv $REFERENCE/starwatch-walk.csv").out,
                    "diverge at command 3");
}
END_TEST

START_TEST(typed_keys_are_input)
{
    shell_expect(0, "twin64 run starwatch --seed 3 --frames 400 --trace - | "
                    "twin64 diff starwatch --against -");
}
END_TEST

/* Each is a filter that leaves the trace meaning the same. */
static const char *const forms[] = {
    "sed 's/$/\\r/'",
    "{ printf '\\357\\273\\277'; cat; }",
    "tr , ';'",
    "tr , '\\t'",
    "tr a-z A-Z",
    "sed 'G;5a,,,,,,,,,,'",
    "sed 's/,/ , /g'",
    "sed 's/[^,]*/\"&\"/g'",
    "sed '1iMy walk, second try\\nsep=,'",
    "awk -F, -v OFS=, 'NR > 1 { $4 = sprintf(\"$%X\", $4); $5 = sprintf(\"0x%x\", $5) } 1'",
    "sed '2,$s/,/.0,/g'",
    "sed -E '1s/_([0-9])/[\\1]/g; 9a# a note'",
    "awk -F, -v OFS=, '{ t = $1; $1 = $4; $4 = t } 1'",
    "head -c -1"};

START_TEST(a_trace_reads_in_every_form)
{
    shell_expect(0, "%s <" WALK " >saved.csv", forms[_i]);
    assert_contains(shell_expect(0, "twin64 diff rooms --against saved.csv").out,
                    "agree on 1511 frames\n  compared: room, x, y, keys, taken\n  on:");
}
END_TEST

START_TEST(any_changed_cell_is_found)
{
    struct random random = {1};
    for (int round = 0; round < 12; ++round) {
        const int frame = 1 + (int)random_below(&random, 1511);
        shell_expect(0, "awk -F, -v OFS=, '$1 == %d { ++$%d } 1' " WALK " >changed.csv", frame,
                     3 + (int)random_below(&random, 9));
        const char *out =
            shell_expect(1, "twin64 diff rooms --against changed.csv --keep-going --json").out;
        ck_assert_int_eq(json_number(out, "frame"), frame);
        ck_assert_int_eq(json_number(out, "divergent_frames"), 1);
        out = shell_expect(1, "twin64 diff " WALK " changed.csv --keep-going --json").out;
        ck_assert_int_eq(json_number(out, "frame"), frame);
        ck_assert_int_eq(json_number(out, "divergent_frames"), 1);
    }
}
END_TEST

START_TEST(a_part_of_a_run_needs_the_script)
{
    shell_expect(0, "awk 'NR == 1 || NR %% 100 == 0' " WALK " >some.csv");
    assert_contains(shell_expect(2, "twin64 diff rooms --against some.csv").err, "some.csv:2:");
    assert_contains(shell_expect(0, "twin64 diff rooms --against some.csv --script " WALK).out,
                    "agree on 15 frames");
    assert_contains(shell_expect(0, "cut -d, -f1,4 some.csv | twin64 diff rooms --against -").out,
                    "not compared: room, y, keys, taken\n");
    assert_contains(shell_expect(1, "twin64 diff rooms --against " WALK " --seed 5").out, "joy ");
}
END_TEST

START_TEST(only_rows_that_were_compared_count)
{
    shell_expect(
        0, "head -3 " WALK
           " >two.csv; awk -F, -v OFS=, 'NR > 2 { for (i = 3; i <= NF; ++i) $i = \"\" } 1' " WALK
           " >blank.csv");
    assert_contains(shell_expect(2, "twin64 diff rooms --against two.csv --frames 1000").err,
                    "--frames asks for 1000");
    assert_contains(shell_expect(0, "twin64 diff rooms --against blank.csv").out,
                    "agree on 1 frame\n");
    shell_expect(2, "twin64 diff rooms --against blank.csv --frames 1000");
    assert_contains(shell_expect(0, "twin64 diff blank.csv " WALK).out, "agree on 1 frame\n");
    shell_expect(2, "twin64 diff two.csv " WALK " --frames 1000");
    shell_expect(2, "twin64 diff " WALK " two.csv --frames 1000");
    shell_expect(0, "twin64 diff " WALK " " WALK " --frames 1000");
}
END_TEST

START_TEST(frames_may_be_numbered_from_0)
{
    shell_expect(0, "awk -F, -v OFS=, 'NR > 1 { --$1 } 1' " WALK " >zero.csv");
    assert_contains(shell_expect(1, "twin64 diff rooms --against zero.csv").out, "--frame 1");
    shell_expect(0, "twin64 diff rooms --against zero.csv --frame 1");
}
END_TEST

START_TEST(a_map_pairs_columns)
{
    shell_expect(0, "sed '1s/,x,y/,px,lives/; 1s/taken/room_bits/g' " WALK " >theirs.csv");
    assert_contains(
        shell_expect(0,
                     "twin64 diff rooms --against theirs.csv --map $REFERENCE/dumps/rooms-map.json")
            .out,
        "compared: room, x, keys, taken\n  not compared: y, the file's column 5 'lives'");
}
END_TEST

START_TEST(a_signed_field_may_be_its_bytes_in_hex)
{
    write_text("hex.csv", "frame,joy,speed\n1,4,$FD\n2,4,-3\n3,4,253\n");
    assert_contains(shell_expect(1, "twin64 diff $GAMES/dot.so --against hex.csv").out, "frame 3");
}
END_TEST

START_TEST(two_traces_say_what_they_do_not_share)
{
    shell_expect(0, "head -101 " WALK " | cut -d, -f1,4,5 | sed '1s/y/height/' >short.csv");
    const char *const out = shell_expect(0, "twin64 diff short.csv --against " WALK).out;
    assert_contains(out, "agree on 100 frames\n  compared: x\n");
    assert_contains(out, "height (only in short.csv)");
    assert_contains(out, "1411 rows that only");
    shell_expect(2, "cut -d, -f1,2 " WALK " | twin64 diff - " WALK);
    shell_expect(2, "sed '2,200d' " WALK " | twin64 diff - short.csv");
    shell_expect(2, "twin64 diff short.csv short.csv --seed 1");
    assert_contains(shell_expect(2, "twin64 diff rooms short.csv").err, "--against");
}
END_TEST

static const struct {
    const char *text;
    const char *message;
} refusals[] = {
    {"frame,joy,x,lives\n1,8,42,3\n", "bad.csv:1: column 4, 'lives', is no field of rooms"},
    {"frame,joy,x,X\n", "bad.csv:1: two columns are named"},
    {"frame,joy\n1,8\n", "bad.csv:1: no column is a field"},
    {"frame,joy,x\n", "bad.csv:1: the trace has no rows"},
    {"frame,joy,x\n1,8,\n", "no frame with a field"},
    {"frame,joy,x\n1,8,42\n2,8", "bad.csv:3: the row has 2 cells"},
    {"frame,joy,x\n1,8,42\n2,8,4", "bad.csv:3: the file seems to be cut off"},
    {"frame,joy,x\n1,8,4.2\n", "bad.csv:2: x is '4.2'"},
    {"frame,joy,x\n1,8,42\n1,8,42\n", "bad.csv:3: frame 1 follows frame 1"},
    {"frame,x\n999999999999,42\n", "bad.csv:2: frame 999999999999 is further"},
    {"command,x\nLOOK,42\n", "rooms has no keyboard"}};

START_TEST(a_bad_trace_is_refused)
{
    write_text("bad.csv", refusals[_i].text);
    assert_contains(shell_expect(2, "twin64 diff rooms --against bad.csv").err,
                    refusals[_i].message);
}
END_TEST

static long peak_after(int frames)
{
    shell_expect(0,
                 "awk 'BEGIN { print \"frame,joy,y\"; for (f = 1; f <= %d; ++f) "
                 "print f \",\" (f %% 2 ? 4 : 8) \",80\" }' | twin64 diff rooms --against -",
                 frames);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

START_TEST(memory_does_not_grow_with_the_trace)
{
    const long small = peak_after(30000);
    ck_assert_int_lt(peak_after(500000), small + small / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_references_agree, 0, COUNT_OF(references));
    tcase_add_test(tests, the_published_interrupt_bug_is_found);
    tcase_add_test(tests, a_trace_of_commands_counts_commands);
    tcase_add_test(tests, typed_keys_are_input);
    tcase_add_loop_test(tests, a_trace_reads_in_every_form, 0, COUNT_OF(forms));
    tcase_add_test(tests, any_changed_cell_is_found);
    tcase_add_test(tests, a_part_of_a_run_needs_the_script);
    tcase_add_test(tests, only_rows_that_were_compared_count);
    tcase_add_test(tests, frames_may_be_numbered_from_0);
    tcase_add_test(tests, a_map_pairs_columns);
    tcase_add_test(tests, a_signed_field_may_be_its_bytes_in_hex);
    tcase_add_test(tests, two_traces_say_what_they_do_not_share);
    tcase_add_loop_test(tests, a_bad_trace_is_refused, 0, COUNT_OF(refusals));
    tcase_add_test(tests, memory_does_not_grow_with_the_trace);
}
