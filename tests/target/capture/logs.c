/* Monitor logs as each version of VICE writes them. */
#include <stdlib.h>

#include "base/file.h"
#include "base/random.h"
#include "formats/capture/capture.h"
#include "support/support.h"

#define LOGS "$REFERENCE/dumps/vice-3.10-"
#define DIFF                                                                   \
    "echo 'wait 20' >idle.txt; twin64 diff rooms --script idle.txt --frame 0 " \
    "--map " LOGS "map.json --against "

static const char *const logs[] = {"hex.log", "decimal.log"};

START_TEST(a_log_of_vice_3_10_agrees_under_any_name)
{
    shell_expect(0, "cp " LOGS "%s log.prg", logs[_i]);
    const char *const out = shell_expect(0, DIFF "log.prg").out;
    assert_contains(out, "compared: room, x, y");
    assert_contains(out, "VICE monitor output");
    assert_contains(shell_expect(2, DIFF "log.prg@5660").err, "is monitor output");
    shell_expect(1, "sed -i 's/ 40 / 64 /; s/ 28 / 40 /' log.prg; " DIFF "log.prg");
}
END_TEST

START_TEST(a_log_of_two_runs_is_refused)
{
    shell_expect(0, "cat " LOGS "hex.log " LOGS "hex.log >log");
    assert_contains(shell_expect(2, DIFF "log").err, "more than one run");
    shell_expect(0, "{ cat " LOGS "hex.log; echo 'Stopwatch reset to 0.'; cat " LOGS
                    "hex.log; } >log");
    assert_lacks(shell(DIFF "log").err, "more than one run");
}
END_TEST

static const char *const respaced[] = {">C:5660 0 40 0 80\n", ">C:5660 10 40 0 80\n",
                                       ">C:5660 100 40 10 80\n", ">C:5660\t 10  40  10  80\n"};

START_TEST(decimal_that_has_lost_its_columns_is_refused)
{
    write_text("log", respaced[_i]);
    shell_expect(2, DIFF "log");
}
END_TEST

enum {
    FIRST = 0x1000,
    MOST_BYTES = 64
};

/* How a row spells a byte, and what its text column does with a zero. */
static const struct style {
    const char *byte_format;
    int width;
    bool keeps_zeros;
} styles[] = {{"%02x ", 3, true},
              {"%02x ", 3, false},
              {"%3d ", 4, true},
              {"%3d ", 4, false},
              {"%03d ", 4, true}};

static void print_row(struct buffer *log, const struct style *style, size_t address,
                      const uint8_t *bytes, size_t count, size_t row_size)
{
    buffer_print(log, ">C:%04zx ", address);
    for (size_t at = 0; at < row_size; ++at) {
        buffer_print(log, "%s", at % 4 == 0 ? " " : "");
        if (at < count) {
            buffer_print(log, style->byte_format, bytes[at]);
        } else {
            buffer_print(log, "%*s", style->width, "");
        }
    }
    buffer_print(log, "  ");
    for (size_t at = 0; at < count; ++at) {
        buffer_append(log, &bytes[at], bytes[at] != 0 || style->keeps_zeros);
    }
    buffer_print(log, "\n");
}

static void assert_log_holds(const struct buffer *log, const uint8_t *bytes, size_t count)
{
    struct error error = {0};
    struct capture capture;
    ck_assert(file_write("log", log->bytes, log->size, &error));
    ck_assert_msg(capture_open(&capture, "log", NULL, &error), "%s", error.message);
    ck_assert_int_eq(capture.kind, CAPTURE_MONITOR);
    ck_assert_uint_eq(shape_size(&capture.dump->shape), count);
    ck_assert_mem_eq(capture.dump->memory + FIRST, bytes, count);
    capture_close(&capture);
}

/* Half of the dumps are of bytes whose text looks like more numbers, or breaks the line. */
START_TEST(any_bytes_read_back_in_any_style)
{
    static const char awkward[] = "   0012259af\n\r\x1B";
    struct random random = {(uint64_t)_i};
    for (int round = 0; round < 500; ++round) {
        uint8_t bytes[MOST_BYTES];
        const size_t count = 1 + random_below(&random, MOST_BYTES);
        const size_t row_size = (size_t)4 << random_below(&random, 3);
        for (size_t at = 0; at < count; ++at) {
            bytes[at] = (uint8_t)(round % 2 ? awkward[random_below(&random, sizeof awkward)]
                                            : random_below(&random, 256));
        }
        struct buffer log = {0};
        for (size_t at = 0; at < count; at += row_size) {
            print_row(&log, &styles[_i], FIRST + at, bytes + at,
                      count - at < row_size ? count - at : row_size, row_size);
        }
        assert_log_holds(&log, bytes, count);
        free(log.bytes);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_log_of_two_runs_is_refused);
    tcase_add_loop_test(tests, a_log_of_vice_3_10_agrees_under_any_name, 0, COUNT_OF(logs));
    tcase_add_loop_test(tests, decimal_that_has_lost_its_columns_is_refused, 0, COUNT_OF(respaced));
    tcase_add_loop_test(tests, any_bytes_read_back_in_any_style, 0, COUNT_OF(styles));
}
