/* A scan, line by line: the raster list and the border. */
#include "video/video.h"

#include <string.h>

#include "video/beam.h"

/* Where the border ends and begins again, with all rows and columns and with fewer. */
enum {
    TOP_OF_25_ROWS = 51,
    TOP_OF_24_ROWS = 55,
    END_OF_24_ROWS = 247,
    END_OF_25_ROWS = 251
};

static const struct window window_of_40 = {CELLS_LEFT, CELLS_LEFT + CELLS_WIDTH};
static const struct window window_of_38 = {CELLS_LEFT + 7, CELLS_LEFT + CELLS_WIDTH - 9};

bool beam_may_show(const struct beam *beam, size_t place, const char *what, struct error *error)
{
    return place >= BANK_FIRST ||
           FAIL(error, STATUS_FAILED,
                "shows memory that is not the game's: on line %d the VIC-II takes %s from $%04zX "
                "of its bank, and the game's part begins at $%04X",
                beam->line, what, place, BANK_FIRST);
}

static void play_entry(struct beam *beam, size_t at)
{
    const struct raster_lists *const list = beam->c64->raster;
    if (list->target[at] < VIC_REGISTER_COUNT) {
        beam->vic[list->target[at]] = list->value[at];
        return;
    }
    const size_t sprite = list->target[at] % SPRITE_COUNT;
    beam->vic[VIC_SPRITE_X + 2 * sprite] = list->x[at];
    beam->vic[VIC_SPRITE_Y + 2 * sprite] = list->value[at];
    beam->vic[VIC_SPRITE_X_HIGH] = list->x_high[at];
    beam->vic[VIC_SPRITE_COLOUR + sprite] = list->colour[at];
    beam->listed_pointer[sprite] = list->pointer[at];
    beam->listed |= (uint8_t)(1U << sprite);
}

/* The border changes only on these very lines, so a game that dodges the last one opens it. */
static void update_border(struct beam *beam)
{
    const uint8_t control = beam->vic[VIC_CONTROL_Y];
    const bool has_25_rows = (control & CONTROL_Y_25_ROWS) != 0;
    if (beam->line == (has_25_rows ? END_OF_25_ROWS : END_OF_24_ROWS)) {
        beam->is_in_border = true;
    } else if (beam->line == (has_25_rows ? TOP_OF_25_ROWS : TOP_OF_24_ROWS) &&
               (control & CONTROL_Y_DISPLAY) != 0) {
        beam->is_in_border = false;
    }
}

static bool draw_line(struct beam *beam, uint8_t *pixels, struct error *error)
{
    const int border = beam->vic[VIC_BORDER] & 15;
    if (beam->is_in_border) {
        memset(pixels, border, PICTURE_WIDTH);
        return true;
    }
    const struct window window =
        beam->vic[VIC_CONTROL_X] & CONTROL_X_40_COLUMNS ? window_of_40 : window_of_38;
    if (!cells_draw(beam, pixels, error) || !sprites_draw(beam, window, pixels, error)) {
        return false;
    }
    cells_flag_port_owned(beam, pixels);
    memset(pixels, border, (size_t)window.left);
    memset(pixels + window.right, border, (size_t)(PICTURE_WIDTH - window.right));
    return true;
}

/* Without a picture, it only brings the beam's state on. */
static bool scan(struct beam *beam, struct picture *picture, struct error *error)
{
    const struct raster_lists *const list = beam->c64->raster;
    const uint16_t lines = model_timing(beam->model).lines;
    /* A target that has crashed may hold anything, so the list is not trusted to end. */
    size_t at = list->ready & RASTER_LIST_SIZE;
    const size_t end = at + RASTER_LIST_SIZE;
    size_t y = (size_t)(lines - picture_line(beam->model, 0));
    for (beam->line = 0; beam->line < lines; ++beam->line, y = y + 1 < lines ? y + 1 : 0) {
        while (at < end && list->line[at] < RASTER_END && list->line[at] <= beam->line) {
            play_entry(beam, at++);
        }
        update_border(beam);
        cells_begin_line(beam);
        if (picture != NULL && y < picture->height && !draw_line(beam, picture->pixels[y], error)) {
            return false;
        }
        cells_end_line(beam);
        sprites_end_line(beam);
    }
    return true;
}

bool video_render(const struct c64_view *c64, enum model model, struct picture *picture,
                  struct error *error)
{
    struct beam beam = {.c64 = c64, .model = model, .is_idle = true, .is_in_border = true};
    memcpy(beam.vic, c64->vic, sizeof beam.vic);
    picture_begin_c64(picture, model);
    /* A scan begins with what the one before it left: registers, the border, sprites under way. */
    return scan(&beam, NULL, error) && scan(&beam, picture, error);
}
