#include "app/window/inspector.h"

#include <string.h>

#include "app/window/listing.h"

static const struct {
    const char *name;
    void (*list)(struct listing *listing);
} pages[PAGE_COUNT] = {{"State", list_state},
                       {"Sprites", list_sprites},
                       {"VIC-II", list_vic},
                       {"SID", list_sid},
                       {"Chars", list_characters}};

void inspector_toggle_pin(struct inspector *inspector, const struct field *field, uint32_t index)
{
    struct pin *const pins = inspector->pins;
    size_t at = 0;
    while (at < inspector->pin_count &&
           (pins[at].index != index || strcmp(pins[at].name, field->name) != 0)) {
        ++at;
    }
    const bool is_new = at == inspector->pin_count;
    if (!is_new || at == MAX_PINS) {
        at = is_new ? 0 : at; /* the oldest makes room */
        memmove(pins + at, pins + at + 1, (--inspector->pin_count - at) * sizeof *pins);
    }
    if (is_new) {
        memcpy(pins[inspector->pin_count].name, field->name, FIELD_NAME_SIZE);
        pins[inspector->pin_count++].index = index;
    }
}

static void draw_tabs(const struct inspector *inspector, struct canvas *canvas, struct box strip)
{
    const int margin = canvas->letter * 3 / 4;
    struct box tab = {strip.x + canvas->letter - margin, strip.y, 0, strip.height};
    canvas_fill(canvas, strip, INK_RAISED);
    for (enum page page = 0; page < PAGE_COUNT; ++page, tab.x += tab.width) {
        tab.width = (int)strlen(pages[page].name) * canvas->letter + 2 * margin;
        canvas_fill(canvas, tab, page == inspector->page ? INK_PANEL : INK_RAISED);
        canvas_print(canvas, tab.x + margin, tab.y + (tab.height - canvas->line) / 2,
                     page == inspector->page ? INK_BRIGHT : INK_DIM, "%s", pages[page].name);
        canvas_add_button(canvas, tab, BUTTON_PAGE, page, 0);
    }
}

/* Returns how many rows it has. */
static int list_page(struct listing listing, enum page page)
{
    const int top = listing.y;
    if (page == PAGE_STATE || rendered_side(listing.subject->rendered, 0)->has_chips) {
        pages[page].list(&listing);
    } else {
        canvas_print(listing.canvas, listing.left, listing_add_row(&listing), INK_DIM,
                     "This machine shows none.");
    }
    return (listing.y - top + listing.canvas->line - 1) / listing.canvas->line;
}

static struct listing listing_in(const struct inspector *inspector, const struct inspected *subject,
                                 struct canvas *canvas, struct box area)
{
    const int left = area.x + canvas->letter;
    return (struct listing){
        inspector, subject, canvas, left, left + LISTING_COLUMNS * canvas->letter, area.y};
}

void inspector_draw(struct inspector *inspector, const struct inspected *subject,
                    struct canvas *canvas, struct box area)
{
    canvas_fill(canvas, area, INK_PANEL);
    draw_tabs(inspector, canvas, box_cut_top(&area, canvas->line * 3 / 2));
    area = box_inset(area, 0, canvas->line / 3);
    struct listing listing = listing_in(inspector, subject, canvas, area);
    list_pins(&listing);
    if (listing.y > area.y) {
        canvas_fill(canvas,
                    (struct box){area.x, listing.y + 2 * canvas->dot, area.width, canvas->dot},
                    INK_RAISED);
        box_cut_top(&area, listing.y - area.y + canvas->line / 2);
    }
    const int shown = inspector->shown_rows = larger(1, area.height / canvas->line);
    const size_t item_count = canvas->count;
    int rows = 0;
    canvas->clip = (struct box){area.x, area.y, area.width, shown * canvas->line};
    /* How far it may scroll is known only once it has been listed. */
    for (int tried = -1; tried != inspector->scroll;) {
        tried = inspector->scroll = larger(0, inspector->scroll);
        canvas->count = item_count;
        listing.y = area.y - tried * canvas->line;
        rows = list_page(listing, inspector->page);
        inspector->scroll = larger(0, smaller(tried, rows - shown));
    }
    canvas->clip = canvas->whole;
    canvas_scroll_bar(canvas, box_inset(area, canvas->dot, 0), inspector->scroll, shown, rows);
}

void inspector_draw_pins(const struct inspector *inspector, const struct inspected *subject,
                         struct canvas *canvas, struct box area)
{
    const int width = (LISTING_COLUMNS + 2) * canvas->letter;
    box_cut_top(&area, 2 * canvas->line); /* where the captions are */
    area = box_cut_right(&area, width);
    struct listing listing = listing_in(inspector, subject, canvas, area);
    canvas_fill(canvas, box_cut_top(&area, (int)inspector->pin_count * canvas->line), INK_OVERLAY);
    list_pins(&listing);
}
