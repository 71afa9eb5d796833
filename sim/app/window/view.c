#include "app/window/view.h"

#include <stdlib.h>

#define NOTICE_SECONDS 3

void view_notify(struct view *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(view->notice, sizeof view->notice, format, arguments);
    va_end(arguments);
    view->notice_ends = seconds_now() + NOTICE_SECONDS;
}

/* At first, and after a reload. */
static void fit_to_game(struct view *view)
{
    const struct description *const game = view->player->game->description;
    struct user_controls *const controls = &view->frontend->controls;
    controls->has_two_players = has_two_players(game);
    controls->holds_keys = game->holds_keys;
    controls->has_control_keys = game->inputs & INPUTS_CONTROL_KEYS;
    if (controls->has_control_keys && game->is_game) {
        controls->share = game->inputs & INPUTS_TEXT ? KEYBOARD_WHOLE : KEYBOARD_FUNCTIONS;
    } else {
        controls->share = has_keyboard(game) ? KEYBOARD_TEXT : KEYBOARD_NONE;
    }
    view->pace = (struct pace){seconds_now(), player_frame_rate(view->player), 0};
}

static void take_events(struct view *view)
{
    struct frontend *const frontend = view->frontend;
    const bool types = frontend->controls.share != KEYBOARD_NONE;
    if (types != (SDL_IsTextInputActive() == SDL_TRUE)) {
        (types ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    for (SDL_Event event; SDL_PollEvent(&event);) {
        view_take_event(view, &event);
    }
    if (frontend->problem.status != STATUS_OK) {
        view->player->problem = frontend->problem;
        frontend->problem.status = STATUS_OK;
    }
    SDL_ShowCursor(!window_is_full_screen(&frontend->window) ||
                   seconds_now() < view->pointer_hides);
}

/* Whether any time has passed for the game. */
static bool tick(struct view *view)
{
    struct user_controls *const controls = &view->frontend->controls;
    const uint32_t due = pace_due(&view->pace, seconds_now());
    if (due == 0) {
        return false;
    }
    const bool is_suspended = view->key_page.is_open || view->frontend->is_minimised ||
                              view->has_new_timeline || view->waiting != ACTION_NONE;
    const bool has_steps = view->player->pending_steps > 0;
    view->held = controls_held(controls);
    const uint32_t slowness =
        view->held.fast_forwards || view->player->is_paused ? 1 : view->slowness;
    const uint32_t ticks = (view->spare_ticks + due) / slowness;
    if (is_suspended && !has_steps) {
        view->pace.taken += due;
    } else if (ticks == 0 || player_tick(view->player, &view->held, ticks)) {
        view->pace.taken += due;
        view->spare_ticks = (view->spare_ticks + due) % slowness;
        controls->tapped = ticks > 0 ? (struct held){0} : controls->tapped;
    }
    return true;
}

static void take_updates(struct view *view)
{
    struct player *const player = view->player;
    struct error error;
    speaker_set_volume(&view->speaker, view->frontend->settings.volume);
    for (const struct sound_frame *sound = NULL; (sound = player_take_sound(player)) != NULL;) {
        if (!view->is_muted && view->slowness == 1) {
            speaker_play(&view->speaker, sound);
        }
    }
    if (!clip_update(&view->clip, player, &error)) {
        player_report(player, &error);
    }
    if (view->was_replaying && !player->is_replaying) {
        view_notify(view, "You have control");
    }
    if (view->reload_count != player->reload_count) {
        view_notify(view, "Reloaded");
        fit_to_game(view);
    }
    view_finish_actions(view);
    view->was_replaying = player->is_replaying;
    view->reload_count = player->reload_count;
}

static bool has_reached_end(struct view *view)
{
    struct player *const player = view->player;
    const uint64_t quit_at = player->options->quit_at;
    const bool has_stopped = player_is_at_fault(player) || player_has_diverged(player);
    return quit_at != NO_FRAME && player_is_settled(player) && !player->game->is_busy &&
           (player->frame >= quit_at || has_stopped) &&
           (player->blamer == NULL || !player->blamer->is_busy);
}

/* It wakes for each tick and each answer, and draws once for the two. */
bool view_run(struct view *view, struct recorder *recorder, struct error *error)
{
    struct frontend *const frontend = view->frontend;
    struct player *const player = view->player;
    uint64_t drawn = NO_FRAME;
    view->pace = (struct pace){seconds_now(), player_frame_rate(player), 0};
    view->wants_launcher = false;
    while (!frontend_has_ended(frontend) && frontend->next == NULL && !view->wants_launcher) {
        loop_wait(&player->loop, pace_wait_milliseconds(&view->pace, seconds_now()));
        take_events(view);
        const bool was_busy = player->game->is_busy;
        const bool has_ticked = tick(view);
        const bool has_asked = player->game->is_busy && !was_busy && !view->held.rewinds;
        if (!player_update(player, error)) {
            return false;
        }
        take_updates(view);
        recorder_update(recorder, player);
        if (player->shown != drawn || (has_ticked && !has_asked)) {
            view_draw(view);
            drawn = player->shown;
        }
        frontend->has_quit |= has_reached_end(view);
    }
    return true;
}

/* The runner has already said so in the log. */
static void note_other_origin(struct view *view)
{
    const struct description *const game = view->player->game->description;
    char *const change = origin_compare(game->given_origin, game->origin);
    if (change != NULL) {
        error_set(&view->player->problem, STATUS_BAD_INPUT, "the script %s", change);
    }
    free(change);
}

struct view *view_open(struct frontend *frontend, struct player *player)
{
    const struct description *const game = player->game->description;
    struct view *const view = memory_new(1, sizeof *view);
    char key[KEY_NAME_SIZE];
    view->frontend = frontend;
    view->player = player;
    view->slowness = 1;
    view->waiting = ACTION_NONE;
    view->was_replaying = player->is_replaying;
    frontend->controls.is_swapped = false;
    fit_to_game(view);
    frontend_fit(frontend, game->side_count, view_first_size(view));
    speaker_open(&view->speaker, game->machine, game->model);
    view_notify(view, "%s for help", controls_name_key(&frontend->controls, ACTION_HELP, key));
    note_other_origin(view);
    return view;
}

void view_close(struct view *view)
{
    view_end_clip(view);
    if (view->inspector.is_open) {
        window_widen(&view->frontend->window, 0);
    }
    speaker_close(&view->speaker);
    script_free(&view->new_timeline);
    free(view);
}
