/* Seeded input that plays as a person does. */
#ifndef SIM_TARGET_GENERATE_H
#define SIM_TARGET_GENERATE_H

#include <twin64/module.h>

#include "base/random.h"
#include "formats/trace/script.h"
#include "target/asking.h"

#define GENERATED_LINE_SIZE 160

/* Start it zeroed, but for the seed. */
struct generator {
    struct random random;
    struct script_step holds[2]; /* what is left of each player's, if there are two */
    bool has_counted;
    uint16_t word_counts[2];
    char line[GENERATED_LINE_SIZE];
};

/* The step's line, if it has one, lasts until the next call. */
struct script_step generate_step(struct generator *generator, const struct module_game *game);

/* For a foreign program, what it is asking for. */
struct script_step generate_for_program(struct generator *generator, const struct asking *asking);

#endif
