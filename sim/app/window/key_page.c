#include "app/window/key_page.h"

#include <stdlib.h>
#include <string.h>

/* In letters. */
enum {
    HELP_WIDTH = 19,
    PLACE_COUNT = KEYS_PER_ACTION + 1,
    PAD_PLACE = KEYS_PER_ACTION,
    TABLE_WIDTH = 60,
    TABLE_GAP = 4,
    PAGE_ROWS = 10
};

static const int place_widths[PLACE_COUNT] = {11, 10, 7, 13};

static void rebind(const struct key_page *page, struct binding *bindings, SDL_Scancode key,
                   uint32_t buttons)
{
    if (page->place == PAD_PLACE) {
        bindings_set_buttons(bindings, (enum action)page->action, buttons);
    } else {
        bindings_set_key(bindings, (enum action)page->action, (size_t)page->place, key);
    }
}

static void take_new_binding(struct key_page *page, struct binding *bindings,
                             const SDL_Event *event)
{
    const bool is_key = event->type == SDL_KEYDOWN && !event->key.repeat;
    const SDL_Scancode key = is_key ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    if (key == SDL_SCANCODE_ESCAPE) {
        page->awaits_press = false;
    } else if (page->place == PAD_PLACE ? event->type == SDL_CONTROLLERBUTTONDOWN
                                        : *SDL_GetScancodeName(key) != '\0') {
        rebind(page, bindings, key, is_key ? 0 : 1U << event->cbutton.button);
        page->awaits_press = false;
    }
}

static void restore_default(const struct key_page *page, struct binding *bindings)
{
    const enum action action = (enum action)page->action;
    for (size_t place = 0; place < KEYS_PER_ACTION; ++place) {
        bindings_set_key(bindings, action, place, action_specs[action].binding.keys[place]);
    }
    bindings_set_buttons(bindings, action, action_specs[action_on_pad(action)].binding.buttons);
}

static void take_key(struct key_page *page, struct binding *bindings,
                     const SDL_KeyboardEvent *press)
{
    const SDL_Scancode key = press->keysym.scancode;
    page->action += (key == SDL_SCANCODE_DOWN) - (key == SDL_SCANCODE_UP) +
                    PAGE_ROWS * ((key == SDL_SCANCODE_PAGEDOWN) - (key == SDL_SCANCODE_PAGEUP));
    page->place += (key == SDL_SCANCODE_RIGHT) - (key == SDL_SCANCODE_LEFT);
    if (press->repeat) {
        return;
    }
    page->awaits_press = key == SDL_SCANCODE_RETURN;
    page->is_open = key != SDL_SCANCODE_ESCAPE;
    for (size_t at = 0; at < KEYS_PER_ACTION; ++at) {
        page->is_open &= key != bindings[ACTION_HELP].keys[at];
    }
    if (key == SDL_SCANCODE_DELETE) {
        rebind(page, bindings, SDL_SCANCODE_UNKNOWN, 0);
    } else if (key == SDL_SCANCODE_BACKSPACE) {
        restore_default(page, bindings);
    }
}

void key_page_take_event(struct key_page *page, struct binding *bindings, const SDL_Event *event,
                         const struct item *clicked)
{
    if (clicked != NULL && clicked->button == BUTTON_BINDING) {
        page->action = (int)clicked->which;
        page->place = (int)clicked->index;
        page->awaits_press = true;
    } else if (page->awaits_press) {
        take_new_binding(page, bindings, event);
    } else if (event->type == SDL_KEYDOWN) {
        take_key(page, bindings, &event->key);
    } else if (event->type == SDL_MOUSEWHEEL) {
        page->action -= 3 * event->wheel.y;
    }
    page->action = larger(0, smaller(page->action, ACTION_COUNT - 1));
    page->place = larger(0, smaller(page->place, PLACE_COUNT - 1));
}

/* The caller frees it. */
static char *name_place(const struct binding *bindings, enum action action, int place)
{
    if (place != PAD_PLACE) {
        return memory_printf("%s", key_label(bindings[action].keys[place]));
    }
    struct buffer names = {0};
    buffer_print(&names, "%s", "");
    for (SDL_GameControllerButton at = 0; at < SDL_CONTROLLER_BUTTON_MAX; ++at) {
        if (bindings[action_on_pad(action)].buttons >> at & 1) {
            buffer_print(&names, "%s ", SDL_GameControllerGetStringForButton(at));
        }
    }
    return (char *)names.bytes;
}

static void draw_row(const struct key_page *page, const struct binding *bindings, int action,
                     struct canvas *canvas, SDL_Point at)
{
    canvas_print(canvas, at.x, at.y, INK_PLAIN, "%s", action_specs[action].help);
    struct box box = {at.x + HELP_WIDTH * canvas->letter, at.y, 0, canvas->line};
    for (int place = 0; place < PLACE_COUNT; ++place, box.x += box.width) {
        const bool is_chosen = page->action == action && page->place == place;
        char *const name = name_place(bindings, (enum action)action, place);
        box.width = place_widths[place] * canvas->letter;
        if (is_chosen) {
            canvas_fill(canvas,
                        (struct box){box.x - canvas->letter / 2, box.y, box.width, box.height},
                        page->awaits_press ? INK_ALARM : INK_RAISED);
        }
        canvas_print(canvas, box.x, box.y, place == PAD_PLACE ? INK_DIM : INK_BRIGHT, "%.*s",
                     place_widths[place], name);
        canvas_add_button(canvas, box, BUTTON_BINDING, (uint32_t)action, (uint32_t)place);
        free(name);
    }
}

/* Takes its lines off the bottom of the area. */
static void draw_notes(const struct key_page *page, const struct user_controls *controls,
                       struct canvas *canvas, struct box *area)
{
    const char *const how = !page->awaits_press
                                ? "Return rebinds, Delete clears, Backspace restores."
                            : page->place == PAD_PLACE ? "Press a button on the pad, or Escape."
                                                       : "Press a key, or Escape.";
    char *const notes = memory_printf(
        "Shift+1 to 9 save a slot, and 1 to 9 load it.\n%s%s",
        controls->share != KEYBOARD_NONE ? "Hold left Ctrl with a key that the game would get.\n"
                                         : "",
        controls->has_control_keys ? "Shift gives the game F1 to F8, and its cursor keys." : "");
    const struct box last = box_cut_bottom(area, canvas->line);
    canvas_wrap(canvas, last, page->awaits_press ? INK_BRIGHT : INK_DIM, how);
    const int height = canvas_wrap(canvas, (struct box){.width = area->width}, INK_DIM, notes);
    canvas_wrap(canvas, box_cut_bottom(area, height), INK_DIM, notes);
    box_cut_bottom(area, canvas->line / 2);
    free(notes);
}

void key_page_draw(struct key_page *page, const struct user_controls *controls,
                   struct canvas *canvas)
{
    const int stride = (TABLE_WIDTH + TABLE_GAP) * canvas->letter;
    const int other_lines = 4 + (controls->share != KEYBOARD_NONE) + controls->has_control_keys;
    const int fitting_rows = larger(1, canvas->whole.height / canvas->line - 1 - other_lines);
    const int tables = fitting_rows < ACTION_COUNT && canvas->whole.width >= 2 * stride ? 2 : 1;
    const int all_rows = (ACTION_COUNT + tables - 1) / tables;
    const int rows = smaller(all_rows, fitting_rows);
    const int width = tables * stride - TABLE_GAP * canvas->letter;
    struct box area = box_inset(canvas->whole, (canvas->whole.width - width) / 2,
                                (canvas->whole.height - (rows + other_lines) * canvas->line) / 2);
    const int chosen_row = page->action % all_rows;
    page->first_row = larger(chosen_row - rows + 1, smaller(page->first_row, chosen_row));
    page->first_row = smaller(page->first_row, all_rows - rows);
    canvas_fill(canvas, canvas->whole, INK_PANEL);
    const struct box head = box_cut_top(&area, canvas->line * 3 / 2);
    draw_notes(page, controls, canvas, &area);
    for (int table = 0; table < tables; ++table) {
        const int x = area.x + table * stride;
        canvas_print(canvas, x + HELP_WIDTH * canvas->letter, head.y, INK_DIM, "%-*sPad",
                     TABLE_WIDTH - HELP_WIDTH - place_widths[PAD_PLACE], "Keys");
        for (int row = 0; row < rows; ++row) {
            const int action = table * all_rows + page->first_row + row;
            if (action < ACTION_COUNT) {
                draw_row(page, controls->bindings, action, canvas,
                         (SDL_Point){x, area.y + row * canvas->line});
            }
        }
    }
    canvas_scroll_bar(canvas,
                      (struct box){area.x + width, area.y, canvas->letter, rows * canvas->line},
                      page->first_row, rows, all_rows);
}
