/* The options that several commands share. */
#include "app/cli/options.h"

#include "formats/trace/script.h"

#define MAPPED (SUBJECT_FOREIGN | SUBJECT_FILES)

const struct option_spec input_options[] = {
    {"script", OPTION_READ, "F", "the input: a script or a trace (default: the game's own)",
     SHARED(script), .excludes = "seed", .group = GROUP_INPUT, .subjects = SUBJECT_PROGRAMS},
    {"seed", OPTION_NUMBER, "N", "generated input, in place of a script", SHARED(seed),
     .max = INT64_MAX, .group = GROUP_INPUT, .subjects = SUBJECT_PROGRAMS},
    {"frames", OPTION_NUMBER, "N", "cut the input short, or pad it with none", SHARED(frames),
     .min = 1, .max = MAX_FRAMES, .group = GROUP_LENGTH},
    {0}};

const struct option_spec game_options[] = {
    {"data", OPTION_READ, "F.json", "the game's data, in place of its default", SHARED(data),
     .group = GROUP_DATA, .subjects = SUBJECT_GAMES},
    {"model", OPTION_CHOICE, "pal|ntsc|both",
     "the machine; both is for diff, verdict, fuzz and check", SHARED(model),
     .group = GROUP_MACHINE, .subjects = SUBJECT_PROGRAMS},
    {"disk", OPTION_READ, "DIR|F.d64", "what is in drive 8; or no-disk, or no-drive", SHARED(disk),
     .group = GROUP_MACHINE, .subjects = SUBJECT_C64_PROGRAMS},
    {0}};

const struct option_spec emulator_options[] = {
    /* With a dump, a PRG says where the labels are. */
    {"prg", OPTION_READ, "F", "another 6502 build of the game, with its labels beside it",
     SHARED(prg), .group = GROUP_EMULATOR, .subjects = SUBJECT_PROGRAMS,
     .against = SUBJECT_PROGRAMS | SUBJECT_DUMP},
    {"vice", OPTION_TEXT, "PROGRAM", "the VICE to run (default: $TWIN64_VICE, or x64sc)",
     SHARED(vice), .group = GROUP_VICE, .subjects = SUBJECT_C64_PROGRAMS},
    {"roms", OPTION_TEXT, "DIR", "a folder of C64 ROMs (default: $TWIN64_ROMS, or a search)",
     SHARED(roms), .group = GROUP_EMULATOR, .subjects = SUBJECT_C64_PROGRAMS},
    {"true-drive", OPTION_FLAG, NULL, "have VICE emulate a whole 1541, from your own ROM",
     SHARED(true_drive), .group = GROUP_VICE, .subjects = SUBJECT_C64_PROGRAMS},
    {"stella", OPTION_TEXT, "PROGRAM",
     "the Stella to run, for a 2600 game (default: $TWIN64_STELLA, or stella)", SHARED(stella),
     .group = GROUP_EMULATOR, .subjects = SUBJECT_PROGRAMS},
    {0}};

const struct option_spec foreign_options[] = {
    {"labels", OPTION_READ, "F", "another program's labels, as its assembler wrote them",
     SHARED(labels), .group = GROUP_MAP, .subjects = SUBJECT_PROGRAMS, .against = MAPPED},
    {"map", OPTION_READ, "F.json", "which of those labels holds which field", SHARED(map),
     .group = GROUP_MAP, .subjects = SUBJECT_PROGRAMS, .against = MAPPED},
    {"sync", OPTION_TEXT, "LABEL", "where that program passes once a frame", SHARED(sync),
     .group = GROUP_MAP, .subjects = SUBJECT_C64_PROGRAMS, .against = SUBJECT_FOREIGN},
    {"step", OPTION_CHOICE, "scan|input",
     "its frames end with each scan, or where it asks for input", SHARED(step), .excludes = "sync",
     .group = GROUP_MAP, .subjects = SUBJECT_C64_PROGRAMS, .against = SUBJECT_FOREIGN},
    {"frame", OPTION_NUMBER, "N|any", "the frame that it, or a file, shows first; any searches",
     SHARED(frame), .max = MAX_FRAMES, .word = "any", .subjects = SUBJECT_PROGRAMS,
     .against = MAPPED},
    {"port", OPTION_NUMBER, "N", "its joystick's port (default: the game's, or 2)", SHARED(port),
     .min = 1, .max = 2, .group = GROUP_MAP, .subjects = SUBJECT_C64_PROGRAMS,
     .against = SUBJECT_FOREIGN},
    {0}};

const struct option_spec json_option[] = {
    {"json", OPTION_FLAG, NULL, "print JSON in place of text", SHARED(json)}, {0}};

const struct option_spec report_file_options[] = {
    {"junit", OPTION_WRITE, "F.xml", "also write a JUnit report, for CI", SHARED(junit)},
    {"html", OPTION_WRITE, "F.html", "also write a page that shows it all", SHARED(html)},
    {0}};
