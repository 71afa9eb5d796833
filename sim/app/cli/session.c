#include "app/cli/session.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/cli/stepping.h"
#include "app/report/diagnostics.h"
#include "base/file.h"
#include "base/folder.h"
#include "target/origin.h"

static bool open_disk(struct session *session, const char *which, struct error *error)
{
    return disk_open(&session->disk, which, error) &&
           (session->options.foreign == NULL || disk_add_all_files(&session->disk, error)) &&
           (session->disk.path == NULL || session->arguments->command->saves ||
            file_exists(which) || FAIL(error, STATUS_BAD_INPUT, "there is no disk %s", which));
}

bool session_read_foreign(struct session *session, const char *prg_path, struct error *error)
{
    const struct shared_options *const given = &session->arguments->shared;
    struct foreign *const foreign = &session->foreign;
    const struct game *const game = session->options.game;
    const char *const named = prg_path != NULL ? prg_path : given->prg;
    char *const beside = named != NULL ? memory_printf("%s", named) : game_file(game, ".prg");
    foreign_close(foreign);
    const bool ok =
        foreign_open(foreign, given->labels, given->map, beside, error) &&
        (prg_path == NULL || foreign_load(foreign, prg_path, given->sync, error)) &&
        (prg_path == NULL || given->disk != NULL || !path_has_extension(prg_path, ".d64") ||
         session->disk.image.size > 0 || disk_open_copy(&session->disk, prg_path, error)) &&
        (prg_path == NULL || disk_add_all_files(&session->disk, error));
    free(beside);
    if (given->step.is_given) {
        foreign->stepping = (enum stepping)given->step.value;
    }
    foreign->joystick_port = (uint8_t)number_or(
        given->port, game != NULL ? game->module->game->joystick_port : foreign->joystick_port);
    return ok;
}

/* It may be named by --prg alone, or have any name if an option for such a program is given. */
const char *session_foreign_path(const struct arguments *arguments, const char *which)
{
    const struct shared_options *const given = &arguments->shared;
    if ((arguments->command->subjects & SUBJECT_FOREIGN) == 0) {
        return NULL;
    }
    if (which == NULL) {
        return given->prg;
    }
    const bool is_file =
        file_exists(which) && !folder_exists(which) && !path_has_extension(which, MODULE_EXTENSION);
    return path_has_extension(which, ".prg") || path_has_extension(which, ".d64") ||
                   (is_file && given->sync != NULL)
               ? which
               : NULL;
}

/* A bare name means a bundled game, which would not be meant beside a module of that name. */
static bool check_unambiguous(const char *which, struct error *error)
{
    char *const found = game_find_module(which);
    char *const own = memory_printf("%s" MODULE_EXTENSION, which);
    const bool ok =
        !file_is_regular(own) || !file_exists(found) || file_is_same(own, found) ||
        FAIL(error, STATUS_BAD_INPUT,
             "'%s' could be the module in this folder or the bundled game: name ./%s or %s", which,
             which, found);
    free(own);
    free(found);
    return ok;
}

static bool open_subject(struct session *session, struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    const char *const command = arguments->command->name;
    const char *const prg = session_foreign_path(arguments, session->which);
    if (prg != NULL) {
        session->options.foreign = &session->foreign;
        return (session->which == NULL || arguments->shared.prg == NULL ||
                FAIL(error, STATUS_BAD_INPUT, "--prg does not apply to %s, which is a PRG", prg)) &&
               session_read_foreign(session, prg, error);
    }
    if (session->which == NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "%s needs GAME: see twin64 %s --help", command,
                    command);
    }
    session->options.game = &session->game;
    if ((arguments->operand_count != 0 && !check_unambiguous(session->which, error)) ||
        !game_open(&session->game, session->which, arguments->shared.data, error)) {
        return false;
    }
    print_warnings("twin64", &session->game.packing.warnings);
    return subject_check(command, arguments->command->subjects, session->game.name,
                         session->game.kind, error);
}

static enum model default_model(const struct session *session)
{
    const struct game *const game = session->options.game;
    return game == NULL || game_is_for(game, MODEL_PAL) ? MODEL_PAL : MODEL_NTSC;
}

static bool choose_models(struct session *session, bool is_one_of_all, struct error *error)
{
    const struct command *const command = session->arguments->command;
    const struct game *const game = session->options.game;
    const enum model usual = default_model(session);
    const int64_t wanted = number_or(session->arguments->shared.model,
                                     command->models == RUNS_BOTH_MODELS ? MODEL_COUNT : usual);
    if (wanted == MODEL_COUNT && command->models == RUNS_ONE_MODEL) {
        return FAIL(error, STATUS_BAD_INPUT, "%s runs one model: give --model pal or ntsc",
                    command->name);
    }
    struct model_list *const models = &session->models;
    models->items[0] = usual;
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        if ((wanted == MODEL_COUNT || wanted == model) &&
            (game == NULL || game_is_for(game, model))) {
            models->items[models->count++] = model;
        }
    }
    if (models->count == 0 && !is_one_of_all) {
        return FAIL(error, STATUS_BAD_INPUT, "--model %s does not apply to %s: it is for %s only",
                    model_timing((enum model)wanted).name, subject_name_of(&session->options),
                    model_title(usual));
    }
    models->count = models->count > 0 ? models->count : 1;
    session->options.model = models->items[0];
    return true;
}

/* With no operand, as in diff --all, an option is for whichever games it applies to. */
static bool check_options(struct session *session, struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    const bool is_one_of_all = arguments->operand_count == 0 && session->which != NULL;
    return (is_one_of_all || arguments_check_subject(arguments, subject_name_of(&session->options),
                                                     subject_kind_of(&session->options), error)) &&
           choose_models(session, is_one_of_all, error);
}

bool session_open_subject(struct session *session, const struct arguments *arguments,
                          const char *which, struct error *error)
{
    const struct shared_options *const given = &arguments->shared;
    *session = (struct session){.arguments = arguments, .which = which};
    session->plan = (struct input_plan){&session->script, 0, (uint64_t)given->frames.value};
    session->options = (struct target_options){.prg_path = given->prg,
                                               .draws = true,
                                               .disk = &session->disk,
                                               .emulator = given->vice,
                                               .stella = given->stella,
                                               .roms = given->roms,
                                               .true_drive = given->true_drive,
                                               .plan = &session->plan};
    return (open_subject(session, error) && check_options(session, error) &&
            (given->disk == NULL || open_disk(session, given->disk, error))) ||
           session_close(session, false, error);
}

static void note_other_origin(const struct session *session, const char *path)
{
    if (session->script.origin == NULL) {
        return;
    }
    char origin[ORIGIN_SIZE];
    origin_describe(&session->options, session->arguments->shared.data, origin);
    char *const change = origin_compare(session->script.origin, origin);
    if (change != NULL) {
        print_diagnostic(stderr, "twin64: %s %s", path, change);
    }
    free(change);
}

static bool read_script(struct session *session, const char *path, bool chooses_step,
                        struct error *error)
{
    const struct game *const game = session->options.game;
    char *const bundled = game != NULL ? game_file(game, ".txt") : NULL;
    path = path == NULL && bundled != NULL && file_exists(bundled) ? bundled : path;
    session->has_input = path != NULL;
    const bool ok =
        path == NULL ||
        script_read(&session->script, path,
                    subject_inputs_of(&session->options) | (game == NULL ? INPUTS_TEXT : 0), error);
    if (ok && chooses_step) {
        session_step_for_input(session);
    }
    if (ok) {
        note_other_origin(session, path);
    }
    free(bundled);
    return ok;
}

bool session_read_script(struct session *session, const char *path, struct error *error)
{
    return read_script(session, path, false, error);
}

static bool read_input(struct session *session, bool chooses_step, struct error *error)
{
    const struct shared_options *const given = &session->arguments->shared;
    if (given->seed.is_given) {
        session->plan.script = NULL;
        session->plan.seed = (uint64_t)given->seed.value;
        if (chooses_step) {
            session_step_for_input(session);
        }
        return true;
    }
    return session->has_input ||
           (read_script(session, given->script, chooses_step, error) &&
            (session->has_input || given->frames.is_given ||
             FAIL(error, STATUS_BAD_INPUT,
                  "%s has no script of its own, so there is no input: give --script, --seed or "
                  "--frames",
                  subject_name_of(&session->options))));
}

bool session_read_input(struct session *session, struct error *error)
{
    return read_input(session, false, error);
}

bool session_read_input_if_any(struct session *session, struct error *error)
{
    const struct shared_options *const given = &session->arguments->shared;
    if (given->script != NULL || given->seed.is_given) {
        return session_read_input(session, error);
    }
    session->plan.frames = session->plan.frames != 0 ? session->plan.frames : GENERATED_FRAMES;
    return true;
}

bool session_open(struct session *session, const struct arguments *arguments, const char *which,
                  struct error *error)
{
    return session_open_subject(session, arguments, which, error) &&
           ((arguments_check_against(arguments, subject_name_of(&session->options),
                                     subject_kind_of(&session->options), error) &&
             read_input(session, true, error)) ||
            session_close(session, false, error));
}

uint32_t session_budget(const struct session *session, struct number_option given)
{
    const struct game *const game = session->options.game;
    return (uint32_t)number_or(given, game != NULL ? game_timing_of(game)->budget : 0);
}

static bool is_vice(const char *target)
{
    return strcasecmp(target, vice_target.name) == 0 || strcasecmp(target, "emulator") == 0;
}

bool session_check_vice_options(const struct session *session, bool runs_vice, struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    const char *option = NULL;
    for (size_t at = 0; at < arguments->count; ++at) {
        const struct argument *const given = &arguments->given[at];
        option = given->spec->group == GROUP_VICE ? given->spec->name : option;
        runs_vice |= option_names_target(given->spec) && is_vice(given->text);
    }
    return option == NULL || runs_vice ||
           FAIL(error, STATUS_BAD_INPUT,
                "--%s is for VICE, which this command line does not run: see twin64 %s --help",
                option, arguments->command->name);
}

const struct target_type *session_find_target(const struct session *session, const char *name,
                                              const char *otherwise, struct error *error)
{
    const bool has_default = session->options.game != NULL;
    const struct target_type *const type =
        target_find(&session->options, name == NULL && has_default ? otherwise : name, error);
    if (type == &host_target && session->options.prg_path != NULL) {
        error_set(error, STATUS_BAD_INPUT, "the host runs no PRG: name a target with --on");
        return NULL;
    }
    return type != NULL && session_check_vice_options(session, type == &vice_target, error) ? type
                                                                                            : NULL;
}

bool session_close(struct session *session, bool ok, struct error *error)
{
    ok = ok && game_check_failure(&session->game, error);
    if (ok && session->disk.trouble.status != STATUS_OK) {
        *error = session->disk.trouble;
        ok = false;
    }
    disk_close(&session->disk);
    script_free(&session->script);
    foreign_close(&session->foreign);
    game_close(&session->game);
    return ok;
}

static void add_word(struct buffer *line, const char *word)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                "0123456789_-+./,:@=";
    if (*word != '\0' && word[strspn(word, plain)] == '\0') {
        buffer_print(line, " %s", word);
        return;
    }
    buffer_print(line, " '");
    for (; *word != '\0'; ++word) {
        buffer_print(line, "%s", *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    }
    buffer_print(line, "'");
}

char *session_command(const struct session *session, const char *command, unsigned groups,
                      const char *const *more)
{
    struct buffer line = {0};
    buffer_print(&line, "twin64 %s", command);
    /* A name that begins with a dash would be taken for an option. */
    char *const game = memory_printf("%s%s", *session->which == '-' ? "./" : "", session->which);
    add_word(&line, game);
    free(game);
    for (const char *const *word = more; *word != NULL; ++word) {
        groups |= is_vice(*word) || strcmp(*word, "--open") == 0 ? GROUP_VICE : 0U;
    }
    for (size_t at = 0; at < session->arguments->count; ++at) {
        const struct argument *const given = &session->arguments->given[at];
        if ((given->spec->group & groups) != 0 && strcmp(given->spec->name, "model") != 0) {
            buffer_print(&line, " --%s", given->spec->name);
            if (given->text != NULL) {
                add_word(&line, given->text);
            }
        }
    }
    if ((groups & GROUP_MACHINE) != 0 && session->options.model != default_model(session)) {
        buffer_print(&line, " --model %s", model_timing(session->options.model).name);
    }
    for (; *more != NULL; ++more) {
        add_word(&line, *more);
    }
    return (char *)line.bytes;
}
