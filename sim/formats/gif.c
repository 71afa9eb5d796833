#include "formats/gif.h"

#include <stdlib.h>
#include <string.h>

#include <gif_lib.h>

#include "base/file.h"

/* In the format's hundredths of a second. */
enum {
    SHORTEST_DELAY = 2,
    LONGEST_DELAY = 60000
};

struct gif {
    struct output output;
    GifFileType *file;
    int width;
    int height;
    uint8_t unchanged; /* the transparent colour */
    uint8_t *shown;    /* by the images written so far */
    uint8_t *pending;  /* written once its delay is known */
    uint8_t *incoming;
    double seconds;        /* of all that was added */
    uint64_t pending_time; /* when that is first shown */
};

static int write_bytes(GifFileType *file, const GifByteType *bytes, int size)
{
    return (int)fwrite(bytes, 1, (size_t)size, file->UserData);
}

static bool check(const struct gif *gif, bool ok, struct error *error)
{
    return ok || FAIL(error, STATUS_BAD_INPUT, "cannot write %s", gif->output.path);
}

struct gif *gif_open(const char *path, struct error *error)
{
    struct gif *const gif = memory_new(1, sizeof *gif);
    if (output_open(&gif->output, path, error)) {
        gif->file = EGifOpen(gif->output.file, write_bytes, NULL);
    }
    if (gif->file == NULL) {
        output_close(&gif->output, false, error);
        free(gif);
        return NULL;
    }
    return gif;
}

static bool write_header(struct gif *gif, const struct picture *picture, size_t count)
{
    gif->width = picture->width * picture_pixel_width(picture) * (int)count;
    gif->height = picture->height;
    gif->unchanged = picture->colour_count;
    const size_t size = (size_t)gif->width * (size_t)gif->height;
    gif->shown = memset(memory_new(size, 1), gif->unchanged, size);
    gif->pending = memset(memory_new(size, 1), gif->unchanged, size);
    gif->incoming = memory_new(size, 1);
    GifColorType colours[2 * (PIXEL_COLOUR + 1)] = {0};
    for (size_t at = 0; at < picture->colour_count; ++at) {
        const uint32_t rgb = picture->palette[at];
        colours[at] = (GifColorType){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb};
    }
    const int bits = GifBitSize(picture->colour_count + 1);
    const ColorMapObject map = {1 << bits, bits, false, colours};
    EGifSetGifVersion(gif->file, true);
    /* The extension that makes it loop for ever. */
    return EGifPutScreenDesc(gif->file, gif->width, gif->height, 8, 0, &map) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif->file, 3, (const uint8_t[]){1, 0, 0}) &&
           EGifPutExtensionTrailer(gif->file);
}

/* Round all that is pending and not yet shown. An image has one pixel at least. */
static struct box changed_box(const struct gif *gif)
{
    int left = gif->width;
    int top = gif->height;
    int right = 0;
    int bottom = 0;
    for (int y = 0, at = 0; y < gif->height; ++y) {
        for (int x = 0; x < gif->width; ++x, ++at) {
            if (gif->pending[at] != gif->shown[at]) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x > right ? x : right;
                bottom = y;
            }
        }
    }
    return left <= right ? (struct box){left, top, right - left + 1, bottom - top + 1}
                         : (struct box){0, 0, 1, 1};
}

static bool write_pending(struct gif *gif, uint64_t delay)
{
    const struct box box = changed_box(gif);
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, (int)delay, gif->unchanged},
                       control);
    bool ok = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
              EGifPutImageDesc(gif->file, box.x, box.y, box.width, box.height, false, NULL);
    uint8_t *const row = memory_new((size_t)box.width, 1);
    for (int y = box.y; ok && y < box.y + box.height; ++y) {
        for (int x = 0, at = y * gif->width + box.x; x < box.width; ++x, ++at) {
            row[x] = gif->pending[at] != gif->shown[at] ? gif->pending[at] : gif->unchanged;
            gif->shown[at] = gif->pending[at];
        }
        ok = EGifPutLine(gif->file, row, box.width);
    }
    free(row);
    gif->pending_time += delay;
    return ok;
}

static uint64_t pending_delay(const struct gif *gif)
{
    return (uint64_t)(gif->seconds * 100 + 0.5) - gif->pending_time;
}

bool gif_add(struct gif *gif, const struct picture *const *pictures, size_t count, double seconds,
             struct error *error)
{
    bool ok = gif->shown != NULL || write_header(gif, pictures[0], count);
    const int side_width = gif->width / (int)count;
    const int shift = picture_pixel_width(pictures[0]) - 1;
    uint8_t *to = gif->incoming;
    for (int y = 0; y < gif->height; ++y) {
        for (size_t side = 0; side < count; ++side) {
            for (int x = 0; x < side_width; ++x) {
                *to++ = pictures[side]->pixels[y][x >> shift] & PIXEL_COLOUR;
            }
        }
    }
    const size_t size = (size_t)(to - gif->incoming);
    const uint64_t delay = pending_delay(gif);
    if (delay >= LONGEST_DELAY ||
        (delay >= SHORTEST_DELAY && memcmp(gif->incoming, gif->pending, size) != 0)) {
        ok = ok && write_pending(gif, delay);
    }
    memcpy(gif->pending, gif->incoming, size);
    gif->seconds += seconds;
    return check(gif, ok, error);
}

bool gif_close(struct gif *gif, bool keep, struct error *error)
{
    if (gif == NULL) {
        return keep;
    }
    const uint64_t delay = pending_delay(gif);
    keep = keep && (gif->shown != NULL ||
                    FAIL(error, STATUS_BAD_INPUT, "there is no frame for %s", gif->output.path));
    keep = keep &&
           check(gif, write_pending(gif, delay > SHORTEST_DELAY ? delay : SHORTEST_DELAY), error);
    const bool has_closed = EGifCloseFile(gif->file, NULL) == GIF_OK;
    keep = output_close(&gif->output, keep && check(gif, has_closed, error), error);
    free(gif->shown);
    free(gif->pending);
    free(gif->incoming);
    free(gif);
    return keep;
}
