/*
 * twin64-play: the window, which `twin64 play` passes its arguments to. It is a program of its own
 * because loading SDL would slow the start of every other command.
 *
 * The window starts it again, as `twin64-play --runner SAVES WORDS`, to run the game.
 */
#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include "app/cli/play.h"
#include "app/window/play.h"
#include "app/window/runner.h"
#include "base/file.h"
#include "base/folder.h"

#define RUNNER_FLAG "--runner"

/* A report's --pause-at names no script when the game's own was played. */
static bool has_input(const struct arguments *arguments)
{
    const struct shared_options *const given = &arguments->shared;
    return given->script != NULL || given->seed.is_given || given->frames.is_given ||
           ((const struct options *)arguments->own)->pause_at.value > 0;
}

static void run_runner(const struct arguments *arguments, const char *saves)
{
    struct session session;
    struct error error;
    runner_begin();
    if (!(has_input(arguments) ? session_open : session_open_subject)(
            &session, arguments, arguments->operands[0], &error)) {
        runner_fail(&error);
    }
    runner_serve(&session.options, &session.plan, saves);
    session_close(&session, true, &error);
}

/* The given options that are in this set of groups. */
static char **words_for(const struct arguments *arguments, unsigned groups)
{
    char **const words = memory_new(arguments->count + 1, sizeof *words);
    size_t count = 0;
    for (size_t at = 0; at < arguments->count; ++at) {
        const struct argument *const given = &arguments->given[at];
        if ((given->spec->group & groups) != 0) {
            words[count++] = memory_printf("--%s=%s", given->spec->name, given->text);
        }
    }
    return words;
}

/* Each data file has a folder of its own, so that one world's save never replaces another's. */
static char *place_for_saves(const struct arguments *arguments, const char *module)
{
    const char *const disk = arguments->shared.disk;
    const char *const data = arguments->shared.data;
    if (disk != NULL) {
        return memory_printf("%s", disk);
    }
    char *const folder = SDL_GetPrefPath(NULL, "twin64");
    char *const game = path_with_extension(path_name(module), "");
    char *const world = path_with_extension(data != NULL ? path_name(data) : "", "");
    char *const place =
        folder == NULL ? memory_printf("%s", "")
                       : memory_printf("%s%s%s%s", folder, game, data != NULL ? "-" : "", world);
    free(world);
    free(game);
    SDL_free(folder);
    return place;
}

static bool run_window(const struct arguments *arguments, struct error *error)
{
    const struct options *const own = arguments->own;
    const char *const data = arguments->shared.data;
    if (data != NULL && strcmp(data, "-") == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "play watches its data for changes: name a file");
    }
    char *const self = path_beside_program(PLAY_PROGRAM);
    char *const module = game_find_module(arguments->operands[0]);
    char *const packed = path_with_extension(module, ".dat");
    char *const saves = place_for_saves(arguments, module);
    char **const start = words_for(arguments, GROUP_GAME | GROUP_INPUT | GROUP_LENGTH);
    char **const reload = words_for(arguments, GROUP_GAME);
    char **const copy = words_for(arguments, GROUP_MACHINE);
    const struct play_options options = {
        .runner = (const char *[]){self, RUNNER_FLAG, saves, NULL},
        .game = arguments->operands[0],
        .start_words = (const char *const *)start,
        .reload_words = (const char *const *)reload,
        .copy_words = (const char *const *)copy,
        .watched = (const char *[]){module, data != NULL ? data : packed, NULL},
        .record = own->record,
        .pause_at = (uint64_t)number_or(own->pause_at, (int64_t)NO_FRAME),
        .quit_at = (uint64_t)number_or(own->quit_at, (int64_t)NO_FRAME),
        .log = stderr};
    const bool ok = play_in_window(&options, error);
    folder_free_list(copy);
    folder_free_list(reload);
    folder_free_list(start);
    free(saves);
    free(packed);
    free(module);
    free(self);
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
    if (!ok) {
        fprintf(stderr, "twin64: %s\n", error.message);
    }
    free(arguments.own);
    return ok ? STATUS_OK : (int)error.status;
}
