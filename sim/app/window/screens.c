#include "app/window/screens.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/compare/cells.h"

/* In the canvas's dots. */
enum {
    BAR_WIDTH = 6,
    GAP = 3,
    CAPTION_HEIGHT = 16
};

/* The pictures at a scale of 1, and in pixels what lies round them at any scale. */
struct measures {
    int width;
    int height;
    int gap;
    int bar;
    int caption;
    int beside;
};

static struct measures measure(struct player *player, const struct canvas *canvas)
{
    const struct description *const game = player->game->description;
    const struct rendered_frame *const rendered = player_rendered(player, 0);
    const struct picture *const picture = &rendered_side(rendered, 0)->picture;
    const bool has_bar = rendered_side(rendered, game->side_count - 1)->has_cycles;
    const bool is_plain =
        !has_bar && (!game->is_game || strcmp(game->sides[game->side_count - 1], "host") == 0);
    struct measures at = {
        .width = picture->width > 0 ? picture->width * picture_pixel_width(picture) : PICTURE_WIDTH,
        .height = picture->width > 0 ? picture->height : PICTURE_MAX_HEIGHT,
        .gap = is_plain ? 0 : GAP * canvas->dot,
        .bar = has_bar ? BAR_WIDTH * canvas->dot : 0,
        .caption = is_plain ? 0 : CAPTION_HEIGHT * canvas->dot};
    at.beside = at.gap * ((int)game->side_count + 1 + has_bar) + at.bar;
    return at;
}

struct box screens_extent(struct player *player, const struct canvas *canvas, int scale)
{
    const struct measures at = measure(player, canvas);
    const int count = (int)player->game->description->side_count;
    return (struct box){.width = count * at.width * scale + at.beside,
                        .height = at.height * scale + at.caption + at.gap};
}

static double fitting_scale(const struct measures *at, int count, struct box area, double crop)
{
    return fmin((double)(area.width - at->beside) / (count * at->width),
                (double)(area.height - at->caption - at->gap) * crop / at->height);
}

/* If the side has no picture, the last image stays. */
static void make_image(struct player *player, size_t side, bool blends, struct image *image)
{
    const struct picture *pictures[BLEND_FRAMES] = {0};
    for (size_t age = 0; age < (blends ? BLEND_FRAMES : 1); ++age) {
        const struct rendered_frame *const rendered = player_rendered(player, age);
        const struct picture *const picture =
            rendered != NULL ? &rendered_side(rendered, side)->picture : NULL;
        pictures[age] = picture != NULL && picture->width > 0 ? picture : pictures[0];
        if (pictures[0] == NULL) {
            return;
        }
    }
    if (blends) {
        image_from_blend(image, pictures);
    } else {
        image_from_picture(image, pictures[0]);
    }
}

static void draw_marks(const struct differing_cells *cells, const struct picture *picture,
                       struct canvas *canvas, struct box place)
{
    canvas->clip = place;
    for (size_t at = 0; at < cells->edge_count; ++at) {
        const struct box edge = cells->edges[at];
        const int left = edge.x * place.width / picture->width;
        const int top = edge.y * place.height / picture->height;
        const int right = (edge.x + edge.width) * place.width / picture->width;
        const int bottom = (edge.y + edge.height) * place.height / picture->height;
        canvas_fill(canvas,
                    (struct box){place.x + left - canvas->dot / 2, place.y + top - canvas->dot / 2,
                                 right - left + canvas->dot, bottom - top + canvas->dot},
                    INK_MARK);
    }
    canvas->clip = canvas->whole;
}

/* The bar's whole height is the time that a frame has. It fills from the top, as a border would. */
static void draw_cycles(const struct description *game, const struct rendered_side *side,
                        struct canvas *canvas, struct box bar, int caption_y)
{
    const struct frame_time time = frame_time_of(game->machine, game->model);
    const double share = (double)side->cycles / time.cycles / (1 + game->extra_scans);
    const enum ink ink =
        side->is_load ? INK_BLUE : (side->is_late || share > 1 ? INK_BAD : INK_GOOD);
    canvas_fill(canvas, bar, INK_RAISED);
    canvas_fill(canvas,
                (struct box){bar.x, bar.y, bar.width, (int)ceil(fmin(share, 1) * bar.height)}, ink);
    for (int quarter = 1; quarter < 4; ++quarter) {
        canvas_fill(canvas, (struct box){bar.x, bar.y + bar.height * quarter / 4, bar.width, 1},
                    INK_BLACK);
    }
    canvas_print_right(canvas, bar.x + bar.width, caption_y, ink == INK_GOOD ? INK_DIM : ink,
                       "%s%" PRIu32 " cycles %3.0f%%",
                       side->is_load ? "load " : (side->is_late ? "late " : ""), side->cycles,
                       100 * share);
}

void screens_draw(struct player *player, struct screens_style style, struct canvas *canvas,
                  struct box room, struct box area)
{
    const struct description *const game = player->game->description;
    const struct rendered_frame *const rendered = player_rendered(player, 0);
    const struct measures at = measure(player, canvas);
    const int count = (int)game->side_count;
    /* A little border may be cropped, so that PAL's 272 lines fit four times into 1080. */
    const double whole = floor(fitting_scale(&at, count, room, 1.01));
    const bool is_whole =
        !style.fills && whole >= 1 && whole <= fitting_scale(&at, count, area, 1.01);
    const double scale = is_whole ? whole : fmax(0, fitting_scale(&at, count, area, 1));
    struct box place = {.width = (int)(at.width * scale), .height = (int)(at.height * scale)};
    place.x = area.x + (area.width - count * place.width - at.beside) / 2 + at.gap;
    place.y = area.y + (area.height - place.height - at.caption - at.gap) / 2 + at.caption;
    const struct picture *const first = &rendered_side(rendered, 0)->picture;
    const struct differing_cells cells =
        rendered->differences.count > 0 && *rendered->problem == '\0'
            ? differing_cells_find(first, &rendered_side(rendered, 1)->picture)
            : (struct differing_cells){0};
    const int caption_y = place.y - (at.caption + canvas->line) / 2;
    for (size_t which = 0; which < game->side_count; ++which, place.x += place.width + at.gap) {
        const struct rendered_side *const side = rendered_side(rendered, which);
        make_image(player, which, style.blends, canvas_image(canvas, which));
        canvas_place_image(canvas, which, place);
        draw_marks(&cells, first, canvas, place);
        if (at.caption > 0) {
            canvas_outline(canvas, place, INK_PANEL);
            canvas_print(canvas, place.x, caption_y, INK_PLAIN, "%s", game->sides[which]);
        }
        if (side->has_cycles && which + 1 == game->side_count) {
            draw_cycles(game, side, canvas,
                        (struct box){place.x + place.width + at.gap, place.y, at.bar, place.height},
                        caption_y);
        }
    }
    free(cells.edges);
}
