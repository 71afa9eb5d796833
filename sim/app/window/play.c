#include "app/window/play.h"

#include <stdlib.h>

#include "app/window/finding.h"
#include "app/window/launcher.h"
#include "app/window/view.h"

/* Where an exit handler can reach them. */
static struct frontend frontend;
static struct request *current;
static struct player *player; /* NULL until a game has been chosen */
static struct recorder recorder;

static void on_request_to_end(int number)
{
    signal(number, on_request_to_end);
    frontend_must_end = 1;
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
    player_stop(player);
    return recorder_finish(&recorder, player, error);
}

/* Xlib ends the process itself when the display goes, or the window is killed. */
static void on_sudden_exit(void)
{
    struct error error;
    if (player != NULL && recorder.path != NULL && !end_play(&error)) {
        player_report(player, &error);
    }
}

static bool check_end(struct error *error)
{
    if (player_is_at_fault(player) || player_has_diverged(player)) {
        return finding_explain(player, error);
    }
    *error = player->lost_save;
    return error->status == STATUS_OK;
}

static struct player *open_player(const struct request *request, struct error *error)
{
    struct player *const opened = memory_new(1, sizeof *opened);
    if (!player_open(opened, &request->options, error)) {
        free(opened);
        return NULL;
    }
    return opened;
}

static void close_game(struct view *view)
{
    if (view != NULL) {
        view_close(view);
    }
    if (player != NULL) {
        player_close(player);
    }
    free(player);
    player = NULL;
    request_free(current);
}

/* If the next game cannot be opened, the present one goes on. Returns the view that then is. */
static struct view *go_to_next(struct view *view)
{
    struct error error;
    struct request *const request =
        request_follow(current, frontend.next, frontend.options->folder, &error);
    struct player *const opened = request != NULL ? open_player(request, &error) : NULL;
    free(frontend.next);
    frontend.next = NULL;
    if (opened == NULL) {
        frontend_report(&frontend, &error);
        request_free(request);
        return view;
    }
    if (view != NULL) {
        view_keep_place(view);
        if (!end_play(&error)) {
            frontend_report(&frontend, &error);
        }
    }
    close_game(view);
    current = request;
    player = opened;
    return view_open(&frontend, player);
}

static bool run(struct error *error)
{
    struct view *view = player != NULL ? view_open(&frontend, player) : NULL;
    bool ok = true;
    take_signals();
    atexit(on_sudden_exit);
    while (ok && !frontend_has_ended(&frontend)) {
        if (view != NULL) {
            ok = view_run(view, &recorder, error);
        }
        if (ok && (view == NULL || view->wants_launcher)) {
            launcher_run(&frontend, view != NULL);
        }
        if (ok && frontend.next != NULL && !frontend_has_ended(&frontend)) {
            view = go_to_next(view);
        }
    }
    ok = view == NULL || (end_play(error) && ok && check_end(error));
    close_game(view);
    frontend_close(&frontend);
    return ok;
}

bool play_in_window(struct request *request, const struct window_options *options,
                    struct error *error)
{
    current = request;
    if (!recorder_open(&recorder, options->record, error) ||
        (request->options.game != NULL && (player = open_player(request, error)) == NULL) ||
        !frontend_open(&frontend, options, error)) {
        close_game(NULL);
        return false;
    }
    return run(error);
}
