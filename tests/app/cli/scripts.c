/* Scripts as people write them, and as twin64 writes them. */
#include <stdlib.h>

#include "support/support.h"
#include "target/generate.h"

static const char *const same_scripts[] = {
    "\xEF\xBB\xBFRIGHT 16\r\n\r\n  Up + Fire\t3   # jump\r\nwait 2",
    "right,$10\rup+fire;0x3\r\"wait\",\"2\"\r,\r",
    "right 10\nright 0\nright\xC2\xA0"
    "6\nfire up 3\nwait 2\n",
};

START_TEST(a_script_may_be_saved_in_any_way)
{
    write_text("clean", "right 16\nup+fire 3\nwait 2\n");
    write_text("other", same_scripts[_i]);
    shell_expect(0, "for s in clean other; do twin64 run rooms --script $s --trace $s.csv; done");
    shell_expect(0, "cmp clean.csv other.csv && test $(wc -l <clean.csv) = 22");
}
END_TEST

static const char *const broken_scripts[][2] = {
    {"right 5\nrihgt 5\n", "s:2: 'rihgt' is not up, down"},
    {"right\n", "s:1: a number of frames must follow 'right'"},
    {"right -4\n", "s:1: -4 frames"},
    {"right 4 5\n", "s:1: '5' follows the number"},
    {"right 1.5\n", "s:1: '1.5' is not"},
    {"wait 9999999999999\n", "s:1: the script passes the limit"},
    {"wait 1\ntype LOOK\n", "s:2: this game has no keyboard"},
    {"reply 0\nwait 1\n", "s:1: a reply is"},
    {"frame,joy\n1,8\n3,8\n", "s:3: frame 3, where a script needs frame 2"},
    {"frame,joy\n1,32\n", "s:2: joy is '32'"},
    {"frame,x\n1,8\n", "no 'joy' column"},
};

START_TEST(a_broken_script_is_refused_with_its_line_and_cause)
{
    write_text("s", broken_scripts[_i][0]);
    assert_contains(shell_expect(2, "twin64 run rooms --script s").err, broken_scripts[_i][1]);
}
END_TEST

START_TEST(typed_text_stays_text_in_a_trace_and_plays_again)
{
    write_text("s", "type =sum(a1,\"b\") ok\ntype "
                    "\xE2\x80\x9Cit\xE2\x80\x99s\xE2\x80\x9D\nfire+keys \\x20a\\b\\n\n");
    shell_expect(0, "twin64 run $GAMES/memo.so --script s --trace a.csv");
    ck_assert_str_eq(shell_expect(0, "cut -d, -f2,3 a.csv").out,
                     "joy,typed\n0,\\x3DSUM(A1\\x2C\\x22B\n0,\\x22) "
                     "OK\\n\n0,\\x22IT'S\\x22\\n\n16,\\x20A\\b\\n\n");
    shell_expect(0, "twin64 run $GAMES/memo.so --script a.csv --trace b.csv && cmp a.csv b.csv");
    write_text("s", "type caf\xC3\xA9\n");
    assert_contains(shell_expect(2, "twin64 run $GAMES/memo.so --script s").err,
                    "s:1: '\xC3\xA9' is no key");
}
END_TEST

static uint8_t always_ready(void)
{
    return PROMPT_LINE;
}

static void assert_same_step(const struct script_step *one, const struct script_step *other)
{
    ck_assert(one->frames == other->frames && one->input.joy == other->input.joy);
    ck_assert_int_eq(one->input.key_count, other->input.key_count);
    ck_assert_mem_eq(one->input.keys, other->input.keys, one->input.key_count);
    ck_assert_pstr_eq(one->line, other->line);
}

START_TEST(any_script_reads_back_as_it_was_written)
{
    const struct module_game game = {.prompt = _i % 2 != 0 ? always_ready : NULL};
    struct generator generator = {.random = {(uint64_t)_i}};
    struct script written = {0};
    struct script read;
    struct error error;
    for (size_t count = 0; count < 2000; ++count) {
        const struct script_step step = generate_step(&generator, &game);
        script_append_step(&written, &step);
    }
    ck_assert(script_write(&written, "s", &error));
    ck_assert_msg(script_read(&read, "s", INPUTS_TEXT, &error), "%s", error.message);
    ck_assert(read.count == written.count && read.frames == written.frames);
    for (size_t at = 0; at < read.count; ++at) {
        assert_same_step(&written.steps[at], &read.steps[at]);
    }
    script_free(&written);
    script_free(&read);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_script_may_be_saved_in_any_way, 0, COUNT_OF(same_scripts));
    tcase_add_loop_test(tests, a_broken_script_is_refused_with_its_line_and_cause, 0,
                        COUNT_OF(broken_scripts));
    tcase_add_test(tests, typed_text_stays_text_in_a_trace_and_plays_again);
    tcase_add_loop_test(tests, any_script_reads_back_as_it_was_written, 0, 4);
}
