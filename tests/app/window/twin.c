/* The host beside the 6502, and the 6502 alone. */
#include <stdlib.h>

#include "app/window/drive.h"
#include "app/window/finding.h"
#include "app/window/screens.h"
#include "app/window/settings.h"
#include "base/random.h"

/* Each goes wrong on the 6502 at frame 300. */
#define PLANTED(fault) (BUILD_FOLDER "/tests/games/planted_" #fault MODULE_EXTENSION)

static struct canvas canvas;

static const char *draw(void)
{
    static struct settings settings;
    static struct user_controls controls = {.bindings = settings.bindings};
    settings_reset(&settings);
    canvas_begin(&canvas, 1600, 900);
    struct box area = canvas.whole;
    if (player_has_diverged(&player)) {
        finding_draw(&player, &controls, &canvas, &area);
    }
    screens_draw(&player, (struct screens_style){0}, &canvas, canvas.whole, area);
    return text_of(&canvas);
}

static size_t count_marks(void)
{
    size_t count = 0;
    draw();
    for (size_t at = 0; at < canvas.count; ++at) {
        count += canvas.items[at].kind == ITEM_FILL && canvas.items[at].ink == INK_MARK;
    }
    return count;
}

static void hurry_until_paused(void)
{
    for (int ticks = 0; !player.is_paused; ++ticks) {
        ck_assert_int_lt(ticks, 100);
        hold((struct held){.fast_forwards = true}, 1);
    }
}

START_TEST(a_divergence_pauses_on_its_frame_and_is_blamed)
{
    start_with((const char *[]){PLANTED(1), "--against", "6502", NULL});
    hurry_until_paused();
    hold((struct held){.fast_forwards = true}, 3);
    ck_assert_uint_eq(player.frame, 300);
    ck_assert_int_ne(value_on(0, "score"), value_on(1, "score"));
    assert_contains(draw(), "host and 6502 diverge at frame 300");
    assert_contains(draw(), "last 6502 write to score: ");
    assert_contains(draw(), "game.score");
    assert_contains(draw(), " cycles ");

    /* It can be played past, and it pauses there again from before. */
    player.is_paused = false;
    push(0, 5);
    ck_assert(player.frame == 305 && player_has_diverged(&player));
    player_go_to(&player, 100);
    settle();
    ck_assert(!player_has_diverged(&player));
    assert_lacks(draw(), "diverge");
    player.is_paused = false;
    hurry_until_paused();
    ck_assert_str_eq(finish(), "wait 300\n");
    assert_contains(
        shell_expect(1, "twin64 diff $GAMES/planted_1.so --script recording.txt --against 6502")
            .out,
        "diverge at frame 300");
}
END_TEST

START_TEST(a_cell_that_differs_is_outlined_on_both_sides)
{
    start_with((const char *[]){PLANTED(3), "--against", "6502", "--frames", "500", "--pause-at",
                                "400", NULL});
    settle();
    ck_assert_uint_eq(player.frame, 300);
    ck_assert_uint_eq(count_marks(), 2 * 4);
    player_step_back(&player);
    settle();
    ck_assert_uint_eq(count_marks(), 0);
    finish();
}
END_TEST

START_TEST(a_hang_of_the_6502_is_blamed_and_can_be_rewound)
{
    start_with((const char *[]){PLANTED(5), _i == 0 ? "--on" : "--against", "6502", NULL});
    hurry_until_paused();
    ck_assert(player_is_at_fault(&player) && player.frame == 300);
    assert_contains(draw(), "at frame 300, 6502 hangs");
    assert_contains(draw(), "planted.c:");
    player_go_to(&player, 10);
    settle();
    ck_assert_int_eq(value_of("ticks"), 10);
    finish();
}
END_TEST

/* A checkpoint that left anything out would make the two diverge, or the picture wrong. */
START_TEST(going_to_and_fro_keeps_the_twins_together)
{
    const char *const game =
        _i == 0 ? "shmup" : BUILD_FOLDER "/tests/games/jukebox" MODULE_EXTENSION;
    struct random random = {1};
    start_with((const char *[]){game, "--against", "6502", "--seed", "3", "--frames", "4000",
                                "--pause-at", "4000", NULL});
    for (int move = 0; move < 10; ++move) {
        player_go_to(&player, random_below(&random, 4000));
        settle();
    }
    player.is_paused = false;
    push(JOY_LEFT | JOY_FIRE, 20);
    ck_assert_int_eq(player.divergence.kind, DIVERGENCE_NONE);
    finish_and_check(game);
}
END_TEST

/* A runner that has ended at a fault starts again on its copy, where the data is no file. */
START_TEST(the_6502_has_the_users_data_also_after_a_fault)
{
    write_text("data.json", "{\"pace\": 20, \"harm\": 1}");
    start_with((const char *[]){(TRAP), "--against", "6502", "--data", "data.json", NULL});
    push(JOY_RIGHT, 5);
    ck_assert(player_is_at_fault(&player));
    player_step_back(&player);
    player.is_paused = false;
    settle();
    push(JOY_LEFT, 2);
    ck_assert_int_eq(value_on(1, "x"), 40);
    ck_assert_int_eq(player.divergence.kind, DIVERGENCE_NONE);
    finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_divergence_pauses_on_its_frame_and_is_blamed);
    tcase_add_test(tests, a_cell_that_differs_is_outlined_on_both_sides);
    tcase_add_loop_test(tests, a_hang_of_the_6502_is_blamed_and_can_be_rewound, 0, 2);
    tcase_add_loop_test(tests, going_to_and_fro_keeps_the_twins_together, 0, 2);
    tcase_add_test(tests, the_6502_has_the_users_data_also_after_a_fault);
}
