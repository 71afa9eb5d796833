#include "app/window/play.h"

#include <stdlib.h>

#include "app/window/view.h"

static volatile sig_atomic_t must_end;

/* Where an exit handler can reach them. */
static struct player player;
static struct recorder recorder;

static void on_request_to_end(int number)
{
    signal(number, on_request_to_end);
    must_end = 1;
}

/* However often they come: a terminal that closes, or `timeout`, sends two at once. */
static void take_signals(void)
{
    signal(SIGINT, on_request_to_end);
    signal(SIGTERM, on_request_to_end);
#ifdef SIGHUP
    /* What was ignored, as under nohup, stays ignored. */
    if (signal(SIGHUP, on_request_to_end) == SIG_IGN) {
        signal(SIGHUP, SIG_IGN);
    }
#endif
}

static bool end_play(struct error *error)
{
    player_stop(&player);
    return recorder_finish(&recorder, &player, error);
}

/* Xlib ends the process itself when the display goes, or the window is killed. */
static void on_sudden_exit(void)
{
    struct error error;
    if (recorder.path != NULL && !end_play(&error)) {
        player_report(&player, &error);
    }
}

static bool check_end(struct error *error)
{
    const struct error *const cause =
        player_is_at_fault(&player) ? &player.fault : &player.lost_save;
    *error = *cause;
    return cause->status == STATUS_OK;
}

bool play_in_window(const struct play_options *options, struct error *error)
{
    if (!recorder_open(&recorder, options->record, error) ||
        !player_open(&player, options, error)) {
        return false;
    }
    struct view *const view = view_open(&player, error);
    bool ok = view != NULL;
    if (ok) {
        take_signals();
        atexit(on_sudden_exit);
        ok = view_run(view, &recorder, &must_end, error);
        ok = end_play(error) && ok && check_end(error);
        view_close(view);
    }
    player_close(&player);
    return ok;
}
