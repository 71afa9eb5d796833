/* The named numbers that a subject shows on each frame: the columns of its trace. */
#ifndef SIM_SUBJECT_SCHEMA_H
#define SIM_SUBJECT_SCHEMA_H

#include "subject/layout.h"

#define NO_VALUE INT64_MIN /* of a column that a file lacks on some frame */

struct game;

struct column {
    char name[FIELD_NAME_SIZE];
    const struct field *field; /* in a game's state; or NULL */
    uint32_t index;            /* within the field; or among the derived values, or the columns */
    uint16_t address;          /* where a map has it in memory; otherwise 0 */
    bool is_input;             /* a trace's joystick, and no field */
    bool is_widened;           /* its high byte is only inferred, from where the next label lies */
};

struct schema {
    const struct game *game; /* whose state the columns are of; NULL if they are plain values */
    const struct column *columns;
    size_t count;
};

struct schema schema_of_game(const struct game *game);

/* The name may be in any case. A game's may be spelt taken[3] or bullet.x, and may be hidden. */
bool schema_find(const struct schema *schema, const char *name, struct column *column);

#endif
