/* The inspector's page of every field, hidden ones too, and every derived value. */
#include <inttypes.h>
#include <string.h>

#include "app/window/listing.h"

#define VALUE_SIZE 24

/* Hex shows the bytes of a field as they lie in memory, so it has no sign. Returns the length. */
static int spell(const struct listing *listing, const struct field *field, int64_t value,
                 char text[VALUE_SIZE])
{
    const int digits = field->kind == FIELD_SPLIT ? 4 : 2 * field->width;
    if (value == NO_VALUE) {
        return snprintf(text, VALUE_SIZE, "-");
    }
    if (!listing->inspector->shows_hex || field->kind == FIELD_DIGITS) {
        return snprintf(text, VALUE_SIZE, "%" PRId64, value);
    }
    if (digits == 0) {
        return snprintf(text, VALUE_SIZE, "%s$%02" PRIX64, value < 0 ? "-" : "",
                        (uint64_t)(value < 0 ? -value : value));
    }
    return snprintf(text, VALUE_SIZE, "$%0*" PRIX64, digits,
                    (uint64_t)value & UINT64_MAX >> (64 - 4 * digits));
}

struct value {
    char texts[MAX_SIDES][VALUE_SIZE];
    bool differs;
    enum ink ink;
};

static struct value read_value(const struct listing *listing, size_t field, uint32_t index)
{
    const struct inspected *const subject = listing->subject;
    const struct description *const game = subject->game;
    const int64_t ours = rendered_value(rendered_side(subject->rendered, 0), game, field, index);
    const int64_t theirs =
        rendered_value(rendered_side(subject->rendered, game->side_count - 1), game, field, index);
    const bool is_new =
        ours != rendered_value(rendered_side(subject->before, 0), game, field, index);
    struct value value = {.differs = ours != theirs, .ink = is_new ? INK_BRIGHT : INK_PLAIN};
    spell(listing, &game->fields[field], ours, value.texts[0]);
    spell(listing, &game->fields[field], theirs, value.texts[1]);
    return value;
}

/* On as many rows as it takes. Returns the top of the last. */
static int print_name(struct listing *listing, const char *name, enum ink ink)
{
    int y = 0;
    for (size_t at = 0; at < strlen(name); at += LISTING_COLUMNS) {
        y = listing_add_row(listing);
        canvas_print(listing->canvas, listing->left, y, ink, "%.*s", LISTING_COLUMNS, name + at);
    }
    return y;
}

/* Where the sides differ it has both values. */
static void list_number(struct listing *listing, const char *name, size_t field, uint32_t index)
{
    struct canvas *const canvas = listing->canvas;
    const struct value value = read_value(listing, field, index);
    const size_t length = strlen(value.texts[0]) + (value.differs ? strlen(value.texts[1]) + 2 : 0);
    const int top = listing->y;
    int y = print_name(listing, name, value.differs ? INK_BAD : INK_DIM);
    int end = listing->right;
    if ((strlen(name) - 1) % LISTING_COLUMNS + 2 + length > LISTING_COLUMNS) {
        y = listing_add_row(listing);
    }
    if (value.differs) {
        end = canvas_print_right(canvas, end, y, INK_BAD, "  %s", value.texts[1]);
    }
    canvas_print_right(canvas, end, y, value.ink, "%s", value.texts[0]);
    canvas_add_button(
        canvas, (struct box){listing->left, top, listing->right - listing->left, listing->y - top},
        BUTTON_VALUE, (uint32_t)field, index);
}

/* "12:", or "2,4:" by row and column. Returns the length. */
static int spell_index(const struct field *field, uint32_t index, char text[VALUE_SIZE])
{
    return field->columns != 0 ? snprintf(text, VALUE_SIZE, "%" PRIu32 ",%" PRIu32 ":",
                                          index / field->columns, index % field->columns)
                               : snprintf(text, VALUE_SIZE, "%" PRIu32 ":", index);
}

/* Each line begins with the index of its first element, or with the name if one line is enough. */
static void list_array(struct listing *listing, size_t at)
{
    struct canvas *const canvas = listing->canvas;
    const struct field *const field = &listing->subject->game->fields[at];
    const uint32_t columns = field->columns != 0 ? field->columns : field->count;
    char text[VALUE_SIZE];
    const int label = spell_index(field, field->count - 1, text);
    const int step = 1 + larger(spell(listing, field, field_min(field), text),
                                spell(listing, field, field_max(field), text));
    const int fitting = (LISTING_COLUMNS - label) / step;
    const int across = fitting >= 4 ? 4 : larger(1, smaller(fitting, 2));
    const int width = larger(step, (LISTING_COLUMNS - larger(6, label)) / across);
    const bool is_one_line =
        field->columns == 0 && field->count <= (uint32_t)across &&
        (int)strlen(field->name) + (across - 1) * width + step <= LISTING_COLUMNS;
    const int name_y = print_name(listing, field->name, INK_DIM);
    for (uint32_t first = 0, end = 0; first < field->count; first = end) {
        const int y = is_one_line ? name_y : listing_add_row(listing);
        end = first + (uint32_t)smaller(across, (int)(columns - first % columns));
        if (y < canvas->clip.y || y >= canvas->clip.y + canvas->clip.height) {
            continue;
        }
        spell_index(field, first, text);
        canvas_print(canvas, listing->left, y, INK_FAINT, "%*s", label, is_one_line ? "" : text);
        for (uint32_t index = first; index < end; ++index) {
            const struct value value = read_value(listing, at, index);
            const struct box box = {listing->right -
                                        (across - (int)(index - first)) * width * canvas->letter,
                                    y, width * canvas->letter, canvas->line};
            canvas_print_right(canvas, box.x + box.width, y, value.differs ? INK_BAD : value.ink,
                               "%s", value.texts[0]);
            canvas_add_button(canvas, box, BUTTON_VALUE, (uint32_t)at, index);
        }
    }
}

/* Single numbers come first, since arrays are long. */
void list_state(struct listing *listing)
{
    const struct description *const game = listing->subject->game;
    if (game->field_count == 0) {
        print_name(listing, "No variables are known.", INK_DIM);
    }
    for (size_t n = 0; n < game->field_count; ++n) {
        const size_t at = (game->derived_count + n) % game->field_count;
        if (!game->fields[at].is_array) {
            list_number(listing, game->fields[at].name, at, 0);
        }
    }
    for (size_t at = 0; at < game->field_count; ++at) {
        if (game->fields[at].is_array) {
            list_array(listing, at);
        }
    }
}

void list_pins(struct listing *listing)
{
    const struct description *const game = listing->subject->game;
    for (size_t which = 0; which < listing->inspector->pin_count; ++which) {
        const struct pin *const pin = &listing->inspector->pins[which];
        for (size_t at = 0; at < game->field_count; ++at) {
            const struct field *const field = &game->fields[at];
            char name[FIELD_NAME_SIZE];
            if (strcmp(field->name, pin->name) == 0 &&
                (pin->index == 0 || pin->index < field->count)) {
                field_element_name(field, pin->index, name);
                list_number(listing, name, at, pin->index);
            }
        }
    }
}
