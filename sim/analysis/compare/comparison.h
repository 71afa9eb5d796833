/* A whole run through the comparer, from opening the two sides to a typed result. */
#ifndef SIM_ANALYSIS_COMPARE_COMPARISON_H
#define SIM_ANALYSIS_COMPARE_COMPARISON_H

#include "analysis/compare/alignment.h"
#include "analysis/compare/comparer.h"

struct side {
    const char *name;
    const struct target_type *type;
    const struct target_options *options;
    struct target *file; /* open already, in place of those two; or NULL */
};

struct comparison_request {
    struct side sides[2];          /* the first is a file only if both are */
    const struct input_plan *plan; /* NULL plays the input that a trace recorded */
    uint64_t picture_interval;     /* in frames, and the last is added; 0 compares no pictures */
    struct time_limits limits;
    uint64_t last_frame;            /* that a file must reach, and is compared up to; or 0 */
    enum frame_choice frame_choice; /* of the frame that a file or a foreign program shows first */
    uint64_t frame;
    bool keeps_going; /* past a divergence, to count them all */
    bool wants_screens;
};

/* It owns all that it points to but the sides' names. */
struct comparison {
    const char *sides[2];
    char description[256]; /* of what ran on the second side */
    bool has_model;
    enum model model;
    struct scope scope;
    uint64_t frames;      /* compared */
    bool counts_commands; /* in place of frames */
    uint64_t pictures;
    struct scan_counts scans; /* of a C64 game, whose pictures are compared as they are drawn */
    uint64_t divergent_frames;
    bool has_cycles;       /* by the port's meter, on the second side */
    uint32_t worst_cycles; /* of the frames that are not loads */
    struct frame_counts counts;
    uint16_t free_cycles; /* on a 2600, the fewest that any frame left to the game; otherwise 0 */

    bool is_of_builds;              /* two of a foreign program */
    uint64_t emulated_scans;        /* that both of those ran, together */
    enum ending ending;             /* that both came to, which ended the run */
    bool has_dropped_sync;          /* for the program's reads of input, since it was out of step */
    struct program_blame *programs; /* the caller's findings about foreign programs; or NULL */
    bool is_of_machines;            /* two C64s with one foreign program */

    /* Against a file or a foreign program. */
    bool is_partial;
    bool has_played_recorded_input;
    uint64_t first_frame; /* that were compared */
    uint64_t last_frame;
    uint64_t input_end; /* a script's last frame if the run went on past it; else MAX_FRAMES */
    struct alignment *alignment; /* of dumps, or NULL */

    /* Of the first divergent frame. */
    struct divergence divergence;
    uint64_t equal_frames; /* before it */
    struct row_place {
        char *path;    /* NULL for a side that is no file */
        uint64_t line; /* 0 in a file that has none */
    } rows[2];
    bool is_dump;
    char *command;              /* that a trace's row follows, or NULL */
    struct picture *screens[2]; /* or NULL */
    cJSON *history;             /* the first side's rows up to that frame; or NULL */
};

/*
 * A divergence is a result, as is a program that hangs or breaks a rule. False means that twin64
 * could not tell, or that there was nothing to compare. Free the comparison either way.
 */
bool comparison_run(const struct comparison_request *request, struct comparison *comparison,
                    struct error *error);
void comparison_free(struct comparison *comparison);

/* The host against a target that runs the same game, on this input. */
struct comparison_request comparison_with_host(const struct target_type *against,
                                               const struct target_options *options,
                                               const struct input_plan *plan);

/* For comparison_run, once the comparer has ended: see comparison_scope.c. */
bool comparison_check_extent(const struct comparison *comparison,
                             const struct comparison_request *request,
                             const struct comparer *comparer, struct error *error);
void comparison_add_scope(struct comparison *comparison, const struct comparison_request *request,
                          const struct comparer *comparer);

#endif
