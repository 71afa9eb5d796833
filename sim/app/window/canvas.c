#include "app/window/canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/window/lettering.h"

enum {
    LINE_HEIGHT = LETTER_HEIGHT + 3,
    MAX_LINE = 512,
    TAB_WIDTH = 4,
    /* Letters are doubled once so much text has room, and grow again only on a very large screen.
     */
    FEWEST_COLUMNS = 62,
    FEWEST_ROWS = 20,
    AMPLE_ROWS = 38
};

void canvas_begin(struct canvas *canvas, int width, int height)
{
    const int most =
        smaller(width / (FEWEST_COLUMNS * LETTER_WIDTH), height / (FEWEST_ROWS * LINE_HEIGHT));
    canvas->whole = canvas->clip = (struct box){0, 0, width, height};
    canvas->dot = larger(1, smaller(most, larger(2, height / (AMPLE_ROWS * LINE_HEIGHT))));
    canvas->letter = LETTER_WIDTH * canvas->dot;
    canvas->line = LINE_HEIGHT * canvas->dot;
    canvas->count = 0;
}

void canvas_free(struct canvas *canvas)
{
    for (size_t at = 0; at < CANVAS_MAX_IMAGES; ++at) {
        free(canvas->images[at]);
    }
    free(canvas->items);
}

static void add(struct canvas *canvas, struct item item)
{
    canvas->items = memory_grow(canvas->items, &canvas->capacity, canvas->count + 1, sizeof item);
    canvas->items[canvas->count++] = item;
}

static struct box clipped(const struct canvas *canvas, struct box box)
{
    const struct box clip = canvas->clip;
    const int x = larger(box.x, clip.x);
    const int y = larger(box.y, clip.y);
    return (struct box){x, y, smaller(box.x + box.width, clip.x + clip.width) - x,
                        smaller(box.y + box.height, clip.y + clip.height) - y};
}

static bool is_inside_clip(const struct canvas *canvas, struct box box)
{
    const struct box part = clipped(canvas, box);
    return part.width == box.width && part.height == box.height;
}

void canvas_fill(struct canvas *canvas, struct box box, enum ink ink)
{
    box = clipped(canvas, box);
    if (box.width > 0 && box.height > 0) {
        add(canvas, (struct item){ITEM_FILL, box, .ink = ink});
    }
}

void canvas_outline(struct canvas *canvas, struct box box, enum ink ink)
{
    const int dot = canvas->dot;
    struct box ring = box_inset(box, -dot, -dot);
    canvas_fill(canvas, box_cut_top(&ring, dot), ink);
    canvas_fill(canvas, box_cut_bottom(&ring, dot), ink);
    canvas_fill(canvas, box_cut_right(&ring, dot), ink);
    canvas_fill(canvas, (struct box){ring.x, ring.y, dot, ring.height}, ink);
}

void canvas_scroll_bar(struct canvas *canvas, struct box track, int first, int shown, int all)
{
    if (shown < all) {
        struct box bar = box_cut_right(&track, 2 * canvas->dot);
        canvas_fill(canvas, bar, INK_RAISED);
        bar.height = larger(canvas->line, track.height * shown / all);
        bar.y += (int)((int64_t)(track.height - bar.height) * first / (all - shown));
        canvas_fill(canvas, bar, INK_DIM);
    }
}

static int put_text(struct canvas *canvas, int x, int y, enum ink ink, const char *text)
{
    for (const uint8_t *next = (const uint8_t *)text; *next != 0; ++next) {
        const unsigned letter = *next - (unsigned)FIRST_LETTER;
        const struct box box = {x, y + 2 * canvas->dot, canvas->letter,
                                LETTER_HEIGHT * canvas->dot};
        const bool continues_utf8 = (*next & 0xC0) == 0x80;
        if (*next > ' ' && !continues_utf8 && is_inside_clip(canvas, box)) {
            add(canvas, (struct item){ITEM_LETTER, box, ink,
                                      .which = letter < LETTER_COUNT ? letter : LETTER_COUNT - 1});
        }
        x += continues_utf8 ? 0 : canvas->letter * (*next == '\t' ? TAB_WIDTH : 1);
    }
    return x;
}

int canvas_print(struct canvas *canvas, int x, int y, enum ink ink, const char *format, ...)
{
    char text[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return put_text(canvas, x, y, ink, text);
}

int canvas_print_right(struct canvas *canvas, int end, int y, enum ink ink, const char *format, ...)
{
    char text[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const int x = end - (int)strlen(text) * canvas->letter;
    put_text(canvas, x, y, ink, text);
    return x;
}

/* Takes a line's worth off the text, up to a blank if it can, and returns its length. */
static int take_line(const char **text, int columns)
{
    const char *const line = *text;
    int length = (int)strcspn(line, "\n");
    if (length > columns) {
        for (length = columns; length > 0 && line[length] != ' '; --length) {
        }
        length = length > 0 ? length : columns;
    }
    *text += length + (line[length] == ' ' || line[length] == '\n');
    return length;
}

int canvas_wrap(struct canvas *canvas, struct box box, enum ink ink, const char *text)
{
    int height = 0;
    for (; *text != '\0'; height += canvas->line) {
        const char *const line = text;
        const int length = take_line(&text, larger(1, box.width / canvas->letter));
        if (height + canvas->line <= box.height) {
            canvas_print(canvas, box.x, box.y + height, ink, "%.*s", length, line);
        }
    }
    return height;
}

void canvas_band(struct canvas *canvas, struct box *area, enum ink paper, enum ink ink,
                 const char *text)
{
    const struct box trial = {.width = area->width - 2 * canvas->letter};
    const int height = canvas_wrap(canvas, trial, ink, text);
    if (height > 0) {
        const struct box band = box_cut_bottom(area, height + 2 * canvas->dot);
        canvas_fill(canvas, band, paper);
        canvas_wrap(canvas, box_inset(band, canvas->letter, canvas->dot), ink, text);
    }
}

struct image *canvas_image(struct canvas *canvas, size_t which)
{
    if (canvas->images[which] == NULL) {
        canvas->images[which] = memory_new(1, sizeof(struct image));
    }
    return canvas->images[which];
}

void canvas_place_image(struct canvas *canvas, size_t which, struct box box)
{
    const struct box shown = clipped(canvas, box);
    if (canvas_image(canvas, which)->width > 0 && shown.width > 0 && shown.height > 0) {
        add(canvas, (struct item){ITEM_IMAGE, box, .which = (uint32_t)which, .shown = shown});
    }
}

void canvas_add_button(struct canvas *canvas, struct box box, enum button button, uint32_t which,
                       uint32_t index)
{
    add(canvas, (struct item){ITEM_BUTTON, clipped(canvas, box), .button = button, .which = which,
                              .index = index});
}

const struct item *canvas_button_at(const struct canvas *canvas, int x, int y)
{
    for (size_t at = canvas->count; at-- > 0;) {
        const struct box box = canvas->items[at].box;
        if (canvas->items[at].kind == ITEM_BUTTON && x >= box.x && x < box.x + box.width &&
            y >= box.y && y < box.y + box.height) {
            return &canvas->items[at];
        }
    }
    return NULL;
}

struct box box_cut_top(struct box *box, int height)
{
    height = smaller(height, box->height);
    box->y += height;
    box->height -= height;
    return (struct box){box->x, box->y - height, box->width, height};
}

struct box box_cut_bottom(struct box *box, int height)
{
    height = smaller(height, box->height);
    box->height -= height;
    return (struct box){box->x, box->y + box->height, box->width, height};
}

struct box box_cut_right(struct box *box, int width)
{
    width = smaller(width, box->width);
    box->width -= width;
    return (struct box){box->x + box->width, box->y, width, box->height};
}
