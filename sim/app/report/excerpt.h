/* A blamed line of source, with the line on each side of it. */
#ifndef SIM_APP_REPORT_EXCERPT_H
#define SIM_APP_REPORT_EXCERPT_H

#include <stdbool.h>
#include <stdint.h>

#include <cJSON.h>

struct excerpt {
    size_t count;
    struct excerpt_line {
        uint64_t number;
        bool is_blamed;
        char text[256];
    } lines[3];
};

/* `place` is one of blame_places_to_json's. Its file is looked for in `folder`, unless
 * that is NULL, and then from here. False if it is not found. */
bool excerpt_read(struct excerpt *excerpt, const cJSON *place, const char *folder);

#endif
