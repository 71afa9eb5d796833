#include <stdlib.h>

#include "app/cli/play.h"
#include "app/window/options.h"
#include "base/file.h"
#include "base/process.h"

static const struct option_spec options[] = {
    {"against", OPTION_TEXT, "TARGET",
     "show 6502 or vice beside the host, and pause if they diverge", OWN(against), .excludes = "on",
     .group = GROUP_EMULATOR, .subjects = SUBJECT_GAMES},
    {"on", OPTION_TEXT, "TARGET", "the one machine to show (default: host, or 6502 for a PRG)",
     OWN(on), .group = GROUP_EMULATOR},
    {"record", OPTION_WRITE, "F", "save the input as a script", OWN(record)},
    {"pause-at", OPTION_NUMBER, "N", "start paused, after frame N of the input", OWN(pause_at),
     .max = PLAY_MAX_FRAMES, .group = GROUP_LENGTH},
    {"quit-at", OPTION_NUMBER, "N", "close the window after frame N", OWN(quit_at),
     .max = MAX_FRAMES},
    {"fullscreen", OPTION_FLAG, NULL, "start in full screen", OWN(full_screen)},
    {"scale", OPTION_NUMBER, "N|fill", "the picture's size; fill is as large as the window allows",
     OWN(scale), .min = 1, .max = 16, .word = "fill"},
    {0}};

/* tools/play.c reads the same words by the same description. */
static bool play(const struct arguments *arguments, struct error *error)
{
    char *const program = path_beside_program(PLAY_PROGRAM);
    const char *words[1 + MAX_ARGUMENTS + 1] = {program};
    for (size_t at = 0; arguments->words[at] != NULL; ++at) {
        words[1 + at] = arguments->words[at];
    }
    if (file_exists(program)) {
        process_become(words, error);
    } else {
        error_set(error, STATUS_NO_TOOL,
                  "the window, %s, is missing: install SDL2, and build twin64 again", program);
    }
    free(program);
    return false;
}

const struct command play_command = {
    .name = "play",
    .operands = "[GAME|X.prg]",
    .max_operands = 1,
    .summary = "Play in a window, on one machine or on two side by side; F1 lists the keys",
    .examples = "twin64 play\n"
                "twin64 play rooms --against 6502 --record mine.txt\n"
                "twin64 play mine.prg\n"
                "twin64 play rooms --script mine.txt --pause-at 325",
    .options = {options, input_options, game_options, emulator_options, foreign_options},
    .own_size = sizeof(struct options),
    .saves = true,
    .subjects = SUBJECT_PROGRAMS,
    .run = play};
