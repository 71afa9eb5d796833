/* Moving along the timeline, and games that go wrong. */
#include "app/window/drive.h"
#include "base/random.h"

static const struct held rewinding = {.rewinds = true};

START_TEST(what_is_rewound_and_played_again_is_what_is_recorded)
{
    start(TRAP, NULL, NULL, NO_FRAME);
    push(JOY_RIGHT, 30);
    push(JOY_UP | JOY_FIRE, 10);
    hold(rewinding, 15);
    ck_assert_int_eq(value_of("x"), 25);
    hold((struct held){.joy = JOY_LEFT, .fast_forwards = true}, 2);
    ck_assert_int_eq(value_of("x"), 25 - 2 * FAST_FORWARD_SPEED);
    ck_assert_str_eq(finish_and_check(TRAP), "right 25\nleft 16\n");
}
END_TEST

START_TEST(a_script_plays_until_the_user_takes_over)
{
    write_text("script.txt", "right 50\nleft 50\n");
    start(TRAP, NULL, "script.txt", NO_FRAME);
    push(0, 60);
    hold(rewinding, 20);
    push(0, 15);
    ck_assert(player.is_replaying);
    ck_assert_int_eq(value_of("x"), 45);
    push(JOY_DOWN, 1);
    push(0, 5);
    ck_assert(!player.is_replaying);
    ck_assert_str_eq(finish_and_check(TRAP), "right 50\nleft 5\ndown 1\nwait 5\n");
}
END_TEST

START_TEST(it_starts_paused_and_steps_either_way)
{
    write_text("script.txt", "right 1000\n");
    start(TRAP, NULL, "script.txt", 700);
    push(0, 5);
    ck_assert_int_eq(value_of("x"), 700);
    for (int count = 0; count < 100; ++count) {
        player_step_back(&player);
        settle();
        ck_assert_int_eq(value_of("x"), 699 - count);
    }
    player_step(&player);
    player_step(&player);
    push(0, 5);
    ck_assert_ptr_null(player_take_sound(&player));
    ck_assert_str_eq(finish_and_check(TRAP), "right 602\n");

    start(TRAP, NULL, "script.txt", 1200);
    ck_assert_str_eq(finish_and_check(TRAP), "right 1000\nwait 200\n");
}
END_TEST

START_TEST(a_step_with_no_input_replaces_what_lay_ahead)
{
    write_text("script.txt", "right 1000\n");
    start(TRAP, NULL, "script.txt", 700);
    player_go_to(&player, 5000);
    ck_assert_uint_eq(player.frame, 1000);
    player_go_to(&player, 20);
    settle();
    player_step_idle(&player);
    push(JOY_LEFT, 1);
    player_step(&player);
    push(0, 1);
    ck_assert_str_eq(finish_and_check(TRAP), "right 20\nwait 2\n");
}
END_TEST

/* Each timeline shares a beginning with the last, whose frames and checkpoints may be used. */
START_TEST(any_change_of_timeline_shows_that_timeline)
{
    struct random random = {(uint64_t)_i};
    struct script script = {0};
    start(TRAP, NULL, NULL, 0);
    for (int change = 0; change < 12; ++change) {
        script_truncate(&script, random_below(&random, (uint32_t)script.frames + 1));
        for (uint32_t count = random_below(&random, 4); count > 0; --count) {
            script_append(&script, &(struct game_input){.joy = (uint8_t)random_below(&random, 4)},
                          1 + random_below(&random, change % 4 == 0 ? 100000 : 40));
        }
        ck_assert(player_take_timeline(&player, &script));
        settle();
        ck_assert_int_eq(value_of("frames"), script.frames);
    }
    script_free(&script);
    finish_and_check(TRAP);
}
END_TEST

START_TEST(each_frame_is_heard_once_even_when_they_come_together)
{
    start(TRAP, NULL, NULL, NO_FRAME);
    ck_assert(player_tick(&player, &(struct held){0}, 5));
    ck_assert(!player_tick(&player, &(struct held){0}, 1));
    settle();
    for (int count = 0; count < 5; ++count) {
        ck_assert_int_eq(player_take_sound(&player)->sid.registers[SID_VOLUME], 15);
    }
    ck_assert_ptr_null(player_take_sound(&player));
    finish();
}
END_TEST

/* However long a replay takes, the rewind must have asked for it two seconds before. */
START_TEST(a_rewind_after_an_hour_asks_for_its_frames_in_good_time)
{
    write_text("script.txt", "up 90000\nfire 90000\n");
    start(TRAP, NULL, "script.txt", 180000);
    player.is_paused = false;
    push(0, FRAME_CACHE_SIZE);
    for (uint64_t tick = 0; tick < 700; ++tick) {
        const uint64_t before = player.frame;
        struct error error;
        ck_assert(player_tick(&player, &rewinding, 1) && player_update(&player, &error));
        ck_assert_uint_lt(player.frame, before);
        ck_assert_int_eq(value_of("frames"), player.frame);
        if (tick % 60 == 59) {
            settle();
        }
    }
    ck_assert_uint_lt(player.frame, 150000);
    finish_and_check(TRAP);
}
END_TEST

START_TEST(any_moves_at_all_leave_a_true_recording)
{
    struct random random = {(uint64_t)_i};
    write_text("script.txt", "right 200\nup 300\n");
    start(TRAP, NULL, "script.txt", NO_FRAME);
    for (int move = 0; move < 400; ++move) {
        const uint32_t kind = random_below(&random, 16);
        struct error error;
        const struct held held = {move > 100 && kind < 5 ? (uint8_t)random_below(&random, 32) : 0,
                                  kind == 5 || kind == 6, .fast_forwards = kind == 7};
        player_tick(&player, &held, 1 + random_below(&random, 12));
        if (kind == 8 || kind == 9) {
            (kind == 8 ? player_step : player_step_back)(&player);
        }
        player.is_paused = player.is_paused && kind < 12;
        ck_assert(player_update(&player, &error));
        if (random_below(&random, 3) != 0) {
            settle();
        }
    }
    settle();
    ck_assert_int_eq(value_of("frames"), player.frame);
    finish_and_check(TRAP);
}
END_TEST

static const struct {
    const char *data;
    const char *message;
    int64_t shown_x;
} harms[] = {
    {"{\"pace\": 2, \"harm\": 1}", "trap: at frame 50, host stops: an invariant does not", 100},
    {"{\"pace\": 2, \"harm\": 2}", "trap: at frame 50, host crashes", 100},
    {"{\"pace\": 2, \"harm\": 3}", "the game's process ended with status 7", 98},
    {"{\"pace\": 2, \"harm\": 4}", "trap: at frame 50, host hangs", 100}};

static void run_into_harm(int harm)
{
    write_text("data.json", harms[harm].data);
    start(TRAP, "data.json", NULL, NO_FRAME);
    hold((struct held){.joy = JOY_RIGHT, .fast_forwards = true}, 8);
    ck_assert(player_is_at_fault(&player));
    ck_assert_uint_eq(player.frame, 50);
    assert_contains(player.fault.message, harms[harm].message);
    ck_assert_int_eq(value_of("x"), harms[harm].shown_x);
}

START_TEST(a_game_that_goes_wrong_can_be_rewound)
{
    run_into_harm(_i);
    while (player.frame > 40) {
        hold(rewinding, 1);
    }
    push(JOY_LEFT, 20);
    ck_assert_int_eq(value_of("x"), 40);
    ck_assert_str_eq(finish_and_check(TRAP " --data data.json"), "right 40\nleft 20\n");
}
END_TEST

START_TEST(a_recording_leads_to_the_fault_even_after_a_look_back)
{
    run_into_harm(_i);
    player_step_back(&player);
    ck_assert_str_eq(finish(), "right 50\n");
}
END_TEST

START_TEST(a_script_that_goes_wrong_opens_at_its_fault)
{
    write_text("data.json", harms[_i].data);
    write_text("script.txt", "right 400\n");
    start(TRAP, "data.json", "script.txt", 300);
    ck_assert(player_is_at_fault(&player));
    ck_assert_uint_eq(player.frame, 50);
    ck_assert_int_eq(value_of("x"), harms[_i].shown_x);
    finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, what_is_rewound_and_played_again_is_what_is_recorded);
    tcase_add_test(tests, a_script_plays_until_the_user_takes_over);
    tcase_add_test(tests, it_starts_paused_and_steps_either_way);
    tcase_add_test(tests, a_step_with_no_input_replaces_what_lay_ahead);
    tcase_add_loop_test(tests, any_change_of_timeline_shows_that_timeline, 0, 3);
    tcase_add_test(tests, each_frame_is_heard_once_even_when_they_come_together);
    tcase_add_test(tests, a_rewind_after_an_hour_asks_for_its_frames_in_good_time);
    tcase_add_loop_test(tests, any_moves_at_all_leave_a_true_recording, 0, 3);
    tcase_add_loop_test(tests, a_game_that_goes_wrong_can_be_rewound, 0, COUNT_OF(harms));
    tcase_add_loop_test(tests, a_recording_leads_to_the_fault_even_after_a_look_back, 0, 3);
    tcase_add_loop_test(tests, a_script_that_goes_wrong_opens_at_its_fault, 0, 2);
}
