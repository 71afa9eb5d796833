#include "formats/art/image.h"

#include <stdlib.h>
#include <string.h>

#include <png.h>

#include "formats/picture.h"

#define MAX_PIXELS (4 << 20)
#define MAX_SAMPLES 256 /* distinct colours that choose the palette */

/*
 * Editors disagree by more than the C64's colours differ: Pepto's light grey is nearer to
 * Colodore's grey than to its light grey. Colodore is twin64's own, and is tried first.
 */
static const uint32_t other_palettes[][COLOUR_COUNT] = {
    /* Pepto */
    {0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43, 0x352879, 0xB8C76F, 0x6F4F25,
     0x433900, 0x9A6759, 0x444444, 0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595},
    /* Community Colors, and PALette */
    {0x000000, 0xFFFFFF, 0xAF2A29, 0x62D8CC, 0xB03FB6, 0x4AC64A, 0x3739C4, 0xE4ED4E, 0xB6591C,
     0x683808, 0xEA746C, 0x4D4D4D, 0x848484, 0xA6FA9E, 0x707CE6, 0xB6B6B5},
    /* Ptoing, and Pixcen */
    {0x000000, 0xFFFFFF, 0x8C3E34, 0x7ABFC7, 0x8D47B3, 0x68A941, 0x3E31A2, 0xD0DC71, 0x905F25,
     0x574200, 0xBB776D, 0x545454, 0x808080, 0xACEA88, 0x7C70DA, 0xABABAB},
    /* Lospec */
    {0x000000, 0xFFFFFF, 0x9F4E44, 0x6ABFC6, 0xA057A3, 0x5CAB5E, 0x50459B, 0xC9D487, 0xA1683C,
     0x6D5412, 0xCB7E75, 0x626262, 0x898989, 0x9AE29B, 0x887ECB, 0xADADAD},
    /* Godot */
    {0x000000, 0xFFFFFF, 0x880000, 0xAAFFEE, 0xCC44CC, 0x00CC55, 0x0000AA, 0xEEEE77, 0xDD8855,
     0x664400, 0xFF7777, 0x333333, 0x777777, 0xAAFF66, 0x0088FF, 0xBBBBBB},
    /* CCS64 */
    {0x101010, 0xFFFFFF, 0xE04040, 0x60FFFF, 0xE060E0, 0x40E040, 0x4040E0, 0xFFFF40, 0xE0A040,
     0x9C7448, 0xFFA0A0, 0x545454, 0x888888, 0xA0FFA0, 0xA0A0FF, 0xC0C0C0},
    /* The screenshots of VICE 3.7 and 3.10 */
    {0x000000, 0xFFFFFF, 0xBD516C, 0x91F5DC, 0xB855F6, 0x77DC46, 0x3E51F0, 0xFFFF5C, 0xC4792D,
     0x8A6700, 0xF08FA6, 0x777777, 0xA5A5A5, 0xC3FF99, 0x8898FF, 0xD5D5D5},
    /* VICE's early one */
    {0x000000, 0xFDFEFC, 0xBE1A24, 0x30E6C6, 0xB41AE2, 0x1FD21E, 0x211BAE, 0xDFF60A, 0xB84104,
     0x6A3304, 0xFE4A57, 0x424540, 0x70746F, 0x59FE59, 0x5F53FE, 0xA4A7A2},
    /* Frodo */
    {0x000000, 0xFFFFFF, 0xCC0000, 0x00FFCC, 0xFF00FF, 0x00CC00, 0x0000CC, 0xFFFF00, 0xFF8800,
     0x884400, 0xFF8888, 0x444444, 0x888888, 0x88FF88, 0x8888FF, 0xCCCCCC},
    /* Deekay */
    {0x000000, 0xFFFFFF, 0x882000, 0x68D0A8, 0xA838A0, 0x50B818, 0x181090, 0xF0E858, 0xA04800,
     0x472B1B, 0xC87870, 0x484848, 0x808080, 0x98FF98, 0x5090D0, 0xB8B8B8},
};

static bool is_transparent(const uint8_t *rgba)
{
    return rgba[3] < 128;
}

static uint32_t rgb_of(const uint8_t *rgba)
{
    return (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
}

/* Squared, with the eye's rough weights for blue, green and red. */
static uint32_t distance(uint32_t one, uint32_t other)
{
    static const int32_t weights[] = {2, 4, 3};
    int32_t sum = 0;
    for (size_t channel = 0; channel < 3; ++channel, one >>= 8, other >>= 8) {
        const int32_t difference = (int32_t)(one & 0xFF) - (int32_t)(other & 0xFF);
        sum += weights[channel] * difference * difference;
    }
    return (uint32_t)sum;
}

static uint8_t nearest(const uint32_t *palette, uint32_t rgb)
{
    uint8_t best = 0;
    for (uint8_t colour = 1; colour < COLOUR_COUNT; ++colour) {
        best = distance(palette[colour], rgb) < distance(palette[best], rgb) ? colour : best;
    }
    return best;
}

static size_t sample_colours(const uint8_t *rgba, size_t pixel_count, uint32_t *samples)
{
    size_t count = 0;
    for (; pixel_count > 0 && count < MAX_SAMPLES; --pixel_count, rgba += 4) {
        size_t at = 0;
        while (at < count && samples[at] != rgb_of(rgba)) {
            ++at;
        }
        if (at == count && !is_transparent(rgba)) {
            samples[count++] = rgb_of(rgba);
        }
    }
    return count;
}

static const uint32_t *choose_palette(const uint8_t *rgba, size_t pixel_count)
{
    uint32_t samples[MAX_SAMPLES];
    const size_t count = sample_colours(rgba, pixel_count, samples);
    const uint32_t *best = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t at = 0; at <= COUNT_OF(other_palettes); ++at) {
        const uint32_t *const palette = at == 0 ? c64_palette : other_palettes[at - 1];
        uint64_t sum = 0;
        for (size_t sample = 0; sample < count; ++sample) {
            sum += distance(samples[sample], palette[nearest(palette, samples[sample])]);
        }
        if (at == 0 || sum < least) {
            least = sum;
            best = palette;
        }
    }
    return best;
}

static void match_colours(const uint8_t *rgba, struct image *image)
{
    const size_t count = image->width * image->height;
    const uint32_t *const palette = choose_palette(rgba, count);
    image->pixels = memory_new(count, 1);
    for (size_t at = 0; at < count; ++at, rgba += 4) {
        if (at > 0 && memcmp(rgba, rgba - 4, 4) == 0) {
            image->pixels[at] = image->pixels[at - 1];
        } else {
            image->pixels[at] =
                is_transparent(rgba) ? COLOUR_TRANSPARENT : nearest(palette, rgb_of(rgba));
        }
    }
}

static bool refuse_damage(struct art_file *file, const png_image *png)
{
    if (strstr(png->message, "beyond end") != NULL) {
        return ART_FAIL(file, "it is cut off after %zu bytes", file->size);
    }
    return ART_FAIL(file, "it is damaged: %s", png->message);
}

bool image_read(struct art_file *file, struct image *image)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, file->bytes, file->size)) {
        return refuse_damage(file, &png);
    }
    *image = (struct image){.width = png.width, .height = png.height, .stretch = 1};
    if ((uint64_t)png.width * png.height > MAX_PIXELS) {
        png_image_free(&png);
        return ART_FAIL(file, "it is %zu x %zu, and the limit is %d pixels", image->width,
                        image->height, MAX_PIXELS);
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    uint8_t *const rgba = memory_new(image->width * image->height, 4);
    const bool ok = png_image_finish_read(&png, NULL, rgba, 0, NULL) || refuse_damage(file, &png);
    if (ok) {
        match_colours(rgba, image);
    }
    free(rgba);
    return ok;
}
