/* Screen checks, as the c64-kb test harness writes them. docs/checks.md has the file's form. */
#ifndef SIM_ANALYSIS_CHECK_CHECK_H
#define SIM_ANALYSIS_CHECK_CHECK_H

#include "analysis/check/shot.h"
#include "base/json.h"

#define CHECKS_MAX_COUNT 2000
#define METER_LENGTH 20 /* "F00251 W15272 T08543" */
#define CHECK_ANY (-1)

enum check_type {
    CHECK_VERDICT,
    CHECK_PIXEL,
    CHECK_RECT,
    CHECK_SPRITE,
    CHECK_INK,
    CHECK_TEXT,
    CHECK_SAME,
    CHECK_METER,
    CHECK_TYPE_COUNT
};

extern const char *const check_type_names[CHECK_TYPE_COUNT];

struct check {
    char *name;
    enum check_type type;
    bool is_for[MODEL_COUNT];
    struct box boxes[MODEL_COUNT];    /* what it is about */
    struct box searches[MODEL_COUNT]; /* of a sprite */
    int64_t colour;                   /* of ink, the background */
    uint16_t colours;                 /* that ink may have, a bit each */
    int64_t min;                      /* pixels of ink, or cycles of the meter's median */
    int64_t max;                      /* pixels of ink, or cycles of its worst; or CHECK_ANY */
    int64_t frames;                   /* on the meter, or CHECK_ANY */
    char text[SCREEN_COLUMNS + 5];    /* with room to run on into the border */
    uint8_t *charset;                 /* NULL for the game's own */
};

struct checks {
    struct check *items;
    size_t count;
    struct buffer ignored; /* a list of the keys that mean nothing to twin64, as text */
    bool is_graded;        /* they are of the self-grading form, and not of a game in mid-run */
};

/* Free the checks whatever it returns. */
bool checks_read(struct checks *checks, const struct json_file *file, struct error *error);
void checks_free(struct checks *checks);

/* Says in `why` what it saw. A `same` check looks at both shots, and any other at the model's. */
enum outcome check_evaluate(const struct check *check, enum model model,
                            const struct shot shots[MODEL_COUNT], struct buffer *why);

/* Prints a check file that this run passes, on every target and both models. */
bool checks_print_for_run(const struct target_options *options, const struct input_plan *plan,
                          FILE *file, struct error *error);

#endif
