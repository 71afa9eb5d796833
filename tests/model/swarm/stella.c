/* The ROM in real Stella, against the model. */
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "formats/symbols/labels.h"
#include "subject/rom.h"
#include "support/support.h"

#define CHAOS "twin64 diff $GAMES/vcs_chaos.so"

/* Longer than two batches. */
START_TEST(the_bundled_script_agrees)
{
    const char *const report = shell_expect(0, "twin64 diff swarm --pixels").out;
    assert_contains(report, "host and stella agree on 5000 frames");
    assert_contains(report, "262 scanlines, 2000 free cycles; 100 pictures");
    assert_contains(report, "2368 left to the game in every frame");
    assert_contains(report, "on: Stella ");
    ck_assert_str_eq(shell_expect(0, "ls").out, "");
}
END_TEST

START_TEST(generated_input_agrees)
{
    assert_contains(shell_expect(0, "twin64 diff swarm --seed 3 --frames 1500 --pixels").out,
                    "agree on 1500 frames");
}
END_TEST

START_TEST(a_scene_gives_the_same_report_and_picture_on_both)
{
    shell_expect(0, "for on in host stella; do twin64 run swarm --on $on --frames 200 --objects "
                    "--data $SOURCE/data/swarm/scene.json --png $on.png >$on.txt || exit; done; "
                    "cmp host.txt stella.txt && cmp host.png stella.png");
}
END_TEST

static const int tallest_looks[] = {1, 8, 96};

START_TEST(the_picture_is_right_wherever_things_are)
{
    shell_expect(0, "echo '{\"seed\": %d, \"tallest\": %d}' >chaos.json", _i, tallest_looks[_i]);
    assert_contains(shell_expect(0, CHAOS " --data chaos.json --frames 200 --pixels-every 1").out,
                    "200 pictures");
}
END_TEST

/* Each loop is 20 cycles, so these steps take 2,300 and 2,500. */
START_TEST(the_game_may_take_2000_cycles_and_an_overrun_is_caught)
{
    write_text("idle.txt", "wait 5\nfire 5\n");
    write_text("full.json", "{\"seed\": 1, \"tallest\": 8, \"idle_loops\": 115}");
    write_text("over.json", "{\"seed\": 1, \"tallest\": 8, \"idle_loops\": 125}");
    shell_expect(0, CHAOS " --script idle.txt --data full.json --pixels-every 1");
    const char *const report = shell_expect(1, CHAOS " --script idle.txt --data over.json").out;
    assert_contains(report, "diverge at frame 6 ");
    assert_contains(report, "scanlines");
}
END_TEST

START_TEST(a_rom_that_hangs_is_caught)
{
    write_text("hang.txt", "wait 5\ndown 5\n");
    const char *const report = shell_expect(1, CHAOS " --script hang.txt").out;
    assert_contains(report, "diverge at frame 6 ");
    assert_contains(report, "stella hangs");
}
END_TEST

/* The second half starts early. If its prediction was wrong, a third launch plays it again. */
START_TEST(two_stellas_find_what_one_finds)
{
    write_text("counted", "#!/bin/sh\ncat $2/autoexec.script >$(mktemp -p launches)\n"
                          "exec stella \"$@\"\n");
    const char *const report =
        shell_expect(1,
                     "chmod +x counted; mkdir launches; "
                     "printf 'wait 9\\n%s 1\\nwait 400\\nright 400\\n' >in.txt; " CHAOS
                     " --script in.txt --jobs 2 --stella ./counted",
                     _i == 0 ? "left" : "left+fire")
            .out;
    assert_contains(report, "diverge at frame 411 ");
    shell_expect(0, "grep -rq '^ram' launches");
    shell_expect(_i == 0, "grep -rq loadState launches");
}
END_TEST

/* Copies the ROM to faulty.bin, with one byte changed at a distance from a label. */
static void plant_fault(const char *label, size_t distance, uint8_t was, uint8_t becomes)
{
    struct error error;
    struct labels labels;
    struct buffer rom;
    uint16_t address = 0;
    ck_assert(labels_read(&labels, BUILD_FOLDER "/games/swarm.lbl", &error));
    ck_assert(labels_find(&labels, label, &address, &error));
    ck_assert(file_read(BUILD_FOLDER "/games/swarm.bin", VCS_ROM_SIZE, &rom, &error));
    ck_assert_uint_eq(rom.bytes[address - VCS_ROM + distance], was);
    rom.bytes[address - VCS_ROM + distance] = becomes;
    ck_assert(file_write("faulty.bin", rom.bytes, rom.size, &error));
    shell_expect(0, "cp $BUILD/games/swarm.lbl faulty.lbl");
    labels_free(&labels);
    free(rom.bytes);
}

/*
 * The swap's second store becomes a load. The lower object rises by one scanline a frame from
 * frame 2, and is first too near, at 20 + 16 + 2 * VCS_SETUP - 1 = 39, in frame 62.
 */
START_TEST(a_fault_in_the_swap_is_reported_at_its_first_frame)
{
    plant_fault("kernel_swap", 2, 0x95, 0xB5);
    write_text("scene.json", "{\"objects\": [{\"y\": 20, \"height\": 16},"
                             "{\"y\": 100, \"height\": 16, \"dy\": -1}]}");
    const char *const report =
        shell_expect(1, "twin64 diff swarm --prg faulty.bin --data scene.json").out;
    assert_contains(report, "diverge at frame 62 (joy none), after 61 equal frames");
    assert_contains(report, "order_0");
    assert_contains(shell_expect(1, "twin64 diff swarm --prg faulty.bin").out,
                    "diverge at frame 1 ");
}
END_TEST

/* The ship's second row, which RAM knows nothing of. */
START_TEST(a_fault_in_the_picture_alone_is_reported)
{
    plant_fault("_data", 1, 0x78, 0x70);
    write_text("start.txt", "fire 3\n");
    shell_expect(0, "twin64 diff swarm --prg faulty.bin --script start.txt");
    assert_contains(
        shell_expect(1, "twin64 diff swarm --prg faulty.bin --script start.txt --pixels").out,
        "pixel x 18 y 93");
}
END_TEST

static const char *const troubles[][2] = {
    {"twin64 diff swarm --stella ./none", "cannot run Stella as './none'"},
    {"TWIN64_STELLA=none twin64 run swarm --on stella", "cannot run Stella as 'none'"},
    {"PATH=$BUILD twin64 diff swarm", "stella is not on PATH"},
    {"twin64 diff swarm --stella ./dies", "Stella ended with status 7, having printed:\nno video"},
    {"twin64 diff swarm --stella ./stalls", "Stella has made no progress"}};

START_TEST(trouble_with_stella_is_status_3_and_leaves_nothing)
{
    write_text("dies", "#!/bin/sh\necho no video\nexit 7\n");
    write_text("stalls", "#!/bin/sh\nexec sleep 60\n");
    shell_expect(0, "chmod +x dies stalls");
    assert_contains(shell_expect(3, "%s", troubles[_i][0]).err, troubles[_i][1]);
    ck_assert_str_eq(shell_expect(0, "ls").out, "dies\nstalls\n");
}
END_TEST

START_TEST(a_launch_that_ends_at_once_is_retried)
{
    write_text("flaky", "#!/bin/sh\necho >>launches\n"
                        "test $(wc -l <launches) -le 2 || exec stella \"$@\"\n");
    assert_contains(
        shell_expect(0, "chmod +x flaky; twin64 diff swarm --frames 9 --stella ./flaky").out,
        "agree on 9 frames");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_launch_that_ends_at_once_is_retried);
    tcase_add_test(tests, the_bundled_script_agrees);
    tcase_add_test(tests, generated_input_agrees);
    tcase_add_test(tests, a_scene_gives_the_same_report_and_picture_on_both);
    tcase_add_loop_test(tests, the_picture_is_right_wherever_things_are, 0,
                        COUNT_OF(tallest_looks));
    tcase_add_test(tests, the_game_may_take_2000_cycles_and_an_overrun_is_caught);
    tcase_add_loop_test(tests, two_stellas_find_what_one_finds, 0, 2);
    tcase_add_test(tests, a_rom_that_hangs_is_caught);
    tcase_add_test(tests, a_fault_in_the_swap_is_reported_at_its_first_frame);
    tcase_add_test(tests, a_fault_in_the_picture_alone_is_reported);
    tcase_add_loop_test(tests, trouble_with_stella_is_status_3_and_leaves_nothing, 0,
                        COUNT_OF(troubles));
}
