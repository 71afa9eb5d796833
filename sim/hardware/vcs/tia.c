#include "hardware/vcs/tia.h"

#include <math.h>
#include <string.h>

/* Where model/ports/vcs/score.s puts things. */
enum {
    SCORE_TOP = VCS_HIDDEN + 3,
    SCORE_LEFT = 64,
    SCORE_COLOUR = 0x0E,
    DIGIT_PITCH = 8
};

enum {
    PLAYFIELD_PIXEL = 4,
    HMOVE_BLANK = 8 /* pixels that the TIA blanks at the start of a scanline with an HMOVE */
};

static uint32_t to_byte(double level)
{
    return (uint32_t)lround(255 * fmin(fmax(level, 0), 1));
}

/* NTSC: eight steps of brightness, and fifteen hues that lag the colour burst by even steps. */
static uint32_t decode_colour(int hue, int brightness)
{
    const double angle = (167 - 25.7 * (hue - 1)) * acos(-1) / 180;
    const double y = hue == 0 ? 0.135 * brightness : 0.12 + 0.11 * brightness;
    const double u = hue == 0 ? 0 : 0.19 * cos(angle);
    const double v = hue == 0 ? 0 : 0.19 * sin(angle);
    return to_byte(y + 1.140 * v) << 16 | to_byte(y - 0.395 * u - 0.581 * v) << 8 |
           to_byte(y + 2.032 * u);
}

void tia_begin_picture(struct picture *picture)
{
    static uint32_t palette[TIA_COLOURS];
    for (int colour = 0; palette[TIA_COLOURS - 1] == 0; ++colour) {
        palette[colour] = decode_colour(colour / 8, colour % 8);
    }
    picture->width = VCS_WIDTH;
    picture->height = TIA_HEIGHT;
    picture->palette = palette;
    picture->colour_count = TIA_COLOURS;
}

/* Eight bits from the highest down, each `width` pixels wide, wrapping at the right edge. */
static void draw_bits(uint8_t *pixels, size_t x, unsigned bits, size_t width, uint8_t colour)
{
    for (size_t at = 0; at < 8 * width; ++at) {
        if (bits << at / width & 0x80) {
            pixels[(x + at) % VCS_WIDTH] = colour / 2;
        }
    }
}

static void draw_playfield(uint8_t *pixels, const uint8_t registers[3], uint8_t colour)
{
    for (size_t bit = 0; bit < VCS_WIDTH / 2 / PLAYFIELD_PIXEL; ++bit) {
        const int is_set = bit < 4    ? registers[0] >> (4 + bit)
                           : bit < 12 ? registers[1] >> (11 - bit)
                                      : registers[2] >> (bit - 12);
        const uint8_t pixel = is_set & 1 ? colour / 2 : 0;
        memset(pixels + PLAYFIELD_PIXEL * bit, pixel, PLAYFIELD_PIXEL);
        memset(pixels + VCS_WIDTH - PLAYFIELD_PIXEL * (bit + 1), pixel, PLAYFIELD_PIXEL);
    }
}

static void draw_look(struct picture *picture, const struct vcs_data *data, uint8_t look, size_t x,
                      size_t y, const uint8_t *colours)
{
    const size_t start = data->look_start[look];
    for (size_t at = y; at < VCS_HIDDEN && start + (at - y) / 2 < data->look_end[look]; ++at) {
        draw_bits(picture->pixels[at], x, data->rows[(start + (at - y) / 2) % VCS_ROWS], 1,
                  colours[at]);
    }
}

static void draw_missile(struct picture *picture, size_t x, size_t y, const uint8_t *colours)
{
    for (size_t at = y | 1; at < VCS_HIDDEN && at < (y | 1) + 2; ++at) {
        draw_bits(picture->pixels[at], x, 0xFF00U >> VCS_MISSILE_WIDTH, 1, colours[at]);
    }
}

static bool is_drawn(const struct vcs_state *state, size_t object)
{
    return state->drawn >> object & 1;
}

/* Player 0 and missile 0 share a colour, which each object sets as its first line begins. */
static void draw_objects(const struct vcs_view *view, struct picture *picture, uint8_t *colours)
{
    const struct vcs_state *const state = view->state;
    for (size_t place = 0; place < VCS_OBJECTS; ++place) {
        const uint8_t object = state->order[place];
        const uint8_t look = state->object_look[object];
        const size_t top = state->object_y[object] & ~1U;
        if (is_drawn(state, object)) {
            memset(colours + top, view->data->look_colour[look], VCS_HIDDEN - top);
            draw_look(picture, view->data, look, state->object_x[object], state->object_y[object],
                      colours);
        }
    }
    draw_missile(picture, state->missile_x[0], state->missile_y[0], colours);
}

/* The last scanline of each set-up has an HMOVE. */
static void draw_hmove_blanks(const struct vcs_view *view, struct picture *picture)
{
    for (size_t object = 0; object < VCS_OBJECTS; ++object) {
        const int y = 2 * (view->pass->began[object] + view->pass->setup) - 1;
        if (is_drawn(view->state, object) && y >= 0) {
            memset(picture->pixels[y], 0, HMOVE_BLANK);
        }
    }
}

static void draw_score(const struct vcs_view *view, struct picture *picture)
{
    const struct vcs_state *const state = view->state;
    for (size_t y = 0; y < 2 * VCS_DIGIT_ROWS; ++y) {
        uint8_t *const pixels = picture->pixels[SCORE_TOP + y];
        draw_playfield(pixels, (uint8_t[]){0, state->gauge, 0}, state->playfield_colour);
        for (size_t digit = 0; digit < VCS_SCORE_DIGITS; ++digit) {
            draw_bits(pixels, SCORE_LEFT + DIGIT_PITCH * digit,
                      view->data->digits[10 * (y / 2) + state->score[digit]] & 0xF0U, 2,
                      SCORE_COLOUR);
        }
    }
}

/* From the back to the front. */
void tia_render(const struct vcs_view *view, struct picture *picture)
{
    const struct vcs_state *const state = view->state;
    const struct vcs_data *const data = view->data;
    tia_begin_picture(picture);
    memset(picture->pixels[VCS_HIDDEN], 0, (SCORE_TOP - VCS_HIDDEN) * sizeof picture->pixels[0]);
    for (size_t y = 0; y < VCS_HIDDEN; ++y) {
        const size_t line = VCS_SETUP + y / 2;
        draw_playfield(
            picture->pixels[y],
            (uint8_t[]){data->playfield_0[line], data->playfield_1[line], data->playfield_2[line]},
            state->playfield_colour);
    }
    uint8_t colours[VCS_HIDDEN];
    memset(colours, data->look_colour[state->player_look], sizeof colours);
    draw_look(picture, data, state->player_look, state->player_x, state->player_y, colours);
    draw_missile(picture, state->missile_x[1], state->missile_y[1], colours);
    draw_objects(view, picture, colours);
    draw_hmove_blanks(view, picture);
    draw_score(view, picture);
}
