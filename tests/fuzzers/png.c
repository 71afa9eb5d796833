/*
 * PNGs. A changed byte mostly breaks a checksum, so the bytes are also made the pixels of a sound
 * one: the first chooses its name, the second its size, and the rest are repeated to fill it.
 */
#include "formats/picture.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const names[] = {"a.png", "a.sprites.png", "a.map.png", "a.multicolour.png"};
    static const uint16_t sizes[][2] = {{8, 8},   {32, 16},   {24, 21},
                                        {48, 42}, {160, 200}, {320, 200}};
    static struct picture picture;
    fuzz_art(names[0], bytes, size);
    if (size < 3) {
        return 0;
    }
    picture_begin_c64(&picture, MODEL_PAL);
    picture.width = sizes[bytes[1] % COUNT_OF(sizes)][0];
    picture.height = sizes[bytes[1] % COUNT_OF(sizes)][1];
    const size_t pixel_width = 1 + (bytes[0] >> 7);
    for (size_t at = 0; at < (size_t)picture.width * picture.height; ++at) {
        picture.pixels[at / picture.width][at % picture.width] =
            bytes[2 + at / pixel_width % (size - 2)] & 15;
    }
    struct buffer png;
    struct error error;
    if (picture_to_png(&picture, &png, &error)) {
        fuzz_art(names[bytes[0] % COUNT_OF(names)], png.bytes, png.size);
    }
    free(png.bytes);
    return 0;
}
