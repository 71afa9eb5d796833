#include <stdlib.h>

#include "app/cli/play.h"
#include "app/window/options.h"
#include "base/file.h"
#include "base/process.h"

static const struct option_spec options[] = {
    {"record", OPTION_WRITE, "F", "when the window closes, save the input as a script",
     OWN(record)},
    {"pause-at", OPTION_NUMBER, "N", "start paused, after frame N of the input", OWN(pause_at),
     .max = PLAY_MAX_FRAMES, .group = GROUP_LENGTH},
    {"quit-at", OPTION_NUMBER, "N", "close the window after frame N", OWN(quit_at),
     .max = MAX_FRAMES},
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
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Play a game in a window, or watch a script and take over; F1 lists the keys",
    .examples = "twin64 play rooms --record mine.txt\n"
                "twin64 play rooms --script mine.txt --pause-at 325",
    .options = {options, input_options, game_options},
    .own_size = sizeof(struct options),
    .saves = true,
    .subjects = SUBJECT_GAMES,
    .run = play};
