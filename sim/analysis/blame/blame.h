/*
 * Where in the source a divergence or a fault comes from. It replays the run on the built-in
 * machine, so no other host may be open on the game. It never fails: it finds what it can.
 */
#ifndef SIM_ANALYSIS_BLAME_BLAME_H
#define SIM_ANALYSIS_BLAME_BLAME_H

#include "analysis/blame/calling_rules.h"
#include "analysis/blame/pixel_cause.h"
#include "analysis/compare/divergence.h"
#include "subject/sources.h"
#include "target/input.h"

#define BLAME_MAX_WRITES 4

/* Something that the 6502 did, and the game's own line that led to it. */
struct blamed {
    bool has_happened;
    uint64_t frame;
    uint16_t pc;
    struct source_place place;         /* whose file is NULL if it has no source */
    const char *callee;                /* a library function that did it for that line; or NULL */
    const struct source_place *helper; /* the start of a function just called there; or NULL */
};

struct blame {
    enum blame_outcome {
        BLAME_NOTHING,
        BLAME_NO_SOURCES,     /* `error` says why */
        BLAME_NOT_REPRODUCED, /* by the built-in machine */
        BLAME_FAULT,          /* `fault` and `error`; with one write if the frame then differs */
        BLAME_PIXEL,          /* `pixel`, and the one write that it is about */
        BLAME_NO_WRITE,       /* of the game's explains a wrong pixel */
        BLAME_WRITES
    } outcome;
    uint64_t frame;
    struct error error;
    struct blamed fault;
    bool is_fault_known;      /* it is the divergence itself */
    struct breaches breaches; /* of the calling rules, which come before all the rest */
    struct pixel_cause pixel;
    size_t write_count;
    struct blamed_write {
        struct difference difference;
        struct blamed last;
    } writes[BLAME_MAX_WRITES];

    struct program program; /* all of the above points into these two */
    struct sources sources;
};

/* `against` is the target that ran the game's PRG. Free the blame afterwards. */
void blame_find(struct blame *blame, const struct divergence *divergence,
                const struct target_type *against, const struct target_options *options,
                const struct input_plan *plan);
void blame_free(struct blame *blame);

#endif
