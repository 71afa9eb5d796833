/* What checks are graded on: the picture at the end of a run, and how to read its text. */
#ifndef SIM_ANALYSIS_CHECK_SHOT_H
#define SIM_ANALYSIS_CHECK_SHOT_H

#include "analysis/check/area.h"
#include "target/playback.h"

#define FONT_SIZE 512           /* the 64 glyphs that text is made of */
#define EXTENDED_FONT_SIZE 1024 /* with lower case. In any other font, that half is left blank */

struct shot {
    struct picture picture;
    uint8_t charset[EXTENDED_FONT_SIZE]; /* the game's own, or else the ROM's */
    uint64_t frames;
    bool has_cycles;
    uint32_t worst_cycles; /* of a self-grading run */
    char description[256]; /* of what ran */
};

struct shot_options {
    const struct target_type *on;
    bool is_graded;          /* the self-grading form, and not the game as it is */
    const char *expect_path; /* as for grading_make */
    bool ends_at_verdict;    /* a foreign program's run, a while after it has given one */
};

/* A failure of the game's own is an error as a target's is, with a whole sentence. */
bool shot_take(struct shot *shot, const struct target_options *options,
               const struct input_plan *plan, const struct shot_options *how, struct error *error);

enum {
    CELL_UNKNOWN = 0, /* the port's, so that the host cannot know it */
    CELL_NO_TEXT = '~'
};

/* Whether the cell with this top left shows an ASCII character, in normal or reverse video. */
bool cell_shows(const struct picture *picture, const uint8_t *charset, int32_t x, int32_t y,
                char character);

/* ASCII 32-95, or one of the two above. */
uint8_t cell_read(const struct picture *picture, const uint8_t *charset, int32_t x, int32_t y);

#endif
