/* diff on several cores says just what it says on one, and leaves nothing behind. */
#include "support/support.h"

static const struct {
    int status;
    const char *arguments;
    const char *said;
} runs[] = {{0, "--all --against 6502 --model both --seed 3 --frames 300", "left out, since 6502"},
            {1, "$GAMES/planted_3 --model both --frames 400", "screen row 3 col 7"},
            {1, "$GAMES/planted_5 --model both --frames 400 --json", "\"hang\""},
            {0, "$GAMES/planted_printing --model both --frames 3000", "model: pal\ntick 1\n"},
            {1, "a.csv --against a.csv --against b.csv --against a.csv", "diverge"},
            /* The error comes between two results, and the second is never shown. */
            {2, "rooms --against a.csv --against cut.csv --against b.csv", "cut.csv:"},
            {0, "rooms --model both --script /dev/stdin <script.txt", "agree on 50 frames"}};

START_TEST(every_output_is_that_of_a_serial_run)
{
    shell_expect(0, "twin64 run rooms --seed 1 --frames 200 --trace a.csv && "
                    "twin64 run rooms --seed 2 --frames 200 --trace b.csv && "
                    "(cat a.csv; echo 5,x) >cut.csv && echo 'fire 50' >script.txt");
    for (int jobs = 1; jobs <= 3; jobs += 2) {
        shell_expect(runs[_i].status,
                     "mkdir %d && twin64 diff --jobs %d --junit %d/j.xml --html %d/p.html %s "
                     ">%d/all.txt 2>&1",
                     jobs, jobs, jobs, jobs, runs[_i].arguments, jobs);
    }
    shell_expect(0, "diff -r 1 3 >&2");
    assert_contains(shell_expect(0, "cat 3/all.txt").out, runs[_i].said);
    assert_lacks(shell_expect(0, "ls").out, "twin64-");
}
END_TEST

START_TEST(a_report_does_not_replace_a_file_that_only_a_worker_reads)
{
    shell_expect(0, "cp $GAMES/planted_1.* .");
    assert_contains(
        shell("twin64 diff ./planted_1 --model both --frames 400 --jobs 2 --html planted_1.dbg")
            .err,
        "would overwrite");
    shell_expect(0, "cmp planted_1.dbg $GAMES/planted_1.dbg");
}
END_TEST

/* Each of these emulators notes its process, and then waits for ever. */
START_TEST(emulators_run_at_once_and_end_with_twin64)
{
    static const char *const signals[] = {"TERM", "KILL"};
    write_text("vice", "#!/bin/sh\necho $$ >>pids\nexec sleep 100\n");
    shell_expect(0,
                 "chmod +x vice; : >pids; mkdir roms; cd roms; truncate -s 8192 kernal basic; "
                 "truncate -s 4096 chargen; cd ..; "
                 "twin64 diff rooms --model both --against vice --vice ./vice --roms roms "
                 "--jobs 2 & "
                 "for n in $(seq 160); do [ $(wc -l <pids) = 2 ] || sleep 0.05; done; "
                 "kill -s %s $!; wait; [ $(wc -l <pids) = 2 ]",
                 signals[_i]);
    shell_expect(0, "command -v ps || exit 0; "
                    "runs() { ps -o stat= -p $(paste -sd, pids) | grep -qv Z; }; "
                    "for n in $(seq 100); do runs || exit 0; sleep 0.05; done; exit 1");
    assert_lacks(shell_expect(0, "%s ls", _i == 0 ? "" : "twin64 --version;").out, "twin64-");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_output_is_that_of_a_serial_run, 0, COUNT_OF(runs));
    tcase_add_test(tests, a_report_does_not_replace_a_file_that_only_a_worker_reads);
    tcase_add_loop_test(tests, emulators_run_at_once_and_end_with_twin64, 0, 2);
}
