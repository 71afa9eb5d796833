#include "app/window/view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/window/controls.h"
#include "app/window/pace.h"
#include "app/window/panel.h"
#include "app/window/screenshot.h"
#include "app/window/speaker.h"
#include "app/window/window.h"
#include "formats/trace/spelling.h"

#define NOTICE_SECONDS 3
#define WHEEL_ROWS 3

struct view {
    struct player *player;
    struct window window;
    struct speaker speaker;
    struct controls controls;
    struct held held;
    struct pace pace;
    struct image image;
    struct overlay overlay;
    bool shows_help;
    bool shows_panel;
    bool blends;
    bool is_muted;
    bool wants_screenshot;
    bool has_quit;
    int scroll;

    char notice[320];
    double notice_ends;
    /* As the player last had them, to detect a change. */
    bool was_replaying;
    uint32_t reload_count;
};

static double seconds_now(void)
{
    return (double)uv_hrtime() / 1e9;
}

static void notify(struct view *view, const char *text, const char *more)
{
    snprintf(view->notice, sizeof view->notice, " %s%s ", text, more);
    view->notice_ends = seconds_now() + NOTICE_SECONDS;
}

static void toggle(struct view *view, bool *setting, const char *name)
{
    *setting = !*setting;
    notify(view, name, *setting ? " on" : " off");
}

static void dismiss(struct view *view)
{
    if (view->shows_help) {
        view->shows_help = false;
    } else if (view->player->problem.status != STATUS_OK) {
        view->player->problem.status = STATUS_OK;
    } else {
        window_set_full_screen(&view->window, false);
    }
}

/* Of the frame that the game is on, as soon as that has been rendered. */
static void take_screenshot(struct view *view)
{
    struct player *const player = view->player;
    view->wants_screenshot = player->pending_steps > 0 || !player_is_settled(player);
    if (view->wants_screenshot) {
        return;
    }
    struct error error;
    char *const path =
        screenshot_save(player->game->description->name, player_rendered(player, 0), &error);
    if (path != NULL) {
        notify(view, "saved ", path);
    } else {
        player_report(player, &error);
    }
    free(path);
}

static void act(struct view *view, enum action action)
{
    switch (action) {
    case ACTION_HELP:
        view->shows_help = !view->shows_help;
        break;
    case ACTION_PAUSE:
        view->player->is_paused = !view->player->is_paused;
        break;
    case ACTION_STEP_BACK:
        player_step_back(view->player);
        break;
    case ACTION_STEP:
        player_step(view->player);
        break;
    case ACTION_PANEL:
        view->shows_panel = !view->shows_panel;
        window_widen(&view->window, view->shows_panel ? PANEL_COLUMNS : 0);
        break;
    case ACTION_BLEND:
        toggle(view, &view->blends, "blending");
        break;
    case ACTION_MUTE:
        toggle(view, &view->is_muted, "mute");
        break;
    case ACTION_QUIT:
        view->has_quit = true;
        break;
    case ACTION_FULL_SCREEN:
        window_set_full_screen(&view->window, !window_is_full_screen(&view->window));
        break;
    case ACTION_SCREENSHOT:
        take_screenshot(view);
        break;
    case ACTION_DISMISS:
        dismiss(view);
        break;
    case ACTION_PAGE_UP:
    case ACTION_PAGE_DOWN:
        view->scroll += (action == ACTION_PAGE_UP ? -1 : 1) * panel_page(&view->overlay);
        break;
    case ACTION_FIRST_PAGE:
    case ACTION_LAST_PAGE:
        view->scroll = action == ACTION_LAST_PAGE ? PANEL_MAX_ROWS : 0;
        break;
    default:
        break;
    }
}

/* Text comes from the system, so layouts, dead keys and input methods all work as elsewhere. */
static void take_typing(struct player *player, const SDL_Event *event)
{
    if (event->type == SDL_TEXTINPUT) {
        const char *const text = event->text.text;
        uint8_t *const characters =
            (uint8_t *)SDL_iconv_string("UCS-4LE", "UTF-8", text, strlen(text) + 1);
        for (const uint8_t *next = characters; next != NULL && number_at(next, 4) != 0; next += 4) {
            const uint8_t key = key_from_character(number_at(next, 4));
            if (key != 0) {
                player_type(player, key);
            }
        }
        SDL_free(characters);
    } else if (event->type == SDL_KEYDOWN && !(event->key.keysym.mod & KMOD_LALT)) {
        const SDL_Keycode key = event->key.keysym.sym;
        if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
            player_type(player, KEY_RETURN);
        } else if (key == SDLK_BACKSPACE || key == SDLK_DELETE) {
            player_type(player, KEY_DELETE);
        }
    }
}

static void take_events(struct view *view)
{
    view->controls.inputs = view->player->game->description->inputs;
    const bool has_keyboard = (view->controls.inputs & INPUTS_KEYBOARD) != 0;
    if (has_keyboard != (SDL_IsTextInputActive() == SDL_TRUE)) {
        (has_keyboard ? SDL_StartTextInput : SDL_StopTextInput)();
    }
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const uint8_t control_key = controls_control_key(&view->controls, &event);
        if (control_key != 0) {
            player_type(view->player, control_key);
            continue;
        }
        act(view, controls_take_event(&view->controls, &event));
        if (event.type == SDL_WINDOWEVENT) {
            view->window.is_stale = true;
        } else if (event.type == SDL_MOUSEWHEEL) {
            view->scroll -= WHEEL_ROWS * event.wheel.y;
        } else if (has_keyboard) {
            take_typing(view->player, &event);
        }
    }
}

/* Whether any time has passed for the game. */
static bool tick(struct view *view)
{
    const uint32_t due = pace_due(&view->pace, seconds_now());
    if (due == 0) {
        return false;
    }
    view->held = controls_held(&view->controls);
    if (player_tick(view->player, &view->held, due)) {
        view->pace.taken += due;
        view->controls.tapped = (struct held){0};
    }
    return true;
}

static void take_updates(struct view *view)
{
    struct player *const player = view->player;
    for (const struct sound_frame *sound = NULL; (sound = player_take_sound(player)) != NULL;) {
        if (!view->is_muted) {
            speaker_play(&view->speaker, sound);
        }
    }
    if (view->wants_screenshot) {
        take_screenshot(view);
    }
    if (view->was_replaying && !player->is_replaying) {
        notify(view, "you have control", "");
    }
    if (view->reload_count != player->reload_count) {
        notify(view, "reloaded", "");
    }
    view->was_replaying = player->is_replaying;
    view->reload_count = player->reload_count;
}

/* If the frame is not cached, the last image stays. */
static void make_image(struct view *view)
{
    const struct picture *pictures[BLEND_FRAMES] = {0};
    for (size_t age = 0; age < (view->blends ? BLEND_FRAMES : 1); ++age) {
        const struct rendered_frame *const rendered = player_rendered(view->player, age);
        pictures[age] =
            rendered != NULL && *rendered->problem == '\0' ? &rendered->picture : pictures[0];
        if (pictures[0] == NULL) {
            return;
        }
    }
    if (view->blends) {
        image_from_blend(&view->image, pictures);
    } else {
        image_from_picture(&view->image, pictures[0]);
    }
}

/* Empty in plain play. */
static void describe_mode(const struct view *view, char *text, size_t size)
{
    const struct player *const player = view->player;
    if (player->candidate != NULL) {
        snprintf(text, size, "reloading");
    } else if (player_is_at_fault(player)) {
        snprintf(text, size, "stopped at frame %" PRIu64, player->frame);
    } else if (view->held.rewinds || view->held.fast_forwards) {
        snprintf(text, size, "%s", view->held.rewinds ? "rewind" : "fast forward");
    } else if (player->is_paused) {
        snprintf(text, size, "paused at frame %" PRIu64, player->shown);
    } else {
        snprintf(text, size, "%s", player->is_replaying ? "replay" : "");
    }
}

static void draw_errors(struct view *view, const struct rendered_frame *rendered, struct area area)
{
    const struct player *const player = view->player;
    if (player->problem.status != STATUS_OK) {
        overlay_band(&view->overlay, &area, STYLE_ALARM, player->problem.message);
    }
    if (player_is_at_fault(player)) {
        overlay_band(&view->overlay, &area, STYLE_BRIGHT,
                     "F5 rewinds, F3 steps back, F7 shows the state");
        overlay_band(&view->overlay, &area, STYLE_ALARM, player->fault.message);
    } else if (rendered != NULL) {
        overlay_band(&view->overlay, &area, STYLE_ALARM, rendered->problem);
    }
}

static void draw(struct view *view)
{
    struct player *const player = view->player;
    struct overlay *const overlay = &view->overlay;
    const struct description *const game = player->game->description;
    const struct rendered_frame *const rendered = player_rendered(player, 0);
    if (rendered == NULL) {
        return;
    }
    char mode[64];
    describe_mode(view, mode, sizeof mode);
    window_begin_overlay(&view->window, overlay);
    const int side = view->shows_panel ? PANEL_COLUMNS : 0;
    const struct area area = {0, 0, overlay->columns - side, overlay->rows};
    if (view->shows_panel) {
        panel_draw(overlay, game, rendered, player_rendered(player, 1), &view->scroll);
    }
    if (view->held.rewinds || view->held.fast_forwards) {
        overlay_print(overlay, 0, 0, STYLE_BRIGHT, " %s: frame %" PRIu64 " ", mode,
                      rendered->frame);
    } else if (*mode != '\0') {
        overlay_print(overlay, 0, 0, STYLE_BRIGHT, " %s ", mode);
    }
    if (seconds_now() < view->notice_ends) {
        overlay_print(overlay, 0, *mode != '\0', STYLE_PLAIN, "%s", view->notice);
    }
    draw_errors(view, rendered, area);
    if (view->shows_help) {
        controls_draw_help(&view->controls, overlay, area);
    }
    make_image(view);
    window_show(&view->window, &view->image, overlay, side);
    char title[sizeof game->name + sizeof mode + 16];
    snprintf(title, sizeof title, "%s%s%s - twin64", game->name, *mode != '\0' ? ": " : "", mode);
    window_set_title(&view->window, title);
}

static bool has_ended(struct view *view)
{
    struct player *const player = view->player;
    const uint64_t quit_at = player->options->quit_at;
    return view->has_quit || (quit_at != NO_FRAME && player_is_settled(player) &&
                              (player->frame >= quit_at || player_is_at_fault(player)));
}

/* It wakes for each tick and each answer, and draws once for the two. */
bool view_run(struct view *view, struct recorder *recorder, const volatile sig_atomic_t *must_end,
              struct error *error)
{
    struct player *const player = view->player;
    uint64_t drawn = NO_FRAME;
    while (!*must_end && !has_ended(view)) {
        if (view->pace.rate != player_frame_rate(player)) { /* at first, and after a reload */
            view->pace = (struct pace){seconds_now(), player_frame_rate(player), 0};
        }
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
            draw(view);
            drawn = player->shown;
        }
    }
    return true;
}

struct view *view_open(struct player *player, struct error *error)
{
    const struct description *const game = player->game->description;
    struct view *const view = memory_new(1, sizeof *view);
    view->player = player;
    view->was_replaying = player->is_replaying;
    view->image.width = PICTURE_WIDTH;
    view->image.height = PICTURE_MAX_HEIGHT;
    make_image(view);
    if (!window_open(&view->window, &view->image, game->machine == MACHINE_VCS ? 2 : 1, error)) {
        free(view);
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    speaker_open(&view->speaker, game->machine, game->model);
    notify(view, "F1 for help", "");
    return view;
}

void view_close(struct view *view)
{
    window_close(&view->window);
    free(view);
}
