#include "pack/runs.h"

#include <twin64/runs.h>

enum {
    SHORTEST_RUN = 3
};

size_t pack_runs(const uint8_t *tiles, uint8_t count, uint8_t *codes)
{
    size_t size = 0;
    uint8_t *literal = NULL; /* the count of the literal being written */
    for (uint8_t at = 0; at < count;) {
        uint8_t run = 1;
        while (at + run < count && tiles[at + run] == tiles[at]) {
            ++run;
        }
        if (run >= SHORTEST_RUN) {
            literal = NULL;
            codes[size++] = RUNS_REPEAT | run;
        } else {
            if (literal == NULL) {
                literal = &codes[size++];
                *literal = 0;
            }
            run = 1;
            ++*literal;
        }
        codes[size++] = tiles[at];
        at = (uint8_t)(at + run);
    }
    codes[size++] = 0;
    return size;
}
