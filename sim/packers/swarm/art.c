#include "art.h"

#include <string.h>

#include "swarm.h"

enum {
    PLAYFIELD_BITS = 20,
    DIGIT_WIDTH = 3,
    BLOCK_COLOUR = 0x0C
};

uint8_t art_colour(struct pack *pack, const cJSON *item)
{
    return (uint8_t)pack_number(pack, item, 0, UINT8_MAX);
}

/* A row holds images separated by spaces. Returns their count. The left pixel is the high bit. */
static size_t read_row(struct pack *pack, const cJSON *item, size_t width, uint32_t *images,
                       size_t max_count)
{
    const char *at = pack_string(pack, item);
    size_t count = 0;
    while (*(at += strspn(at, " ")) != '\0' || count == 0) {
        const size_t length = strcspn(at, " ");
        if (count == max_count) {
            pack_fail(pack, item, "a row holds %zu image%s at most", count, count == 1 ? "" : "s");
        }
        if (strspn(at, ".#") < length) {
            pack_fail(pack, item, "a pixel is '.' or '#'");
        }
        if (length != width) {
            pack_fail(pack, item, "%zu pixels, but an image here is %zu wide", length, width);
        }
        images[count] = 0;
        for (size_t left = width; left > 0; --left) {
            images[count] = images[count] << 1 | (*at++ == '#');
        }
        ++count;
    }
    return count;
}

/* Looks share rows wherever they can, so that blocks of any heights cost only the tallest. */
static void store_rows(struct pack *pack, const cJSON *item, const uint8_t *rows, size_t count,
                       size_t look)
{
    size_t used = 0;
    for (size_t other = 0; other < VCS_LOOKS; ++other) {
        used = data.look_end[other] > used ? data.look_end[other] : used;
    }
    size_t start = 0;
    while (memcmp(data.rows + start, rows, count < used - start ? count : used - start) != 0) {
        ++start;
    }
    if (start + count > VCS_ROWS) {
        pack_fail(pack, item, "no room: the ROM holds %d rows of sprites in all", VCS_ROWS);
    }
    memcpy(data.rows + start, rows, count);
    data.look_start[look] = (uint8_t)start;
    data.look_end[look] = (uint8_t)(start + count);
}

const cJSON *art_find_sprite(struct pack *pack, const cJSON *root, const cJSON *name)
{
    const cJSON *const sprite =
        pack_optional(pack_optional(root, "sprites"), pack_string(pack, name));
    if (sprite == NULL) {
        pack_fail(pack, name, "\"sprites\" has no '%s'", name->valuestring);
    }
    return sprite;
}

void art_pack_sprite(struct pack *pack, const cJSON *sprite, size_t rows, size_t look, size_t count)
{
    const cJSON *const list = pack_member(pack, pack_object(pack, sprite, "colour rows"), "rows");
    pack_array(pack, list, rows == ANY_ROWS ? 1 : rows, rows == ANY_ROWS ? VCS_LINES : rows,
               "rows");
    uint8_t frames[2][VCS_LINES];
    size_t height = 0;
    size_t frame_count = 0;
    for (const cJSON *row = list->child; row != NULL; row = row->next) {
        uint32_t images[2];
        const size_t found = read_row(pack, row, SPRITE_WIDTH, images, 2);
        if (height > 0 && found != frame_count) {
            pack_fail(pack, row, "the rows do not all have the same number of images");
        }
        frame_count = found;
        frames[0][height] = (uint8_t)images[0];
        frames[1][height++] = (uint8_t)images[found - 1];
    }
    for (size_t frame = 0; frame < count; ++frame) {
        store_rows(pack, sprite, frames[frame], height, look + frame);
        data.look_colour[look + frame] = art_colour(pack, pack_member(pack, sprite, "colour"));
    }
}

void art_pack_block(struct pack *pack, const cJSON *item, size_t rows, size_t look)
{
    uint8_t solid[VCS_LINES];
    memset(solid, 0xFF, sizeof solid);
    store_rows(pack, item, solid, rows, look);
    data.look_colour[look] = BLOCK_COLOUR;
}

static uint8_t reversed(uint32_t byte)
{
    uint32_t result = 0;
    for (size_t bit = 0; bit < 8; ++bit) {
        result = result << 1 | (byte >> bit & 1);
    }
    return (uint8_t)result;
}

/* The TIA shows PF0's high half and PF2 from the lowest bit up, and PF1 from the highest down. */
void art_pack_playfield(struct pack *pack, const cJSON *rows)
{
    const size_t count = pack_array(pack, rows, 1, VCS_LINES, "rows");
    for (size_t line = 0; line < VCS_LINES; ++line) {
        uint32_t bits = 0;
        read_row(pack, cJSON_GetArrayItem(rows, (int)(line * count / VCS_LINES)), PLAYFIELD_BITS,
                 &bits, 1);
        data.playfield_0[VCS_SETUP + line] = reversed(bits >> 16);
        data.playfield_1[VCS_SETUP + line] = (uint8_t)(bits >> 8);
        data.playfield_2[VCS_SETUP + line] = reversed(bits);
    }
}

void art_pack_digits(struct pack *pack, const cJSON *rows)
{
    pack_array(pack, rows, VCS_DIGIT_ROWS, VCS_DIGIT_ROWS, "rows");
    uint8_t *to = data.digits;
    for (const cJSON *row = rows->child; row != NULL; row = row->next) {
        uint32_t digits[10];
        if (read_row(pack, row, DIGIT_WIDTH, digits, 10) != 10) {
            pack_fail(pack, row, "a row holds all ten digits");
        }
        for (size_t digit = 0; digit < 10; ++digit) {
            *to++ = (uint8_t)(digits[digit] * 0x11);
        }
    }
}
