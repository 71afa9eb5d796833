/*
 * twin64-play: the window, which `twin64 play` passes its arguments to. It is a program of its own
 * because loading SDL would slow the start of every other command.
 *
 * The window starts it again, as `twin64-play --runner SAVES WORDS`, to run the game.
 */
#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include "app/report/diagnostics.h"
#include "app/window/play.h"
#include "app/window/runner.h"
#include "target/origin.h"

/* A report's --pause-at names no script when the game's own was played. */
static bool has_input(const struct arguments *arguments)
{
    const struct shared_options *const given = &arguments->shared;
    return given->script != NULL || given->seed.is_given || given->frames.is_given ||
           ((const struct options *)arguments->own)->pause_at.value > 0;
}

static const struct target_type *find_target(const struct session *session, struct error *error)
{
    const struct options *const own = session->arguments->own;
    const char *const name = own->against != NULL ? own->against : own->on;
    const struct target_type *const type =
        session_find_target(session, name, host_target.name, error);
    if (type == &host_target && own->against != NULL) {
        error_set(error, STATUS_BAD_INPUT, "the host is one side already: try --against 6502");
    } else if (type == &stella_target) {
        error_set(error, STATUS_BAD_INPUT, "%s takes its input in batches, so it cannot be played",
                  type->name);
    } else {
        return type;
    }
    return NULL;
}

static void run_runner(const struct arguments *arguments, const char *saves)
{
    const struct options *const own = arguments->own;
    struct session session;
    struct error error;
    char origin[ORIGIN_SIZE];
    runner_begin();
    if (!(has_input(arguments) ? session_open : session_open_subject)(
            &session, arguments, arguments->operands[0], &error)) {
        runner_fail(&error);
    }
    const struct target_type *const type = find_target(&session, &error);
    if (type == NULL) {
        runner_fail(&error);
    }
    origin_describe(&session.options, arguments->shared.data, origin);
    runner_serve(&(struct runner_job){&session.options, &session.plan, type, own->against != NULL,
                                      saves, origin});
    session_close(&session, true, &error);
}

static bool run_window(const struct arguments *arguments, struct error *error)
{
    const struct options *const own = arguments->own;
    if (arguments->shared.data != NULL && strcmp(arguments->shared.data, "-") == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "play watches its data for changes: name a file");
    }
    char *const folder = SDL_GetPrefPath(NULL, "twin64");
    const bool fills = own->scale.value == OPTION_WORD;
    const struct window_options options = {.folder = folder,
                                           .record = own->record,
                                           .is_full_screen = own->full_screen,
                                           .fills = fills,
                                           .scale = fills ? 0 : (int)own->scale.value,
                                           .log = stderr};
    const bool ok = play_in_window(request_new(arguments, folder), &options, error);
    SDL_free(folder);
    return ok;
}

int main(int count, char **words)
{
    const bool is_runner = count > 2 && strcmp(words[1], RUNNER_FLAG) == 0;
    const char *const saves = is_runner ? words[2] : NULL;
    struct arguments arguments;
    struct error error;
    bool ok = arguments_parse(&arguments, &play_command, words + (is_runner ? 3 : 1), &error);
    if (ok && arguments.wants_help) {
        help_print_command(&play_command, stdout);
    } else if (ok && is_runner) {
        run_runner(&arguments, saves);
    } else {
        ok = ok && run_window(&arguments, &error);
    }
    free(arguments.own);
    return exit_status_of("twin64", ok, &error);
}
