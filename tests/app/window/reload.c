/* Live reload. */
#include "app/window/drive.h"

/* Runs a command that changes the game's files, and waits for the player to take it or refuse. */
static bool edit(const char *command)
{
    const uint32_t before = player.reload_count;
    player.problem.status = STATUS_OK;
    shell_expect(0, "%s", command);
    while (player.reload_count == before && player.problem.status == STATUS_OK) {
        run_loop();
    }
    settle();
    return player.reload_count != before;
}

static void start_trap(const char *data, const char *script, uint64_t pause_at)
{
    write_text("data.json", data);
    shell_expect(0, "cp " TRAP " game.so");
    start("game.so", "data.json", script, pause_at);
}

START_TEST(new_data_replays_the_input_so_far)
{
    start_trap("{\"pace\": 1, \"harm\": 0}", NULL, NO_FRAME);
    push(JOY_RIGHT, 20);
    ck_assert(edit("echo '{\"pace\": 3, \"harm\": 0}' >new && mv new data.json"));
    ck_assert_int_eq(value_of("x"), 60);
    push(JOY_RIGHT, 5);
    ck_assert_int_eq(value_of("x"), 75);
    ck_assert_str_eq(finish_and_check(TRAP " --data data.json"), "right 25\n");
}
END_TEST

START_TEST(a_module_that_is_written_over_in_place_is_the_one_that_runs)
{
    shell_expect(0, "cp $BUILD/games/rooms.so game.so && cp $BUILD/games/rooms.dat game.dat");
    start("game.so", NULL, SOURCE_FOLDER "/data/rooms/walk.txt", 700);
    ck_assert(edit("cp $GAMES/trap.dat game.dat && cat " TRAP " >game.so"));
    ck_assert_int_eq(value_of("frames"), 700);
    ck_assert(player.is_paused && player.is_replaying);
    finish_and_check(TRAP);
}
END_TEST

START_TEST(a_file_that_the_data_names_is_watched_too)
{
    write_text("plan.bin", "A");
    write_text("data.json", "{\"plan\": {\"file\": \"plan.bin\"}, \"gains\": []}");
    start(BUILD_FOLDER "/tests/games/roomy" MODULE_EXTENSION, "data.json", NULL, NO_FRAME);
    ck_assert(!edit("printf 'more than fifteen bytes' >plan.bin"));
    assert_contains(player.problem.message, "plan");
    ck_assert(edit("printf B >plan.bin"));
    finish();
}
END_TEST

static void assert_nothing_happens_after(const char *command)
{
    shell_expect(0, "%s", command);
    for (int poll = 0; poll < 5; ++poll) {
        run_loop();
        ck_assert(player.candidate == NULL && player.problem.status == STATUS_OK);
    }
}

START_TEST(a_build_reloads_the_game_once_and_only_when_its_files_are_there)
{
    shell_expect(0, "cp " TRAP " game.so && cp $GAMES/trap.dat game.dat");
    start("game.so", NULL, NULL, NO_FRAME);
    assert_nothing_happens_after("rm game.dat && echo >>game.so");
    ck_assert(edit("cp $GAMES/trap.dat game.dat"));
    assert_nothing_happens_after("cp $GAMES/trap.dat game.dat");
    shell_expect(0, ": >game.so"); /* as a linker begins */
    while (player.candidate == NULL) {
        run_loop();
    }
    ck_assert(edit("cat " TRAP " >game.so"));
    finish();
    assert_lacks(shell_expect(0, "cat log").out, "not reloaded");
}
END_TEST

static const struct {
    const char *command;
    const char *message;
} breakages[] = {
    {"printf '{\"pace\": ' >data.json", "not reloaded: data.json:1"},
    {"echo '{\"pace\": 300, \"harm\": 0}' >data.json", "pace"},
    {"head -c 20 " TRAP " >game.so", "game.so is not a twin64 game"},
    {"head -c 5000 " TRAP " >game.so", "not reloaded: "},
    {"echo '{\"pace\": 5, \"harm\": 1}' >data.json", "at frame 20, host stops: an invariant"},
    {"echo '{\"pace\": 5, \"harm\": 2}' >data.json", "at frame 20, host crashes"},
    {"echo '{\"pace\": 5, \"harm\": 3}' >data.json", "ended with status 7"},
    {"echo '{\"pace\": 5, \"harm\": 4}' >data.json", "at frame 20, host hangs"}};

START_TEST(a_broken_edit_leaves_the_old_game_running_and_rewindable)
{
    start_trap("{\"pace\": 1, \"harm\": 0}", NULL, NO_FRAME);
    push(JOY_RIGHT, 30);
    ck_assert(!edit(breakages[_i].command));
    assert_contains(player.problem.message, breakages[_i].message);
    hold((struct held){.rewinds = true}, 5);
    push(JOY_RIGHT, 10);
    ck_assert_int_eq(value_of("x"), 35);
    ck_assert(edit("echo '{\"pace\": 2, \"harm\": 0}' >data.json && cp " TRAP " game.so"));
    ck_assert_int_eq(value_of("x"), 70);
    ck_assert_str_eq(finish(), "right 35\n");
}
END_TEST

START_TEST(the_twin_view_waits_for_a_prg_that_fits_the_module)
{
    shell_expect(0, "for e in so dat prg lbl dbg; do cp $GAMES/planted_1.$e game.$e; done");
    start_with(
        (const char *[]){"./game.so", "--against=6502", "--frames=300", "--pause-at=300", NULL});
    settle();
    ck_assert(player_has_diverged(&player));
    ck_assert(!edit("cp $GAMES/trap.dat game.dat && cp " TRAP " game.so"));
    assert_contains(player.problem.message, "has other fields");
    ck_assert(edit("for e in lbl dbg prg; do cp $GAMES/trap.$e game.$e; done"));
    ck_assert_int_eq(value_on(1, "frames"), 300);
    ck_assert(!player_has_diverged(&player));
    finish();
}
END_TEST

START_TEST(a_script_goes_on_past_a_crash_once_that_is_fixed)
{
    write_text("script.txt", "right 150\nleft 20\n");
    start_trap("{\"pace\": 1, \"harm\": 2}", "script.txt", NO_FRAME);
    push(0, 120);
    ck_assert(player_is_at_fault(&player));
    ck_assert(edit("echo '{\"pace\": 1, \"harm\": 0}' >data.json"));
    ck_assert_int_eq(value_of("x"), 100);
    push(0, 70);
    ck_assert_str_eq(finish_and_check(TRAP), "right 150\nleft 20\n");
}
END_TEST

START_TEST(an_adventures_commands_wait_for_a_text_that_has_grown)
{
    shell_expect(0, "cp $SOURCE/data/starwatch/*.json . && cp $BUILD/games/starwatch.so game.so");
    start("game.so", "world.json", SOURCE_FOLDER "/data/starwatch/walk.txt", NO_FRAME);
    while (player.is_replaying) {
        hold((struct held){.fast_forwards = true}, 1);
    }
    const uint64_t frames = player.frame;
    ck_assert_int_eq(value_of("score"), 100);
    ck_assert(edit("sed \"s/\\\"opening\\\": ./&$(yes '\"More.\",' | head -n 20 | tr -d '\\n')/\" "
                   "$SOURCE/data/starwatch/world.json >world.json"));
    ck_assert_uint_gt(player.frame, frames);
    ck_assert_int_eq(value_of("score"), 100);
    ck_assert_int_eq(value_of("turns"), 37);
    finish_and_check("starwatch --data world.json");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, new_data_replays_the_input_so_far);
    tcase_add_test(tests, a_module_that_is_written_over_in_place_is_the_one_that_runs);
    tcase_add_test(tests, a_file_that_the_data_names_is_watched_too);
    tcase_add_test(tests, a_build_reloads_the_game_once_and_only_when_its_files_are_there);
    tcase_add_loop_test(tests, a_broken_edit_leaves_the_old_game_running_and_rewindable, 0,
                        COUNT_OF(breakages));
    tcase_add_test(tests, an_adventures_commands_wait_for_a_text_that_has_grown);
    tcase_add_test(tests, the_twin_view_waits_for_a_prg_that_fits_the_module);
    tcase_add_test(tests, a_script_goes_on_past_a_crash_once_that_is_fixed);
}
