/* Where each part of the view goes. In plain play there is the picture and nothing else. */
#include <inttypes.h>
#include <string.h>

#include "app/window/finding.h"
#include "app/window/screens.h"
#include "app/window/timeline.h"
#include "app/window/view.h"

#define LARGEST_FIRST_SCALE 3
#define FINDING_LINES 9 /* that a new twin view keeps free */

/* The largest scale that leaves some of the desktop free. */
struct size view_first_size(struct view *view)
{
    struct canvas *const canvas = &view->frontend->canvas;
    const struct size room = window_room(&view->frontend->window);
    const int chosen = view->frontend->options->scale;
    struct size size = {0};
    for (int scale = chosen > 0 ? chosen : LARGEST_FIRST_SCALE; scale > 0; --scale) {
        /* The size of the letters depends on that of the window. */
        for (int pass = 0; pass < 3; ++pass) {
            canvas_begin(canvas, size.width, size.height);
            const struct box extent = screens_extent(view->player, canvas, scale);
            size = (struct size){extent.width, extent.height};
            if (view->player->game->description->side_count > 1) {
                size.height += timeline_height(canvas, view->player) + FINDING_LINES * canvas->line;
            }
        }
        if (chosen > 0 || (size.width <= room.width && size.height <= room.height * 9 / 10)) {
            break;
        }
    }
    return size;
}

/* Empty in plain play. */
static const char *name_mode(const struct view *view)
{
    const struct player *const player = view->player;
    if (player->candidate != NULL) {
        return "reloading";
    }
    if (player_is_at_fault(player)) {
        return "stopped";
    }
    if (view->held.rewinds || (view->held.fast_forwards && !player->stops_fast_forward)) {
        return view->held.rewinds ? "rewind" : "fast forward";
    }
    if (player->is_paused || view->key_page.is_open || view->frontend->is_minimised) {
        const bool is_there =
            player_has_diverged(player) && player->divergence.frame == player->shown;
        return is_there ? "diverged" : "paused";
    }
    if (view->slowness > 1) {
        return "slow motion";
    }
    return player->is_replaying ? "replay" : "";
}

static void set_title(struct view *view, const char *mode)
{
    const struct player *const player = view->player;
    const char *const name = player->game->description->name;
    char title[sizeof player->game->description->name + 80];
    if (strcmp(mode, "paused") == 0 || strcmp(mode, "diverged") == 0 ||
        strcmp(mode, "stopped") == 0) {
        snprintf(title, sizeof title, "%s: %s at frame %" PRIu64 " - twin64", name, mode,
                 player_is_at_fault(player) ? player->frame : player->shown);
    } else {
        snprintf(title, sizeof title, "%s%s%s - twin64", name, *mode != '\0' ? ": " : "", mode);
    }
    window_set_title(&view->frontend->window, title);
}

/* Takes a line off the bottom of the area. */
static void draw_tag(struct canvas *canvas, struct box *area, enum ink ink, const char *text)
{
    box_cut_bottom(area, 2 * canvas->dot);
    struct box box = box_cut_bottom(area, canvas->line + 2 * canvas->dot);
    const int width = smaller(box.width, ((int)strlen(text) + 2) * canvas->letter);
    box = box_inset(box, (box.width - width) / 2, 0);
    canvas_fill(canvas, box, INK_RAISED);
    canvas_print(canvas, box.x + canvas->letter, box.y + canvas->dot, ink, "%s", text);
}

static void draw_game(struct view *view, const char *mode, struct box area)
{
    struct frontend *const frontend = view->frontend;
    struct canvas *const canvas = &frontend->canvas;
    struct player *const player = view->player;
    const bool is_twin = player->game->description->side_count > 1;
    const bool has_finding = player_is_at_fault(player) || player_has_diverged(player);
    const bool shows_timeline = is_twin || *mode != '\0' || seconds_now() < view->pointer_hides;
    /* Few desktops have room for two pictures and the inspector at a whole scale. */
    const bool fills = frontend->fills || (is_twin && view->inspector.is_open);
    struct box room = area;
    const struct box timeline =
        box_cut_bottom(&area, shows_timeline ? timeline_height(canvas, player) : 0);
    room = is_twin ? area : room;
    struct box rest = area;
    if (has_finding) {
        finding_draw(player, &frontend->controls, canvas, &rest);
    }
    /* Beside one machine, the timeline lies over the picture's border. */
    screens_draw(player, (struct screens_style){view->blends, fills}, canvas, room,
                 has_finding ? rest : room);
    if (shows_timeline) {
        timeline_draw(player, mode, view->is_typing_frame ? view->typed_frame : NULL, canvas,
                      timeline);
    }
    if (!has_finding) {
        canvas_band(canvas, &rest, INK_ALARM, INK_PLAIN, player_rendered(player, 0)->problem);
    }
    if (player->problem.status != STATUS_OK) {
        canvas_band(canvas, &rest, INK_ALARM, INK_PLAIN, player->problem.message);
    }
    if (view->clip.gif != NULL) {
        draw_tag(canvas, &rest, INK_BAD, "Recording a clip");
    }
    if (seconds_now() < view->notice_ends) {
        draw_tag(canvas, &rest, INK_PLAIN, view->notice);
    }
}

void view_draw(struct view *view)
{
    struct frontend *const frontend = view->frontend;
    struct canvas *const canvas = &frontend->canvas;
    struct player *const player = view->player;
    const struct rendered_frame *const before = player_rendered(player, 1);
    const struct rendered_frame *const rendered = player_rendered(player, 0);
    if (rendered == NULL) {
        return;
    }
    const struct inspected subject = {player->game->description, rendered,
                                      before != NULL ? before : rendered};
    const char *const mode = name_mode(view);
    window_begin_canvas(&frontend->window, canvas);
    struct box area = canvas->whole;
    const struct box side =
        box_cut_right(&area, view->inspector.is_open ? INSPECTOR_COLUMNS * canvas->letter : 0);
    draw_game(view, mode, area);
    if (view->inspector.is_open) {
        inspector_draw(&view->inspector, &subject, canvas, side);
    } else {
        inspector_draw_pins(&view->inspector, &subject, canvas, area);
    }
    if (view->key_page.is_open) {
        key_page_draw(&view->key_page, &frontend->controls, canvas);
    }
    window_show(&frontend->window, canvas);
    set_title(view, mode);
}
