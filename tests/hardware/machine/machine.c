/* The 6502 target: every game on it, the keyboard, storage, and save and restore. */
#include <stdlib.h>

#include "support/support.h"
#include "target/builtin/builtin.h"

enum {
    LEFT_SHIFT = 15
};

/* The C64's matrix, by row of port A and then column of port B. ~ is a key that types nothing. */
static const char matrix[] = "\b\r~~~~~~3WA4ZSE~5RD6CFTX7YG8BHUV9IJ0MKON+PL-.:@,\\*;~~=^/1_~2 ~Q~";

static struct game game;
static struct error error;

static struct builtin *open_game(const char *name)
{
    char *const path = memory_printf("%s/games/%s.so", BUILD_FOLDER, name);
    ck_assert_msg(game_open(&game, path, NULL, &error), "%s", error.message);
    free(path);
    struct target *const target =
        builtin_target.open(&(struct target_options){.game = &game}, &error);
    ck_assert_msg(target != NULL, "%s", error.message);
    return builtin_of(target);
}

static void close_game(struct builtin *builtin)
{
    target_close(&builtin->target);
    game_close(&game);
}

static void play(struct builtin *builtin, uint8_t joy, int frames)
{
    for (; frames > 0; --frames) {
        ck_assert_msg(
            builtin_target.step(&builtin->target, &(struct game_input){.joy = joy}, &error), "%s",
            error.message);
    }
}

static void press(struct builtin *builtin, size_t key, bool is_down)
{
    uint64_t *const keys = &builtin->machine.state.controls.keys;
    *keys = (*keys & ~((uint64_t)1 << key)) | (uint64_t)is_down << key;
}

/* Plays a frame, for the first key that the port gave the game in it, or ~. */
static char typed(struct builtin *builtin)
{
    const size_t offset = offsetof(struct game_input, keys);
    uint8_t *const first =
        builtin->machine.cpu.state.memory + builtin->program.at[PORT_INPUT] + offset;
    *first = '~';
    play(builtin, 0, 1);
    return (char)*first;
}

START_TEST(the_port_scans_every_key)
{
    struct builtin *const builtin = open_game("starwatch");
    for (size_t key = 0; matrix[key] != '\0'; ++key) {
        press(builtin, key, true);
        ck_assert_int_eq(typed(builtin), matrix[key]);
        ck_assert_int_eq(typed(builtin), '~');
        press(builtin, key, false);
        ck_assert_int_eq(typed(builtin), '~');
    }
    press(builtin, LEFT_SHIFT, true);
    press(builtin, (size_t)(strchr(matrix, '/') - matrix), true);
    ck_assert_int_eq(typed(builtin), '?');
    press(builtin, 0, true);
    int deletes = 0;
    for (int frame = 0; frame < 30; ++frame) {
        deletes += typed(builtin) == '\b';
    }
    ck_assert_int_eq(deletes, 5); /* at once, after 20 frames, and then at every third */
    close_game(builtin);
}
END_TEST

START_TEST(a_game_that_asks_for_them_gets_the_cursor_and_function_keys)
{
    static const char keys[2][6] = {
        {KEY_CURSOR_RIGHT, KEY_F7, KEY_F1, KEY_F3, KEY_F5, KEY_CURSOR_DOWN},
        {KEY_CURSOR_LEFT, KEY_F8, KEY_F2, KEY_F4, KEY_F6, KEY_CURSOR_UP}};
    struct builtin *const builtin = open_game("../tests/games/duel_keys");
    for (size_t at = 0; at < sizeof keys; ++at) {
        const size_t key = 2 + at % 6;
        press(builtin, LEFT_SHIFT, at >= 6);
        press(builtin, key, true);
        int count = 0;
        for (int frame = 0; frame < 30; ++frame) {
            count += typed(builtin) == keys[at / 6][at % 6];
        }
        ck_assert_int_eq(count, key == 2 || key == 7 ? 5 : 1);
        press(builtin, key, false);
        ck_assert_int_eq(typed(builtin), '~');
    }
    close_game(builtin);
}
END_TEST

START_TEST(a_restored_machine_runs_on_as_before)
{
    static struct builtin_saved saved;
    static struct builtin_saved ends[2];
    struct builtin *const builtin = open_game("rooms");
    play(builtin, JOY_RIGHT, 50);
    builtin_save(builtin, &saved);
    for (size_t run = 0; run < COUNT_OF(ends); ++run) {
        play(builtin, JOY_RIGHT, 200);
        builtin_save(builtin, &ends[run]);
        play(builtin, JOY_UP, 100);
        machine_fail(&builtin->machine, FAULT_JAM, 0);
        builtin_restore(builtin, &saved);
    }
    ck_assert(memcmp(ends[0].machine.cpu.memory, saved.machine.cpu.memory, CPU_MEMORY_SIZE) != 0);
    ck_assert(memcmp(ends[0].machine.cpu.memory, ends[1].machine.cpu.memory, CPU_MEMORY_SIZE) == 0);
    ck_assert_uint_eq(ends[0].machine.cpu.clock, ends[1].machine.cpu.clock);
    close_game(builtin);
}
END_TEST

static void see_nothing(struct observer *observer, const struct machine *machine)
{
    (void)observer;
    (void)machine;
}

/* Blame depends on this: its replay must meet each interrupt at the same instruction. */
START_TEST(an_observer_changes_nothing)
{
    uint64_t sums[2] = {0};
    struct observer observer = {.instruction = see_nothing};
    for (size_t run = 0; run < COUNT_OF(sums); ++run) {
        struct builtin *const builtin = open_game("shmup");
        if (run > 0) {
            machine_observe(&builtin->machine, &observer);
        }
        for (int frame = 0; frame < 500; ++frame) {
            play(builtin, (uint8_t)(frame / 16 % 2 ? JOY_RIGHT : JOY_FIRE), 1);
            sums[run] += builtin->machine.cpu.state.clock;
        }
        close_game(builtin);
    }
    ck_assert_uint_eq(sums[0], sums[1]);
}
END_TEST

START_TEST(the_games_raise_no_alarm)
{
    shell_expect(0, "twin64 diff --all --against 6502 --seed 5 --frames 20000 --model %s",
                 model_timing((enum model)_i).name);
    assert_contains(shell_expect(0, "twin64 verdict rooms --on 6502").out, "green");
}
END_TEST

START_TEST(storage_answers_as_on_the_host)
{
    static const char *const disks[] = {"saves", "no-disk", "no-drive"};
    write_text("script.txt",
               "type\ntype LOAD\ntype SAVE\ntype N\ntype SAVE\ntype SAVE\ntype LOAD\n");
    shell_expect(0, "mkdir saves; twin64 diff starwatch --script script.txt --disk %s", disks[_i]);
}
END_TEST

START_TEST(a_save_reaches_the_disk)
{
    write_text("script.txt", "type\ntype SAVE\n");
    shell_expect(0, "twin64 run starwatch --script script.txt --disk ours --on 6502 && "
                    "twin64 run starwatch --script script.txt --disk hosts && "
                    "ls ours/*.a && diff -r ours hosts");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_port_scans_every_key);
    tcase_add_test(tests, a_game_that_asks_for_them_gets_the_cursor_and_function_keys);
    tcase_add_test(tests, a_restored_machine_runs_on_as_before);
    tcase_add_test(tests, an_observer_changes_nothing);
    tcase_add_loop_test(tests, the_games_raise_no_alarm, 0, MODEL_COUNT);
    tcase_add_loop_test(tests, storage_answers_as_on_the_host, 0, 3);
    tcase_add_test(tests, a_save_reaches_the_disk);
}
