/* The inspector's pages, each of which lists rows from the top down. */
#ifndef SIM_APP_WINDOW_LISTING_H
#define SIM_APP_WINDOW_LISTING_H

#include "app/window/inspector.h"

#define LISTING_COLUMNS (INSPECTOR_COLUMNS - 3)

struct listing {
    const struct inspector *inspector;
    const struct inspected *subject;
    struct canvas *canvas; /* clipped to the page */
    int left;
    int right;
    int y; /* of the next row, which may be scrolled away */
};

/* Returns its top. */
static inline int listing_add_row(struct listing *listing)
{
    listing->y += listing->canvas->line;
    return listing->y - listing->canvas->line;
}

void list_pins(struct listing *listing);
void list_state(struct listing *listing);

/* For a subject whose first side has chips. */
void list_sprites(struct listing *listing);
void list_vic(struct listing *listing);
void list_sid(struct listing *listing);
void list_characters(struct listing *listing);

#endif
