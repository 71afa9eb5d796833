#include "app/window/panel.h"

#include <inttypes.h>
#include <string.h>

enum {
    WIDTH = PANEL_COLUMNS - 2
};

struct listing {
    struct overlay *overlay;
    const struct description *game;
    const struct rendered_frame *rendered;
    const struct rendered_frame *before;
    int left;
    int scroll;
    int count; /* rows so far, shown or not */
};

/* Where the next row falls, or -1 if it is scrolled away. */
static int next_row(struct listing *listing)
{
    const int place = listing->count++ - listing->scroll;
    return place >= 0 && place < panel_page(listing->overlay) ? 1 + place : -1;
}

static int digits_in(int64_t number)
{
    return snprintf(NULL, 0, "%" PRId64, number);
}

static int64_t value_in(const struct listing *listing, const struct rendered_frame *rendered,
                        size_t field, uint32_t index)
{
    const struct description *const game = listing->game;
    return field < game->derived_count ? rendered->derived[field]
                                       : field_get(&game->fields[field], index,
                                                   rendered_state(rendered, game->derived_count));
}

/* So that it ends just before the column `end`. */
static void print_value(struct listing *listing, int end, int row, size_t field, uint32_t index)
{
    const int64_t value = value_in(listing, listing->rendered, field, index);
    const bool has_changed = value != value_in(listing, listing->before, field, index);
    overlay_print(listing->overlay, listing->left + end - digits_in(value), row,
                  has_changed ? STYLE_BRIGHT : STYLE_PLAIN, "%" PRId64, value);
}

/* On as many rows as it takes. Returns the last. */
static int print_name(struct listing *listing, const char *name)
{
    int row = -1;
    for (size_t at = 0; at < strlen(name); at += WIDTH) {
        row = next_row(listing);
        overlay_print(listing->overlay, listing->left, row, STYLE_DIM, "%.*s", WIDTH, name + at);
    }
    return row;
}

static int widest_value(const struct field *field)
{
    const int lowest = digits_in(field_min(field));
    const int highest = digits_in(field_max(field));
    return lowest > highest ? lowest : highest;
}

static void list_number(struct listing *listing, size_t at)
{
    const struct field *const field = &listing->game->fields[at];
    const int room = WIDTH - 2 - (int)(strlen(field->name) - 1) % WIDTH;
    const int row = print_name(listing, field->name);
    const bool fits = digits_in(value_in(listing, listing->rendered, at, 0)) <= room;
    print_value(listing, WIDTH, fits ? row : next_row(listing), at, 0);
}

/* Each row begins with the index of its first element. */
static void list_array(struct listing *listing, size_t at)
{
    const struct field *const field = &listing->game->fields[at];
    const int label = digits_in(field->count - 1) + 1;
    const int step = widest_value(field) + 1;
    const int fitting = (WIDTH - label) / step;
    const int across = fitting >= 4 ? 4 : fitting >= 2 ? 2 : 1;
    print_name(listing, field->name);
    for (uint32_t first = 0; first < field->count; first += (uint32_t)across) {
        const int row = next_row(listing);
        if (row < 0) {
            continue;
        }
        overlay_print(listing->overlay, listing->left, row, STYLE_DIM, "%*" PRIu32 ":", label - 1,
                      first);
        for (int place = 0; place < across && first + (uint32_t)place < field->count; ++place) {
            print_value(listing, WIDTH - (across - 1 - place) * step, row, at,
                        first + (uint32_t)place);
        }
    }
}

/* Single numbers come first, since arrays are long. Returns the number of rows. */
static int list_all(struct listing listing)
{
    const struct description *const game = listing.game;
    for (size_t n = 0; n < game->field_count; ++n) {
        const size_t at = (game->derived_count + n) % game->field_count;
        if (!game->fields[at].is_array) {
            list_number(&listing, at);
        }
    }
    for (size_t at = 0; at < game->field_count; ++at) {
        if (game->fields[at].is_array) {
            list_array(&listing, at);
        }
    }
    return listing.count;
}

void panel_draw(struct overlay *overlay, const struct description *game,
                const struct rendered_frame *rendered, const struct rendered_frame *before,
                int *scroll)
{
    const int left = overlay->columns - PANEL_COLUMNS;
    const int page = panel_page(overlay);
    struct listing listing = {overlay,  game,
                              rendered, before != NULL ? before : rendered,
                              left + 1, .scroll = PANEL_MAX_ROWS};
    const int count = list_all(listing);
    *scroll = *scroll < count - page ? *scroll : count - page;
    listing.scroll = *scroll = *scroll > 0 ? *scroll : 0;
    overlay_fill(overlay, (struct area){left, 0, PANEL_COLUMNS, overlay->rows}, STYLE_PLAIN);
    overlay_print(overlay, left + 1, 0, STYLE_BRIGHT, "frame%*" PRIu64, WIDTH - 5, rendered->frame);
    list_all(listing);
    if (count > page) {
        overlay_print(overlay, left + 1, overlay->rows - 1, STYLE_BRIGHT, "page up, down%*d%%",
                      WIDTH - 14, 100 * *scroll / (count - page));
    }
}
