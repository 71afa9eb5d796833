/* `twin64 play` as a user meets it: the real window, under Xvfb. */
#include <stdlib.h>

#include "support/support.h"

#define TRAP " $GAMES/trap.so "
#define UNSEEN "SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software "

static const char *on_display(const char *commands)
{
    return shell_expect(0, "(. $SOURCE/tests/app/window/window.sh\n%s)", commands).out;
}

START_TEST(keys_step_the_game_and_screenshots_replace_nothing)
{
    write_text("rooms-2.png", "mine");
    ck_assert_str_eq(
        on_display("open_window rooms --pause-at 0 --record mine.txt\n"
                   "xdotool keydown Right key period key F4 key F4\n"
                   "await has_title 'rooms: paused at frame 3 '\n"
                   "xdotool keyup Right key comma key F12 key F12\n"
                   "await test -s rooms-2-3.png\n"
                   "xdotool key F10; await_end; grep -hv recorded mine.txt rooms-2.png"),
        "status 0\nright 2\nmine\n");
    shell_expect(0,
                 "twin64 run rooms --script mine.txt --png run.png && cmp run.png rooms-2-2.png");
}
END_TEST

START_TEST(a_second_player_and_the_control_keys_reach_the_game)
{
    ck_assert_str_eq(on_display("open_window $GAMES/duel.so --pause-at 0 --record duel.txt\n"
                                "xdotool keydown Right keydown a keydown z key period\n"
                                "await has_title 'frame 1 '\n"
                                "xdotool keyup Right keyup a keyup z key F10\n"
                                "await_end; tail -n +2 duel.txt"),
                     "status 0\nright+left2+fire2 1\n");
    ck_assert_str_eq(on_display("open_window $GAMES/duel_keys.so --pause-at 0 --record keys.txt\n"
                                "xdotool key F2 key shift+Left key a key ctrl+F4\n"
                                "await has_title 'frame 1 '\n"
                                "xdotool key F10; await_end; tail -n +2 keys.txt"),
                     "status 0\nkeys {f2}{left}A\n");
}
END_TEST

START_TEST(pixels_stay_sharp_at_any_size_and_flicker_can_be_blended)
{
    on_display("open_window" TRAP "\n"
               "xdotool windowmove $window 0 0 windowsize --sync $window 791 583\n"
               "await shows_colours '000000 ffffff'\n"
               "xdotool key b; await eval 'colours_shown | grep -q b4b4b4'");
}
END_TEST

START_TEST(a_crash_can_be_rewound_and_fixed_and_is_recorded)
{
    write_text("data.json", "{\"pace\": 10, \"harm\": 2}");
    const char *const out =
        on_display("open_window" TRAP "--data data.json --record mine.txt 2>errors\n"
                   "xdotool keydown d; await has_title stopped; xdotool keyup d\n"
                   "await eval 'colours_shown | grep -q 9.1.1.'\n"
                   "xdotool key p keydown BackSpace; await has_title rewind\n"
                   "xdotool keyup BackSpace; await has_title paused\n"
                   "echo '{' >data.json; await grep -q 'not reloaded: data.json' errors\n"
                   "xdotool keydown Tab; await has_title stopped; xdotool keyup Tab\n"
                   "xdotool key ctrl+q; await_end; cat errors mine.txt");
    assert_contains(out, "status 1\n");
    assert_contains(out, "host crashes");
    assert_contains(out, "right 10\n");
}
END_TEST

START_TEST(the_twin_view_pauses_at_a_divergence_and_saves_its_script)
{
    const char *const out = on_display(
        "open_window $GAMES/planted_1.so --against 6502 2>errors\n"
        "xdotool keydown Tab; await has_title 'diverged at frame 300'; xdotool keyup Tab\n"
        "xdotool key k; await test -s planted_1-300.txt\n"
        "xdotool key F10; await_end; cat errors planted_1-300.txt");
    assert_contains(out,
                    "status 1\ntwin64: planted_1: host and 6502 diverge at frame 300, in score");
    assert_contains(out, "# recorded with game planted_1, data D202EF8D default, model pal\n");
    assert_contains(shell_expect(0, "twin64 run rooms --model ntsc --script planted_1-300.txt").err,
                    "planted_1-300.txt was recorded with game planted_1, data D202EF8D default, "
                    "model pal, and this is game rooms, data ");
    ck_assert_str_eq(
        shell_expect(0, "twin64 run $GAMES/planted_1.so --script planted_1-300.txt").err, "");
}
END_TEST

/* By their codes, the keys are those in the places of G, 2, 0, R, 1 and C on any layout. */
START_TEST(the_timeline_slots_and_clips_work_on_a_russian_layout)
{
    on_display("setxkbmap ru; open_window rooms --pause-at 5\n"
               "xdotool key 42 11 19 19 Return; await has_title 'frame 200 '\n"
               "xdotool key shift+10; await test -s twin64/slots/rooms-1.txt\n"
               "xdotool key 27; await has_title 'frame 0 '\n"
               "xdotool key 54 F4 F4; await has_title 'frame 2 '; xdotool key 54\n"
               "await test -s rooms-0.gif\n"
               "xdotool key 10; await has_title 'frame 200 '\n"
               "xdotool key 19; await has_title 'frame 2 '\n"
               "eval $(xdotool getwindowgeometry --shell $window | grep -v WINDOW)\n"
               "xdotool key 10; await has_title 'frame 200 '\n"
               "xdotool mousemove --window $window $((WIDTH / 2)) $((HEIGHT - 15)) click 1\n"
               "await has_title 'frame 12[4-6] '");
}
END_TEST

START_TEST(keys_are_rebound_and_kept_and_damaged_settings_are_not_lost)
{
    shell_expect(0, "mkdir twin64 && echo '{\"volume\": ' >twin64/settings.json");
    const char *const out =
        on_display("open_window rooms 2>errors\n"
                   "xdotool key F1; await has_title paused\n"
                   "xdotool key Return q Escape minus windowsize --sync $window 500 400\n"
                   "await has_title '^rooms - '; xdotool key F10; await_end\n"
                   "open_window rooms --pause-at 0 --record mine.txt 2>>errors\n"
                   "xdotool getwindowgeometry $window | grep -o 500x400\n"
                   "xdotool keydown q key F4; await has_title 'frame 1 '; xdotool keyup q key F10\n"
                   "await_end; cat errors mine.txt twin64/settings-old.json; tr -d ' \t' "
                   "<twin64/settings.json");
    assert_contains(out, "status 0\n500x400\nstatus 0\ntwin64: the settings are damaged, so the "
                         "defaults are used: ");
    assert_contains(out, "twin64/settings.json:");
    assert_contains(out, "\nup 1\n{\"volume\": \n{\n\"volume\":90,");
}
END_TEST

START_TEST(the_launcher_starts_a_game_and_a_hidden_window_pauses_it)
{
    assert_contains(
        on_display("xdotool mousemove 0 0; open_window --record mine.txt; await has_title ^games\n"
                   "xdotool key Return; await has_title '^lanes - '\n"
                   "xdotool windowunmap $window; await has_title paused\n"
                   "xdotool windowmap --sync $window windowfocus --sync $window\n"
                   "await has_title '^lanes - '\n"
                   "xdotool key o; await has_title ^games\n"
                   "xdotool key Right Return; await eval '! has_title \"^games\\|^lanes\"'\n"
                   "xdotool key F10; await_end; cat mine.txt"),
        "status 0\n# recorded with game lanes");
}
END_TEST

static const char *const endings[] = {"kill -INT $player", "kill $player; kill -HUP $player",
                                      "kill $server"};

START_TEST(the_recording_is_kept_however_play_ends)
{
    char *const commands =
        memory_printf("open_window rooms --pause-at 160 --record mine.txt\n"
                      "%s; await_end; ls -d twin64-* mine.txt.* 2>/dev/null || true",
                      endings[_i]);
    ck_assert_str_eq(on_display(commands), _i < 2 ? "status 0\n" : "status 1\n");
    shell_expect(0, "twin64 run rooms --script mine.txt --trace mine.csv && "
                    "twin64 run rooms --frames 160 --trace - | cmp - mine.csv");
    free(commands);
}
END_TEST

START_TEST(a_kill_loses_at_most_a_second_and_the_next_run_cleans_up)
{
    shell_expect(0,
                 UNSEEN "twin64 play rooms --seed 1 --record mine.txt & player=$!; "
                        "until twin64 run rooms --script mine.txt --trace - | grep -q '^30,'; do "
                        "sleep .1; done 2>/dev/null; "
                        "twin64 list && ls -d twin64-* && kill -9 $player; wait $player; "
                        "ls -d twin64-* && twin64 list && ! ls -d twin64-*");
}
END_TEST

START_TEST(a_recording_keeps_what_its_file_held)
{
    write_text("mine.txt", "left 1\n");
    write_text("s.txt", "right 3\n");
    assert_contains(shell_expect(0, UNSEEN "twin64 play rooms --quit-at 3 --record mine.txt").err,
                    "mine.txt is unchanged");
    ck_assert_str_eq(shell("cat mine*").out, "left 1\n");
    for (int round = 0; round < 3; ++round) {
        shell_expect(0, UNSEEN "twin64 play rooms --script s.txt --quit-at 3 --record mine.txt");
    }
    ck_assert_str_eq(
        shell("grep -hv recorded mine.txt mine-old.txt mine-old-2.txt; ls mine* | wc -l").out,
        "right 3\nleft 1\nright 3\n3\n");
    shell_expect(2, "chmod 444 mine.txt; twin64 play rooms --record mine.txt");
}
END_TEST

START_TEST(typing_follows_the_layout_and_saves_go_to_the_data_folder)
{
    /* In French, the keys in the places of Q, W and / type A, Z and !. */
    assert_contains(on_display("setxkbmap fr; open_window $GAMES/memo.so --record mine.txt\n"
                               "xdotool key 24 25 p h space 61 Return\n"
                               "await test -e twin64/memo/memo.a\n"
                               "xdotool key F10; await_end; cat mine.txt"),
                    "keys AZPH !\\n\nreply 02\n");
}
END_TEST

START_TEST(the_games_sound_reaches_the_device)
{
    shell_expect(0, UNSEEN "SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard twin64 play" TRAP
                           "--quit-at 30 && test $(tr -d '\\0' <heard | wc -c) -gt 2000");
}
END_TEST

START_TEST(what_cannot_be_played_is_refused_before_a_window_opens)
{
    write_text("old.txt", "left 1\n");
    write_text("bad.txt", "right 5\nrihgt 5\n");
    assert_contains(shell_expect(2, "twin64 play rooms --record no/such/folder.txt").err,
                    "cannot write no/such/folder.txt");
    assert_contains(shell_expect(2, "twin64 play roms --record old.txt").err, "no game 'roms'");
    assert_contains(shell_expect(2, "twin64 play rooms --script bad.txt --record old.txt").err,
                    "bad.txt:2");
    assert_contains(shell_expect(2, "twin64 play rooms --seed 1 --frames 20000001").err, "at most");
    assert_contains(shell_expect(3, "SDL_VIDEODRIVER=none twin64 play rooms --record old.txt").err,
                    "cannot open a window");
    ck_assert_str_eq(shell("cat old.txt*; ls -d twin64-*").out, "left 1\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, keys_step_the_game_and_screenshots_replace_nothing);
    tcase_add_test(tests, a_second_player_and_the_control_keys_reach_the_game);
    tcase_add_test(tests, pixels_stay_sharp_at_any_size_and_flicker_can_be_blended);
    tcase_add_test(tests, a_crash_can_be_rewound_and_fixed_and_is_recorded);
    tcase_add_test(tests, the_twin_view_pauses_at_a_divergence_and_saves_its_script);
    tcase_add_test(tests, the_timeline_slots_and_clips_work_on_a_russian_layout);
    tcase_add_test(tests, keys_are_rebound_and_kept_and_damaged_settings_are_not_lost);
    tcase_add_test(tests, the_launcher_starts_a_game_and_a_hidden_window_pauses_it);
    tcase_add_loop_test(tests, the_recording_is_kept_however_play_ends, 0, COUNT_OF(endings));
    tcase_add_test(tests, a_kill_loses_at_most_a_second_and_the_next_run_cleans_up);
    tcase_add_test(tests, a_recording_keeps_what_its_file_held);
    tcase_add_test(tests, typing_follows_the_layout_and_saves_go_to_the_data_folder);
    tcase_add_test(tests, the_games_sound_reaches_the_device);
    tcase_add_test(tests, what_cannot_be_played_is_refused_before_a_window_opens);
}
