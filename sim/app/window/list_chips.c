/* The inspector's pages of sprites, registers and characters, as they stand at the frame's end. */
#include <math.h>
#include <string.h>

#include "app/report/registers.h"
#include "app/window/listing.h"
#include "formats/art/sprites.h"

enum {
    FIRST_IMAGE = MAX_SIDES, /* of the canvas's */
    GLYPHS_ACROSS = 16,
    GLYPH_STEP = GLYPH_SIZE + 1,
    GRID_COLOUR = 0x2C2F42,
    PAPER_COLOUR = 0x0C0C12,
    MARK_COLOUR = 0xC0209C,
    GLYPH_COLOUR = 0xE8EAF2
};

static const struct chips *our_chips(const struct listing *listing)
{
    return &rendered_side(listing->subject->rendered, 0)->chips;
}

static const struct chips *their_chips(const struct listing *listing)
{
    const struct rendered_frame *const rendered = listing->subject->rendered;
    return &rendered_side(rendered, rendered->side_count - 1)->chips;
}

static void paint_sprite(struct image *image, const struct rendered_side *side, size_t sprite)
{
    const uint8_t *const vic = side->chips.vic;
    const uint8_t colours[] = {vic[VIC_BACKGROUND], vic[VIC_SPRITE_SHARED_COLOUR],
                               vic[VIC_SPRITE_COLOUR + sprite], vic[VIC_SPRITE_SHARED_COLOUR + 1]};
    const bool is_multicolour = vic[VIC_SPRITE_MULTICOLOUR] >> sprite & 1;
    image->width = SPRITE_WIDTH;
    image->height = SPRITE_HEIGHT;
    for (size_t y = 0; y < SPRITE_HEIGHT; ++y) {
        for (size_t x = 0; x < SPRITE_WIDTH; ++x) {
            const uint8_t byte = side->chips.shapes[sprite][3 * y + x / 8];
            const int pair =
                is_multicolour ? byte >> (6 - (x & 6)) & 3 : (byte >> (7 - x % 8) & 1) * 2;
            image->pixels[y][x] = side->palette[colours[pair] & 15];
        }
    }
}

static void list_sprite(struct listing *listing, size_t sprite)
{
    struct canvas *const canvas = listing->canvas;
    const struct chips *const chips = our_chips(listing);
    const uint8_t *const vic = chips->vic;
    const bool is_on = vic[VIC_SPRITE_ENABLE] >> sprite & 1;
    const enum ink ink = is_on ? INK_DIM : INK_FAINT;
    const bool differs =
        memcmp(chips->shapes[sprite], their_chips(listing)->shapes[sprite], 3 * SPRITE_HEIGHT) != 0;
    const struct box box = {listing->left, listing->y + 2 * canvas->dot,
                            2 * SPRITE_WIDTH * canvas->dot, 2 * SPRITE_HEIGHT * canvas->dot};
    const int left = box.x + box.width + canvas->letter;
    const int x = vic[VIC_SPRITE_X + 2 * sprite] + 256 * (vic[VIC_SPRITE_X_HIGH] >> sprite & 1);
    const bool is_hex = listing->inspector->shows_hex;
    paint_sprite(canvas_image(canvas, FIRST_IMAGE + sprite),
                 rendered_side(listing->subject->rendered, 0), sprite);
    canvas_place_image(canvas, FIRST_IMAGE + sprite, box);
    canvas_outline(canvas, box, differs ? INK_MARK : INK_RAISED);
    int y = listing_add_row(listing);
    canvas_print(canvas, left, y, is_on ? INK_PLAIN : INK_FAINT, "Sprite %zu%s", sprite,
                 is_on ? "" : ", off");
    canvas_print_right(canvas, listing->right, y, ink, "%s",
                       c64_colour_names[vic[VIC_SPRITE_COLOUR + sprite] & 15]);
    canvas_print(canvas, left, listing_add_row(listing), ink,
                 is_hex ? "x $%03X y $%02X shape $%02X" : "x %-4d y %-3d shape %d", x,
                 vic[VIC_SPRITE_Y + 2 * sprite], chips->pointers[sprite]);
    y = listing_add_row(listing);
    canvas_print(canvas, left, y, ink, "%s%s%s%s",
                 vic[VIC_SPRITE_MULTICOLOUR] >> sprite & 1 ? "multi " : "",
                 vic[VIC_SPRITE_WIDE] >> sprite & 1 ? "wide " : "",
                 vic[VIC_SPRITE_TALL] >> sprite & 1 ? "tall " : "",
                 vic[VIC_SPRITE_BEHIND] >> sprite & 1 ? "behind" : "");
    listing_add_row(listing);
}

void list_sprites(struct listing *listing)
{
    for (size_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        list_sprite(listing, sprite);
    }
}

static uint8_t register_in(const struct rendered_frame *rendered, uint16_t address)
{
    const struct chips *const chips = &rendered_side(rendered, 0)->chips;
    const uint8_t value =
        address < C64_SID ? chips->vic[address - C64_VIC] : chips->sid[address - C64_SID];
    return address >= C64_VIC + VIC_BORDER && address < C64_SID ? value & 15 : value;
}

/* Not all of a register's bits count, so the comparer says whether it differs. */
static const struct difference *find_difference(const struct differences *found, uint16_t address)
{
    for (const struct difference *kept = found->kept; kept < found->kept + differences_kept(found);
         ++kept) {
        if (kept->part == (address < C64_SID ? PART_VIC : PART_SID) &&
            kept->offset == address % 256U) {
            return kept;
        }
    }
    return NULL;
}

static void list_register(struct listing *listing, uint16_t address)
{
    const struct inspected *const subject = listing->subject;
    const struct difference *const found =
        find_difference(&subject->rendered->differences, address);
    const uint8_t value = register_in(subject->rendered, address);
    const bool is_hex = listing->inspector->shows_hex;
    const int y = listing_add_row(listing);
    char name[REGISTER_NAME_SIZE];
    int end = listing->right;
    register_name(address, name);
    if (found != NULL) {
        end = canvas_print_right(listing->canvas, end, y, INK_BAD, is_hex ? " $%02X" : " %d",
                                 (uint8_t)found->values[1]);
    }
    end =
        canvas_print_right(listing->canvas, end, y,
                           value != register_in(subject->before, address) ? INK_BRIGHT : INK_PLAIN,
                           is_hex ? " $%02X" : " %d", value);
    const int x = canvas_print(listing->canvas, listing->left, y, INK_FAINT, "$%04X ", address);
    canvas_print(listing->canvas, x, y, found != NULL ? INK_BAD : INK_DIM, "%.*s",
                 (end - x) / listing->canvas->letter,
                 strncmp(name, "voice", 5) == 0 ? name + strlen("voice 1 ") : name);
}

#define LIST_LINE(listing, ink, ...) \
    canvas_print((listing)->canvas, (listing)->left, listing_add_row(listing), ink, __VA_ARGS__)

/* Those of the whole screen come first, and then the sprites'. */
void list_vic(struct listing *listing)
{
    const uint8_t *const vic = our_chips(listing)->vic;
    const uint8_t x = vic[VIC_CONTROL_X];
    const uint8_t y = vic[VIC_CONTROL_Y];
    LIST_LINE(listing, INK_PLAIN, "%s%s%s%s", y & CONTROL_Y_BITMAP ? "Bitmap" : "Text",
              x & CONTROL_X_MULTICOLOUR ? ", multicolour" : "",
              y & CONTROL_Y_EXTENDED ? ", extended" : "", y & CONTROL_Y_DISPLAY ? "" : ", blank");
    LIST_LINE(listing, INK_DIM, "%d by %d, scrolled %d, %d", x & CONTROL_X_40_COLUMNS ? 40 : 38,
              y & CONTROL_Y_25_ROWS ? 25 : 24, x & CONTROL_SCROLL, y & CONTROL_SCROLL);
    LIST_LINE(listing, INK_DIM, "screen +$%04X, %s +$%04X", (vic[VIC_MEMORY] >> 4) * SCREEN_SIZE,
              y & CONTROL_Y_BITMAP ? "bitmap" : "chars",
              (vic[VIC_MEMORY] & (y & CONTROL_Y_BITMAP ? 8 : 14)) * 1024);
    LIST_LINE(listing, INK_DIM, "%s, border %s", c64_colour_names[vic[VIC_BACKGROUND] & 15],
              c64_colour_names[vic[VIC_BORDER] & 15]);
    listing_add_row(listing);
    for (size_t at = 0; at < VIC_REGISTER_COUNT; ++at) {
        list_register(listing, (uint16_t)(C64_VIC + (VIC_CONTROL_Y + at) % VIC_REGISTER_COUNT));
    }
}

static void list_voice(struct listing *listing, int voice)
{
    static const char *const notes[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                        "F#", "G",  "G#", "A",  "A#", "B"};
    const uint8_t *const sid = our_chips(listing)->sid + voice * SID_VOICE_SIZE;
    const uint8_t control = sid[SID_CONTROL];
    const double hertz =
        (double)number_at(sid, 2) * model_timing(listing->subject->game->model).clock / (1 << 24);
    const int note = hertz >= 16 ? (int)lround(57 + 12 * log2(hertz / 440)) : -1; /* from C0 */
    const int y = listing_add_row(listing);
    const enum ink ink = control & SID_GATE ? INK_GOOD : INK_PLAIN;
    canvas_print(listing->canvas, listing->left, y, ink, "Voice %d, gate %s", voice + 1,
                 control & SID_GATE ? "on" : "off");
    if (note >= 0) {
        canvas_print_right(listing->canvas, listing->right, y, ink, "%s%d, %.0f Hz",
                           notes[note % 12], note / 12, hertz);
    }
    if ((control & ~SID_GATE) != 0) {
        LIST_LINE(listing, INK_PLAIN, "%s%s%s%s%s%s%s", control & SID_TRIANGLE ? "triangle " : "",
                  control & SID_SAWTOOTH ? "sawtooth " : "", control & SID_PULSE ? "pulse " : "",
                  control & SID_NOISE ? "noise " : "", control & SID_SYNC ? "sync " : "",
                  control & SID_RING ? "ring " : "", control & SID_TEST ? "test" : "");
    } else {
        LIST_LINE(listing, INK_FAINT, "no waveform");
    }
}

void list_sid(struct listing *listing)
{
    for (int at = 0; at < SID_REGISTER_COUNT; ++at) {
        if (at % SID_VOICE_SIZE == 0 && at > 0) {
            listing->y += listing->canvas->line / 2;
        }
        if (at == SID_CUTOFF_LOW) {
            LIST_LINE(listing, INK_PLAIN, "Filter and volume");
        } else if (at % SID_VOICE_SIZE == 0) {
            list_voice(listing, at / SID_VOICE_SIZE);
        }
        list_register(listing, (uint16_t)(C64_SID + at));
    }
}

/* One that differs between the sides lies on pink. */
static void paint_glyphs(const struct listing *listing, struct image *image)
{
    const uint8_t *const ours = our_chips(listing)->characters;
    const uint8_t *const theirs = their_chips(listing)->characters;
    image->width = image->height = GLYPHS_ACROSS * GLYPH_STEP;
    for (size_t y = 0; y < image->height; ++y) {
        for (size_t x = 0; x < image->width; ++x) {
            const size_t glyph = (y / GLYPH_STEP * GLYPHS_ACROSS + x / GLYPH_STEP) * GLYPH_SIZE;
            const bool differs = memcmp(ours + glyph, theirs + glyph, GLYPH_SIZE) != 0;
            if (x % GLYPH_STEP == GLYPH_SIZE || y % GLYPH_STEP == GLYPH_SIZE) {
                image->pixels[y][x] = GRID_COLOUR;
            } else if (ours[glyph + y % GLYPH_STEP] << x % GLYPH_STEP & 0x80) {
                image->pixels[y][x] = GLYPH_COLOUR;
            } else {
                image->pixels[y][x] = differs ? MARK_COLOUR : PAPER_COLOUR;
            }
        }
    }
}

void list_characters(struct listing *listing)
{
    struct canvas *const canvas = listing->canvas;
    const int step = GLYPH_STEP * (canvas->dot * 4 / 3);
    const int left = listing->left + 4 * canvas->letter;
    const int top = listing_add_row(listing);
    for (int at = 0; at < GLYPHS_ACROSS; ++at) {
        canvas_print(canvas, left + at * step + (step - canvas->letter) / 2, top, INK_DIM, "%X",
                     at);
        canvas_print(canvas, listing->left, listing->y + at * step - 2 * canvas->dot, INK_DIM,
                     "$%X0", at);
    }
    paint_glyphs(listing, canvas_image(canvas, FIRST_IMAGE));
    canvas_place_image(canvas, FIRST_IMAGE,
                       (struct box){left, listing->y, GLYPHS_ACROSS * step, GLYPHS_ACROSS * step});
    listing->y += GLYPHS_ACROSS * step + canvas->dot;
}
