#include "app/window/request.h"

#include <stdlib.h>
#include <string.h>

#include "app/cli/stepping.h"
#include "base/file.h"

/* Those that say where a game runs. */
#define GROUP_TARGET (GROUP_MACHINE | GROUP_EMULATOR | GROUP_VICE | GROUP_MAP)

static void *own(struct request *request, void *allocated)
{
    buffer_append(&request->owned, (const void *)&allocated, sizeof allocated);
    return allocated;
}

static const char **own_list(struct request *request, const char *const *list, size_t size)
{
    return own(request, memcpy(memory_new(1, size), (const void *)list, size));
}

/* The given options that are in this set of groups. */
static const char **words_for(struct request *owner, const struct arguments *arguments,
                              unsigned groups)
{
    const char **const words = own(owner, memory_new(arguments->count + 2, sizeof *words));
    size_t count = 0;
    for (size_t at = 0; at < arguments->count; ++at) {
        const struct argument *const given = &arguments->given[at];
        if ((given->spec->group & groups) != 0) {
            words[count++] =
                own(owner, memory_printf("--%s%s%s", given->spec->name, given->text ? "=" : "",
                                         given->text ? given->text : ""));
        }
    }
    if (owner->step != NULL) {
        words[count] = own(owner, memory_printf("--step=%s", owner->step));
    }
    return words;
}

/* Each data file has a name of its own, so that one world's save never replaces another's. */
static const char *name_world(struct request *request, const char *program)
{
    const char *const data = request->arguments.shared.data;
    const char *const game = own(request, path_with_extension(path_name(program), ""));
    return data == NULL
               ? game
               : own(request, memory_printf("%s-%s", game,
                                            (const char *)own(request, path_with_extension(
                                                                           path_name(data), ""))));
}

static void make_options(struct request *request, const char *folder)
{
    const struct arguments *const arguments = &request->arguments;
    const struct options *const given = arguments->own;
    const struct shared_options *const shared = &arguments->shared;
    const char *const which = arguments->operands[0];
    const bool is_game = session_foreign_path(arguments, which) == NULL;
    const char *const program = is_game ? own(request, game_find_module(which)) : which;
    const char *const world = name_world(request, program);
    const char *const saves =
        shared->disk != NULL
            ? shared->disk
            : own(request, memory_printf("%s%s", folder ? folder : "", folder ? world : ""));
    const char *const data =
        shared->data != NULL ? shared->data : own(request, path_with_extension(program, ".dat"));
    const char *const prg =
        shared->prg != NULL ? shared->prg : own(request, path_with_extension(program, ".prg"));
    const bool runs_prg = given->on != NULL || given->against != NULL;
    const char *const runner[] = {own(request, path_beside_program(PLAY_PROGRAM)), RUNNER_FLAG,
                                  saves, NULL};
    const char *const watched[] = {program, is_game ? data : NULL, runs_prg ? prg : NULL, NULL};
    request->step = stepping_of_command(arguments);
    request->options = (struct play_options){
        .runner = own_list(request, runner, sizeof runner),
        .game = which,
        .start_words =
            words_for(request, arguments, GROUP_TARGET | GROUP_DATA | GROUP_INPUT | GROUP_LENGTH),
        .reload_words = words_for(request, arguments, GROUP_TARGET | GROUP_DATA),
        .copy_words = words_for(request, arguments, GROUP_TARGET),
        .watched = own_list(request, watched, sizeof watched),
        .slot_name = world,
        .pause_at = (uint64_t)number_or(given->pause_at, (int64_t)NO_FRAME),
        .quit_at = (uint64_t)number_or(given->quit_at, (int64_t)NO_FRAME),
        .log = stderr};
}

struct request *request_new(const struct arguments *arguments, const char *folder)
{
    struct request *const request = memory_new(1, sizeof *request);
    request->arguments = *arguments;
    if (arguments->operand_count > 0) {
        make_options(request, folder);
    }
    return request;
}

void request_free(struct request *request)
{
    if (request == NULL) {
        return;
    }
    void *const *const owned = (void *const *)(void *)request->owned.bytes;
    for (size_t at = 0; at < request->owned.size / sizeof *owned; ++at) {
        free(owned[at]);
    }
    free(request->owned.bytes);
    free(request);
}

struct request *request_follow(const struct request *last, const char *path, const char *folder,
                               struct error *error)
{
    const char *const game = last->options.game;
    const bool is_script = path_has_extension(path, ".txt") || path_has_extension(path, ".csv");
    const bool is_data = path_has_extension(path, ".json");
    if ((is_script || is_data) && game == NULL) {
        error_set(error, STATUS_BAD_INPUT, "%s is for a game: start that first", path);
        return NULL;
    }
    /* The first game takes all of a command line that named none. */
    unsigned groups = game == NULL ? ~0U : 0;
    groups |= is_script || is_data ? GROUP_TARGET : 0;
    groups |= is_script ? GROUP_DATA : 0;
    struct request *const request = memory_new(1, sizeof *request);
    const char **const given = words_for(request, &last->arguments, groups);
    const char **const words = own(request, memory_new(last->arguments.count + 5, sizeof *words));
    size_t count = 1;
    for (*words = play_command.name; given[count - 1] != NULL; ++count) {
        words[count] = given[count - 1];
    }
    if (is_script || is_data) {
        words[count++] =
            own(request, memory_printf("--%s=%s", is_script ? "script" : "data", path));
    }
    words[count++] = "--";
    words[count] = own(request, memory_printf("%s", is_script || is_data ? game : path));
    const bool ok = arguments_parse(&request->arguments, &play_command, (char **)words + 1, error);
    own(request, request->arguments.own);
    if (!ok) {
        request_free(request);
        return NULL;
    }
    make_options(request, folder);
    return request;
}
