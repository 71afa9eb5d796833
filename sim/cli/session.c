#include "cli/session.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

const struct option_spec input_options[] = {
    {"script", OPTION_READ, "F",
     .help = "the input: a script or a trace (default: the game's own)"},
    {"seed", OPTION_NUMBER, "N", "generated input, in place of a script", .max = INT64_MAX},
    {"frames", OPTION_NUMBER, "N", "cut the input short, or pad it with none", .min = 1,
     .max = MAX_FRAMES},
    {0}};

const struct option_spec game_options[] = {
    {"data", OPTION_READ, "F.json", .help = "the game's data, in place of its default"},
    {"model", OPTION_CHOICE, "pal|ntsc", .help = "the machine (default: pal)"},
    {"disk", OPTION_READ, "DIR|F.d64", .help = "what is in drive 8; or no-disk, or no-drive",
     .is_c64_only = true},
    {0}};

const struct option_spec emulator_options[] = {
    {"prg", OPTION_READ, "F", .help = "another 6502 build of the game, with its labels beside it"},
    {"vice", OPTION_TEXT, "PROGRAM", .help = "the VICE to run (default: $TWIN64_VICE, or x64sc)",
     .is_c64_only = true},
    {"roms", OPTION_TEXT, "DIR",
     .help = "a folder of C64 ROMs (default: $TWIN64_ROMS, or a search)", .is_c64_only = true},
    {"true-drive", OPTION_FLAG, .help = "have VICE emulate a whole 1541, from your own ROM",
     .is_c64_only = true},
    {"stella", OPTION_TEXT, "PROGRAM",
     .help = "the Stella to run, for a 2600 game (default: $TWIN64_STELLA, or stella)"},
    {0}};

const struct option_spec json_option[] = {
    {"json", OPTION_FLAG, .help = "print JSON in place of text"}, {0}};

/* With --all, the C64's options are for the C64's games, and the others pass them over. */
static bool suit_vcs(struct session *session, struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    if (!arguments->command->takes_any_machine) {
        return game_refuse(&session->game, arguments->command->name,
                           "try play, run, diff or expect", error);
    }
    session->options.model = MODEL_NTSC;
    session->options.emulator = arguments_text(arguments, "stella");
    if (arguments_has(arguments, "all")) {
        return true;
    }
    for (size_t at = 0; at < arguments->count; ++at) {
        if (arguments->given[at].spec->is_c64_only) {
            char option[64];
            snprintf(option, sizeof option, "--%s", arguments->given[at].spec->name);
            return game_refuse(&session->game, option, NULL, error);
        }
    }
    return arguments_number(arguments, "model", MODEL_NTSC) == MODEL_NTSC ||
           game_refuse(&session->game, "--model pal", "its kernel is NTSC", error);
}

static bool open_disk(struct session *session, const char *which, struct error *error)
{
    return disk_open(&session->disk, which, error) &&
           (session->disk.path == NULL || session->arguments->command->saves ||
            file_exists(which) || FAIL(error, STATUS_BAD_INPUT, "there is no disk %s", which));
}

bool session_open_game(struct session *session, const struct arguments *arguments,
                       const char *which, struct error *error)
{
    *session = (struct session){.arguments = arguments, .which = which};
    session->plan = (struct input_plan){&session->script, 0,
                                        (uint64_t)arguments_number(arguments, "frames", 0)};
    session->options = (struct target_options){
        .game = &session->game,
        .model = (enum model)arguments_number(arguments, "model", MODEL_PAL),
        .draws = true,
        .plan = &session->plan,
        .disk = &session->disk,
        .prg_path = arguments_text(arguments, "prg"),
        .emulator = arguments_text(arguments, "vice"),
        .roms = arguments_text(arguments, "roms"),
        .true_drive = arguments_has(arguments, "true-drive")};
    const char *const disk = arguments_text(arguments, "disk");
    if (!game_open(&session->game, which, arguments_text(arguments, "data"), error)) {
        return false;
    }
    const bool ok = game_is_c64(&session->game) ? disk == NULL || open_disk(session, disk, error)
                                                : suit_vcs(session, error);
    return ok || session_close(session, false, error);
}

bool session_read_input(struct session *session, struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    if (session->has_input) {
        return true;
    }
    session->has_input = true;
    const bool has_keyboard = session->game.module->game->prompt != NULL;
    if (arguments_has(arguments, "seed")) {
        session->plan.script = NULL;
        session->plan.seed = (uint64_t)arguments_number(arguments, "seed", 0);
        return arguments_exclude(arguments, "script", "seed", error);
    }
    if (arguments_has(arguments, "script")) {
        return script_read(&session->script, arguments_text(arguments, "script"), has_keyboard,
                           error);
    }
    char *const bundled = game_file(&session->game, ".txt");
    const bool ok = file_exists(bundled)
                        ? script_read(&session->script, bundled, has_keyboard, error)
                        : session->plan.frames != 0 ||
                              FAIL(error, STATUS_BAD_INPUT,
                                   "%s has no script of its own: give --script, --seed or --frames",
                                   session->game.name);
    free(bundled);
    return ok;
}

bool session_open(struct session *session, const struct arguments *arguments, const char *which,
                  struct error *error)
{
    return session_open_game(session, arguments, which, error) &&
           (session_read_input(session, error) || session_close(session, false, error));
}

bool session_close(struct session *session, bool ok, struct error *error)
{
    if (ok && session->disk.trouble.status != STATUS_OK) {
        *error = session->disk.trouble;
        ok = false;
    }
    disk_close(&session->disk);
    script_free(&session->script);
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

static bool is_shared(const struct option_spec *spec)
{
    const struct option_spec *const lists[] = {input_options, game_options, emulator_options};
    for (size_t list = 0; list < COUNT_OF(lists); ++list) {
        for (const struct option_spec *shared = lists[list]; shared->name != NULL; ++shared) {
            if (shared == spec) {
                return true;
            }
        }
    }
    return false;
}

char *session_command(const struct session *session, const char *command, const char *without,
                      const char *const *more)
{
    struct buffer line = {0};
    buffer_print(&line, "twin64 %s", command);
    add_word(&line, session->which);
    char *const left_out = memory_printf(" %s ", without);
    for (size_t at = 0; at < session->arguments->count; ++at) {
        const struct argument *const given = &session->arguments->given[at];
        char *const name = memory_printf(" %s ", given->spec->name);
        if (is_shared(given->spec) && strstr(left_out, name) == NULL) {
            buffer_print(&line, " --%s", given->spec->name);
            if (given->text != NULL) {
                add_word(&line, given->text);
            }
        }
        free(name);
    }
    free(left_out);
    for (; *more != NULL; ++more) {
        add_word(&line, *more);
    }
    return (char *)line.bytes;
}
