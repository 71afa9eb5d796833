/* A scan, line by line: the raster list and the border. */
#include "hardware/video/video.h"

#include <string.h>

#include "hardware/video/beam.h"
#include "hardware/video/listed.h"

/* RASTER_TOP there: an NTSC picture ends with a scan's first lines. */
enum {
    NTSC_TOP_LINE = 12
};

static const struct window window_of_40 = {CELLS_LEFT, CELLS_LEFT + CELLS_WIDTH};
static const struct window window_of_38 = {CELLS_LEFT + 7, CELLS_LEFT + CELLS_WIDTH - 9};

bool beam_may_show(const struct beam *beam, size_t place, const char *what, struct error *error)
{
    return place >= BANK_FIRST_OF(beam->c64->has_bitmap) ||
           FAULT(error, (struct fault){.kind = FAULT_BROKEN_RULE},
                 "shows memory that is not the game's: on line %d the VIC-II takes %s from $%04zX "
                 "of its bank, and the game's part begins at $%04X unless it is built with BITMAP",
                 beam->line, what, place, BANK_FIRST);
}

/* How far the raster list has played in this scan. */
struct playing {
    size_t write;
    size_t end_of_writes;
    size_t sprite;
};

static void put_sprite(struct beam *beam, size_t nth)
{
    beam->listed_pointer[nth % SPRITE_COUNT] = listed_put_sprite(beam->c64->raster, nth, beam->vic);
    beam->listed |= (uint8_t)(1U << nth % SPRITE_COUNT);
}

static void play_line(struct beam *beam, struct playing *next)
{
    const struct raster_lists *const list = beam->c64->raster;
    for (; next->write < next->end_of_writes && list->line[next->write] < RASTER_END &&
           list->line[next->write] <= beam->line;
         ++next->write) {
        if (list->target[next->write] < VIC_REGISTER_COUNT) {
            beam->vic[list->target[next->write]] = list->value[next->write];
        }
    }
    if (!listed_has_sprites(list)) {
        return;
    }
    if (next->sprite == 0) {
        listed_enable_sprites(list, beam->vic);
    }
    while (next->sprite < listed_sprite_count(list) &&
           listed_move_line(list, next->sprite) <= beam->line) {
        put_sprite(beam, next->sprite++);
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
    const uint16_t lines = model_timing(beam->model).lines;
    const uint16_t top = beam->model == MODEL_PAL ? 0 : NTSC_TOP_LINE;
    const size_t first = listed_first_write(beam->c64->raster);
    struct playing next = {first, first + RASTER_LIST_SIZE, 0};
    size_t y = (size_t)(lines - picture_line(beam->model, 0));
    for (beam->line = 0; beam->line < lines; ++beam->line, y = y + 1 < lines ? y + 1 : 0) {
        if (beam->line >= top) {
            play_line(beam, &next);
        }
        const unsigned events = line_events(beam->line, beam->vic[VIC_CONTROL_Y]);
        beam->is_in_border = (events & LINE_BEGINS_BORDER) != 0 ||
                             (beam->is_in_border && (events & LINE_ENDS_BORDER) == 0);
        cells_begin_line(beam, events);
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
