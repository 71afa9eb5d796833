/* The inspector: the game's fields and the C64's chips, a page at a time, beside the picture. */
#ifndef SIM_APP_WINDOW_INSPECTOR_H
#define SIM_APP_WINDOW_INSPECTOR_H

#include "app/window/canvas.h"
#include "app/window/protocol.h"

#define INSPECTOR_COLUMNS 36
#define INSPECTOR_MAX_ROWS 1000000 /* more than any game's state takes */
#define MAX_PINS 8

enum page {
    PAGE_STATE,
    PAGE_SPRITES,
    PAGE_VIC,
    PAGE_SID,
    PAGE_CHARACTERS,
    PAGE_COUNT
};

/* Start it zeroed. */
struct inspector {
    bool is_open;
    bool shows_hex;
    enum page page;
    int scroll;     /* rows passed over; drawing brings it within range */
    int shown_rows; /* at once, when it was last drawn */
    size_t pin_count;
    struct pin {
        char name[FIELD_NAME_SIZE]; /* so that it outlasts a reload */
        uint32_t index;
    } pins[MAX_PINS];
};

/* A value that has changed since `before` stands out, as does one that differs. */
struct inspected {
    const struct description *game;
    const struct rendered_frame *rendered;
    const struct rendered_frame *before;
};

void inspector_draw(struct inspector *inspector, const struct inspected *subject,
                    struct canvas *canvas, struct box area);

/* For while it is closed: in the area's top right corner. */
void inspector_draw_pins(const struct inspector *inspector, const struct inspected *subject,
                         struct canvas *canvas, struct box area);

/* Pins the value, or lets it go. */
void inspector_toggle_pin(struct inspector *inspector, const struct field *field, uint32_t index);

#endif
