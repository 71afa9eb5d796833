#include "app/window/frontend.h"

#include <stdlib.h>
#include <string.h>

#include "app/report/diagnostics.h"
#include "base/file.h"

volatile sig_atomic_t frontend_must_end;

void frontend_report(struct frontend *frontend, const struct error *problem)
{
    frontend->problem = *problem;
    print_diagnostic(frontend->options->log, "twin64: %s", problem->message);
}

static void read_settings(struct frontend *frontend)
{
    const char *const folder = frontend->options->folder;
    struct error error;
    settings_reset(&frontend->settings);
    frontend->settings_path = folder != NULL ? memory_printf("%ssettings.json", folder) : NULL;
    if (folder != NULL && !settings_read(&frontend->settings, frontend->settings_path, &error)) {
        frontend->is_damaged = true;
        error_prefix(&error, "the settings are damaged, so the defaults are used: ");
        frontend_report(frontend, &error);
    }
    frontend->saved_text = settings_text(&frontend->settings);
}

bool frontend_open(struct frontend *frontend, const struct window_options *options,
                   struct error *error)
{
    memset(frontend, 0, sizeof *frontend);
    frontend->options = options;
    if (!window_open(&frontend->window, error)) {
        return false;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    read_settings(frontend);
    frontend->controls.bindings = frontend->settings.bindings;
    frontend->fills = options->fills || (frontend->settings.fills && options->scale == 0);
    return true;
}

static void note_size(struct frontend *frontend)
{
    const struct size size = window_size(&frontend->window);
    const struct size given = frontend->given_size;
    if (frontend->side_count > 0 && !window_is_stretched(&frontend->window) &&
        !frontend->is_minimised && size.width > 0 &&
        (size.width != given.width || size.height != given.height)) {
        frontend->given_size = frontend->settings.sizes[frontend->side_count - 1] = size;
    }
}

void frontend_fit(struct frontend *frontend, size_t side_count, struct size wanted)
{
    struct window *const window = &frontend->window;
    const bool is_first = frontend->given_size.width == 0;
    note_size(frontend);
    const struct size chosen = frontend->settings.sizes[side_count > 1];
    if (is_first || (side_count > 0 && side_count != frontend->side_count)) {
        window_resize(window, chosen.width > 0 && frontend->options->scale == 0 ? chosen : wanted);
        frontend->given_size = window_size(window);
        frontend->side_count = side_count;
    }
    if (is_first && frontend->options->is_full_screen) {
        window_set_full_screen(window, true);
    }
}

void frontend_save_settings(struct frontend *frontend)
{
    note_size(frontend);
    char *const text = settings_text(&frontend->settings);
    const char *const path = frontend->settings_path;
    struct error error;
    if (path != NULL && strcmp(text, frontend->saved_text) != 0) {
        char *const copy = frontend->is_damaged ? file_back_up(path, &error) : NULL;
        frontend->is_damaged = frontend->is_damaged && copy == NULL;
        if (frontend->is_damaged || !file_write(path, text, strlen(text), &error)) {
            frontend_report(frontend, &error);
        }
        free(copy);
    }
    free(frontend->saved_text);
    frontend->saved_text = text;
}

void frontend_close(struct frontend *frontend)
{
    frontend_save_settings(frontend);
    window_close(&frontend->window);
    canvas_free(&frontend->canvas);
    free(frontend->saved_text);
    free(frontend->settings_path);
    free(frontend->next);
}

static void take_window_event(struct frontend *frontend, int event)
{
    frontend->window.is_stale = true;
    if (event == SDL_WINDOWEVENT_MINIMIZED || event == SDL_WINDOWEVENT_HIDDEN) {
        frontend->is_minimised = true;
    } else if (event == SDL_WINDOWEVENT_RESTORED || event == SDL_WINDOWEVENT_SHOWN ||
               event == SDL_WINDOWEVENT_MAXIMIZED) {
        frontend->is_minimised = false;
    }
}

const struct item *frontend_take_event(struct frontend *frontend, const SDL_Event *event)
{
    controls_track(&frontend->controls, event);
    if (event->type == SDL_QUIT) {
        frontend->has_quit = true;
    } else if (event->type == SDL_WINDOWEVENT) {
        take_window_event(frontend, event->window.event);
    } else if (event->type == SDL_DROPFILE) {
        free(frontend->next);
        frontend->next = memory_printf("%s", event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_DROPTEXT) {
        SDL_free(event->drop.file);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        const SDL_Point at = window_pixel_at(&frontend->window, event->button.x, event->button.y);
        return canvas_button_at(&frontend->canvas, at.x, at.y);
    }
    return NULL;
}
