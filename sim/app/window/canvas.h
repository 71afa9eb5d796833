/*
 * What the window is to show, as a list of items from back to front, with no SDL in it. It is made
 * afresh for each frame. Places are in the window's pixels.
 */
#ifndef SIM_APP_WINDOW_CANVAS_H
#define SIM_APP_WINDOW_CANVAS_H

#include "app/window/blend.h"

#define CANVAS_MAX_IMAGES 16

enum ink {
    INK_BLACK,
    INK_PANEL,
    INK_OVERLAY, /* a panel that the picture shows through */
    INK_RAISED,
    INK_PLAIN,
    INK_DIM,
    INK_FAINT,
    INK_BRIGHT,
    INK_ALARM, /* behind text */
    INK_BAD,
    INK_GOOD,
    INK_MARK,
    INK_CYAN,
    INK_BLUE,
    INK_ORANGE,
    INK_COUNT
};

/* What a click can fall on. */
enum button {
    BUTTON_NONE,
    BUTTON_TIMELINE,
    BUTTON_PAGE,    /* of the inspector */
    BUTTON_VALUE,   /* to pin */
    BUTTON_BINDING, /* to change */
    BUTTON_GAME     /* in the launcher */
};

struct item {
    enum item_kind {
        ITEM_FILL,
        ITEM_LETTER,
        ITEM_IMAGE,
        ITEM_BUTTON
    } kind;
    struct box box;
    enum ink ink;
    enum button button;
    uint32_t which;   /* letter, image, or one of its kind of button */
    uint32_t index;   /* of an array's element */
    struct box shown; /* of an image */
};

/* Start it zeroed. */
struct canvas {
    struct box whole;
    struct box clip; /* letters that cross it are left out, and the rest is cut */
    int dot;         /* a letter's dots are so many pixels wide and high */
    int letter;      /* the width of one */
    int line;        /* the height of one */
    struct item *items;
    size_t count;
    size_t capacity;
    struct image *images[CANVAS_MAX_IMAGES];
};

/* Takes away the items. The images stay as they were. */
void canvas_begin(struct canvas *canvas, int width, int height);
void canvas_free(struct canvas *canvas);

void canvas_fill(struct canvas *canvas, struct box box, enum ink ink);
void canvas_outline(struct canvas *canvas, struct box box, enum ink ink); /* just outside it */

/* Down the track's right side, for a list of `all` rows. Nothing if they are all shown. */
void canvas_scroll_bar(struct canvas *canvas, struct box track, int first, int shown, int all);

/* `y` is the top of the line. Returns where the text ends, or for canvas_print_right begins. */
int canvas_print(struct canvas *canvas, int x, int y, enum ink ink, const char *format, ...)
    PRINTF_LIKE(5, 6);
int canvas_print_right(struct canvas *canvas, int end, int y, enum ink ink, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* Wraps text to the box's width, as far as it has room. Returns the height that all of it needs. */
int canvas_wrap(struct canvas *canvas, struct box box, enum ink ink, const char *text);

/* Wraps text into a band across the bottom of the area, and takes that off the area. */
void canvas_band(struct canvas *canvas, struct box *area, enum ink paper, enum ink ink,
                 const char *text);

/* One of its images, for the caller to fill. */
struct image *canvas_image(struct canvas *canvas, size_t which);
void canvas_place_image(struct canvas *canvas, size_t which, struct box box);

void canvas_add_button(struct canvas *canvas, struct box box, enum button button, uint32_t which,
                       uint32_t index);

/* The front one, or NULL. */
const struct item *canvas_button_at(const struct canvas *canvas, int x, int y);

static inline int smaller(int one, int other)
{
    return one < other ? one : other;
}

static inline int larger(int one, int other)
{
    return one > other ? one : other;
}

static inline struct box box_inset(struct box box, int x, int y)
{
    return (struct box){box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y};
}

/* Each takes a strip off one side of the box, and returns it. */
struct box box_cut_top(struct box *box, int height);
struct box box_cut_bottom(struct box *box, int height);
struct box box_cut_right(struct box *box, int width);

#endif
