/*
 * Scripts: input as people write it, one step to a line.
 *
 *     right 150      # joystick, frames
 *     up+fire 20
 *     wait 10
 *     type GET LAMP
 *
 * A trace also serves. docs/formats.md has the rest.
 */
#ifndef SIM_FORMATS_TRACE_SCRIPT_H
#define SIM_FORMATS_TRACE_SCRIPT_H

#include <stdio.h>

#include <twin64/game.h>
#include <twin64/storage.h>

#include "base/lines.h"
#include "formats/trace/sticks.h"

#define MAX_FRAMES 1000000000000 /* in a run */
#define SCRIPT_MAX_STEPS 50000000
#define SCRIPT_ORIGIN "# recorded with "

struct script_step {
    uint64_t frames;         /* 1 for a `type` step, which lasts as long as the game takes */
    struct game_input input; /* the keys and the recorded reply are for the first frame alone */
    const char *line;        /* a `type` step's keys before RETURN; otherwise NULL */
};

/* Start it zeroed. It owns what its steps point to. */
struct script {
    struct script_step *steps;
    size_t count;
    size_t capacity;
    uint64_t frames; /* exact if there is no `type` step */
    char *origin;    /* what its SCRIPT_ORIGIN line says; or NULL */
};

/* Refuses what is not among the game's `inputs`, a set of enum inputs. */
bool script_read(struct script *script, const char *path, uint8_t inputs, struct error *error);
bool script_parse(struct script *script, struct lines *lines, uint8_t inputs, struct error *error);
void script_free(struct script *script);

/* Both copy what they are given, and lengthen the last step where that comes to the same. */
void script_append_step(struct script *script, const struct script_step *step);
void script_append(struct script *script, const struct game_input *input, uint64_t frames);

void script_truncate(struct script *script, uint64_t frames);

void script_print(const struct script *script, FILE *file);
char *script_text(const struct script *script); /* the caller frees it */
bool script_write(const struct script *script, const char *path, struct error *error);

#endif
