/* What the user's keys, buttons and clicks do to the view. */
#include <stdlib.h>
#include <string.h>

#include "app/window/timeline.h"
#include "app/window/view.h"

#define POINTER_SECONDS 2
#define WHEEL_ROWS 3
#define VOLUME_STEP 10
#define SLOWEST 8

static void toggle(struct view *view, bool *setting, const char *name)
{
    *setting = !*setting;
    view_notify(view, "%s %s", name, *setting ? "on" : "off");
}

/* Frees the path. */
static void tell_saved(struct view *view, char *path, const struct error *error)
{
    if (path != NULL) {
        view_notify(view, "Saved %s", path);
    } else {
        player_report(view->player, error);
    }
    free(path);
}

void view_end_clip(struct view *view)
{
    struct error error;
    if (view->clip.gif != NULL) {
        tell_saved(view, clip_finish(&view->clip, &error), &error);
    }
}

static void save_shown_frame(struct view *view, enum action action)
{
    struct player *const player = view->player;
    struct error error;
    if (action == ACTION_SAVE_SCRIPT) {
        tell_saved(view, save_script(player, &error), &error);
    } else if (action == ACTION_SCREENSHOT) {
        for (size_t side = 0; side < player->game->description->side_count; ++side) {
            tell_saved(view, save_picture(player, side, &error), &error);
        }
    } else if (view->clip.gif != NULL) {
        view_end_clip(view);
    } else if (!clip_start(&view->clip, player, &error)) {
        player_report(player, &error);
    }
}

void view_finish_actions(struct view *view)
{
    struct player *const player = view->player;
    if (view->has_new_timeline && player_take_timeline(player, &view->new_timeline)) {
        view->has_new_timeline = false;
        script_free(&view->new_timeline);
    }
    if (view->waiting != ACTION_NONE && player->pending_steps == 0 && !view->has_new_timeline &&
        player_is_settled(player) && !player->game->is_busy) {
        save_shown_frame(view, view->waiting);
        view->waiting = ACTION_NONE;
    }
}

void view_keep_place(struct view *view)
{
    const char *const folder = view->frontend->options->folder;
    struct error error;
    if (view->player->frame > 0 && folder != NULL &&
        !slot_save(view->player, folder, UNDO_SLOT, &error)) {
        player_report(view->player, &error);
    }
}

static void use_slot(struct view *view, int slot, bool saves)
{
    struct player *const player = view->player;
    const char *const folder = view->frontend->options->folder;
    struct script script = {0};
    struct error error;
    if (saves && slot_save(player, folder, slot, &error)) {
        view_notify(view, "Saved slot %d", slot);
    } else if (saves) {
        player_report(player, &error);
    } else if (!slot_read(player, folder, slot, &script, &error)) {
        view_notify(view, "%s", error.message);
    } else {
        char *const change = origin_compare(script.origin != NULL ? script.origin : "",
                                            player->game->description->origin);
        view_keep_place(view);
        view_notify(view, "Loaded slot %d", slot);
        if (change != NULL) {
            error_set(&player->problem, STATUS_BAD_INPUT, "slot %d %s", slot, change);
        }
        free(change);
        script_free(&view->new_timeline);
        view->new_timeline = script;
        view->has_new_timeline = true;
    }
}

static void reset(struct view *view)
{
    const bool was_paused = view->player->is_paused;
    view_keep_place(view);
    player_go_to(view->player, 0);
    view->player->is_paused = was_paused;
    view->player->is_replaying = view->was_replaying = false;
    view_notify(view, "Reset: slot %d has where you were", UNDO_SLOT);
}

static void act_on_time(struct view *view, enum action action)
{
    struct player *const player = view->player;
    if (action == ACTION_PAUSE) {
        player->is_paused = !player->is_paused;
    } else if (action == ACTION_STEP_BACK) {
        player_step_back(player);
    } else if (action == ACTION_STEP) {
        player_step(player);
    } else if (action == ACTION_STEP_IDLE) {
        player_step_idle(player);
    } else if (action == ACTION_SLOW) {
        view->slowness = view->slowness < SLOWEST ? 2 * view->slowness : 1;
        view_notify(view, "Speed %u%%", (unsigned)(100 / view->slowness));
    } else if (action == ACTION_GO_TO) {
        player->is_paused = view->is_typing_frame = true;
        *view->typed_frame = '\0';
    } else if (action == ACTION_RESET) {
        reset(view);
    } else if (action == ACTION_SAVE_SCRIPT || action == ACTION_SCREENSHOT ||
               action == ACTION_CLIP) {
        view->waiting = action;
        view_finish_actions(view);
    }
}

static void open_inspector(struct view *view, bool is_open)
{
    struct frontend *const frontend = view->frontend;
    if (is_open != view->inspector.is_open) {
        view->inspector.is_open = is_open;
        window_widen(&frontend->window, is_open ? INSPECTOR_COLUMNS * frontend->canvas.letter : 0);
    }
}

static void turn_to(struct view *view, unsigned page)
{
    open_inspector(view, true);
    view->inspector.page = (enum page)(page % PAGE_COUNT);
    view->inspector.scroll = 0;
}

static void share_keyboard(struct view *view)
{
    static const char *const shares[] = {"no keys", "the keys that type", "the function keys too",
                                         "the arrows too"};
    struct user_controls *const controls = &view->frontend->controls;
    const enum keyboard_share most = controls->has_control_keys ? KEYBOARD_WHOLE
                                     : has_keyboard(view->player->game->description)
                                         ? KEYBOARD_TEXT
                                         : KEYBOARD_NONE;
    controls->share = controls->share < most ? controls->share + 1 : KEYBOARD_NONE;
    view_notify(view, "The game gets %s", shares[controls->share]);
}

static void act_on_window(struct view *view, enum action action)
{
    struct frontend *const frontend = view->frontend;
    struct settings *const settings = &frontend->settings;
    if (action == ACTION_SWAP) {
        toggle(view, &frontend->controls.is_swapped, "Swapped joysticks");
    } else if (action == ACTION_KEYBOARD) {
        share_keyboard(view);
    } else if (action == ACTION_INSPECTOR) {
        open_inspector(view, !view->inspector.is_open);
    } else if (action == ACTION_LAST_PAGE || action == ACTION_NEXT_PAGE) {
        turn_to(view, view->inspector.page + (action == ACTION_NEXT_PAGE ? 1 : PAGE_COUNT - 1));
    } else if (action == ACTION_HEX) {
        toggle(view, &view->inspector.shows_hex, "Hex");
    } else if (action == ACTION_BLEND) {
        toggle(view, &view->blends, "Blending");
    } else if (action == ACTION_FILL) {
        toggle(view, &frontend->fills, "Fill");
        settings->fills = frontend->fills;
    } else if (action == ACTION_FULL_SCREEN) {
        window_set_full_screen(&frontend->window, !window_is_full_screen(&frontend->window));
    } else if (action == ACTION_MUTE) {
        toggle(view, &view->is_muted, "Mute");
    } else if (action == ACTION_QUIETER || action == ACTION_LOUDER) {
        settings->volume += action == ACTION_LOUDER ? VOLUME_STEP : -VOLUME_STEP;
        settings->volume = larger(0, smaller(settings->volume, FULL_VOLUME));
        view_notify(view, "Volume %d%%", settings->volume);
    }
    view->key_page.is_open |= action == ACTION_HELP;
    view->wants_launcher |= action == ACTION_LAUNCHER;
    frontend->has_quit |= action == ACTION_QUIT;
}

static void take_frame_number(struct view *view, SDL_Keysym key)
{
    char *const typed = view->typed_frame;
    const size_t length = strlen(typed);
    const int digit = digit_of_key(key.scancode);
    const bool is_return = key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER;
    if (digit != NO_DIGIT) {
        snprintf(typed + length, sizeof view->typed_frame - length, "%d", digit);
    } else if (key.sym == SDLK_BACKSPACE && length > 0) {
        typed[length - 1] = '\0';
    } else if (is_return && length > 0) {
        player_go_to(view->player, strtoull(typed, NULL, 10));
    }
    view->is_typing_frame = !is_return && key.sym != SDLK_ESCAPE;
}

/* Those that cannot be rebound, unless an action takes them. */
static void take_fixed_key(struct view *view, const SDL_KeyboardEvent *press)
{
    const SDL_Scancode key = press->keysym.scancode;
    struct inspector *const inspector = &view->inspector;
    if (key == SDL_SCANCODE_ESCAPE && view->player->problem.status != STATUS_OK) {
        view->player->problem.status = STATUS_OK;
    } else if (key == SDL_SCANCODE_ESCAPE) {
        window_set_full_screen(&view->frontend->window, false);
    } else if (key == SDL_SCANCODE_PAGEUP || key == SDL_SCANCODE_PAGEDOWN) {
        inspector->scroll +=
            key == SDL_SCANCODE_PAGEUP ? -inspector->shown_rows : inspector->shown_rows;
    } else if (key == SDL_SCANCODE_HOME || key == SDL_SCANCODE_END) {
        inspector->scroll = key == SDL_SCANCODE_END ? INSPECTOR_MAX_ROWS : 0;
    } else if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0 && !press->repeat &&
               !(press->keysym.mod & (KMOD_LALT | KMOD_GUI))) {
        use_slot(view, digit_of_key(key), press->keysym.mod & KMOD_SHIFT);
    }
}

static void drag_to(struct view *view, int x)
{
    const SDL_Point at = window_pixel_at(&view->frontend->window, x, 0);
    player_go_to(view->player, timeline_frame_at(view->player, view->dragged_track, at.x));
}

static void take_click(struct view *view, const struct item *clicked, int x)
{
    const struct description *const game = view->player->game->description;
    if (clicked->button == BUTTON_TIMELINE) {
        view->dragged_track = clicked->box;
        drag_to(view, x);
    } else if (clicked->button == BUTTON_PAGE) {
        turn_to(view, clicked->which);
    } else if (clicked->button == BUTTON_VALUE && clicked->which < game->field_count) {
        inspector_toggle_pin(&view->inspector, &game->fields[clicked->which], clicked->index);
    }
}

static void take_mouse(struct view *view, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION) {
        view->pointer_hides = seconds_now() + POINTER_SECONDS;
        if (view->dragged_track.width > 0) {
            drag_to(view, event->motion.x);
        }
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        view->dragged_track.width = 0;
    } else if (event->type == SDL_MOUSEWHEEL) {
        view->inspector.scroll -= WHEEL_ROWS * event->wheel.y;
    }
}

static void take_typing(struct view *view, const SDL_Event *event)
{
    struct buffer keys = {0};
    controls_take_typing(&view->frontend->controls, event, &keys);
    for (size_t at = 0; at < keys.size; ++at) {
        player_type(view->player, keys.bytes[at]);
    }
    free(keys.bytes);
}

static void take_help_event(struct view *view, const SDL_Event *event, const struct item *clicked)
{
    struct frontend *const frontend = view->frontend;
    struct user_controls unchanged = frontend->controls;
    if (!view->key_page.awaits_press) {
        frontend->has_quit |= controls_take_press(&unchanged, event) == ACTION_QUIT;
    }
    key_page_take_event(&view->key_page, frontend->settings.bindings, event, clicked);
    if (!view->key_page.is_open) {
        frontend->controls.owns_text = true;
        frontend_save_settings(frontend);
    }
}

void view_take_event(struct view *view, const SDL_Event *event)
{
    struct user_controls *const controls = &view->frontend->controls;
    const struct item *const clicked = frontend_take_event(view->frontend, event);
    const bool is_key = event->type == SDL_KEYDOWN;
    take_mouse(view, event);
    if (view->key_page.is_open) {
        take_help_event(view, event, clicked);
    } else if (clicked != NULL) {
        take_click(view, clicked, event->button.x);
    } else if (view->is_typing_frame) {
        if (is_key) {
            take_frame_number(view, event->key.keysym);
        }
    } else {
        const enum action action = controls_take_press(controls, event);
        act_on_time(view, action);
        act_on_window(view, action);
        if (is_key && !controls->is_bound && controls_own_key(controls, event->key.keysym)) {
            take_fixed_key(view, &event->key);
        }
        take_typing(view, event);
    }
}
