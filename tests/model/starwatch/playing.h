/* What starwatch's suites share. Commands are written in one string, with ';' between them. */
#ifndef TESTS_MODEL_STARWATCH_PLAYING_H
#define TESTS_MODEL_STARWATCH_PLAYING_H

#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "support/support.h"

#define LIGHTHOUSE_PATH SOURCE_FOLDER "/tests/model/starwatch/lighthouse.json"
#define LIGHTHOUSE "--data $SOURCE/tests/model/starwatch/lighthouse.json"

/* The walk in two halves, which meet in the hall with 20 points after 13 turns. */
#define TO_THE_HALL "N;E;OPEN CHEST;GET LAMP;GET NET;W;W;GET KEY;DROP NET;E;N;UNLOCK DOOR;N"
#define TO_THE_END                                                                               \
    "E;OPEN DRAWER;GET MATCHES;LIGHT LAMP;W;D;OPEN CRATE;GET LENS;U;U;N;OPEN DESK;GET WINDER;S;" \
    "D;WIND CLOCK;U;U;PUT LENS;LOOK TELESCOPE"

/* Writes the script "s", which passes the title and types the commands. */
static inline void write_commands(const char *commands)
{
    FILE *const file = fopen("s", "w");
    fputs("type\ntype ", file);
    for (; *commands != '\0'; ++commands) {
        fputs(*commands == ';' ? "\ntype " : (const char[]){*commands, '\0'}, file);
    }
    fputc('\n', file);
    ck_assert(fclose(file) == 0);
}

/* The transcript, and then the last screen. */
static inline const char *play(const char *options, const char *commands)
{
    write_commands(commands);
    return shell_expect(0, "twin64 run starwatch --script s --transcript --screen %s", options).out;
}

static inline void assert_plays(const char *options, const char *commands, const char *part)
{
    const char *const out = play(options, commands);
    ck_assert_msg(strstr(out, part) != NULL, "'%s' gives no '%s', but:\n%s", commands, part,
                  out + (strlen(out) > 2000 ? strlen(out) - 2000 : 0));
}

static inline struct buffer read_whole(const char *path)
{
    struct buffer contents;
    struct error error;
    ck_assert_msg(file_read(path, 1 << 20, &contents, &error), "%s", error.message);
    return contents;
}

/* Writes "w.json": the small world, with the first `old` replaced. */
static inline void write_changed_world(const char *old, const char *changed)
{
    const struct buffer world = read_whole(LIGHTHOUSE_PATH);
    char *const text = memory_printf("%.*s", (int)world.size, (const char *)world.bytes);
    const char *const at = strstr(text, old);
    ck_assert_msg(at != NULL, "the small world has no '%s'", old);
    char *const result =
        memory_printf("%.*s%s%s", (int)(at - text), text, changed, at + strlen(old));
    write_text("w.json", result);
    free(result);
    free(text);
    free(world.bytes);
}

#endif
