#include <stdlib.h>

#include "app/report/page.h"

enum {
    CELL = 8,
    TEXT_TOP_LINE = 51
};

static void write_base64(const struct buffer *data, FILE *file)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < data->size; at += 3) {
        const size_t left = data->size - at;
        uint32_t bits = 0;
        for (size_t byte = 0; byte < 3; ++byte) {
            bits = bits << 8 | (byte < left ? data->bytes[at + byte] : 0U);
        }
        for (size_t digit = 0; digit < 4; ++digit) {
            fputc(digit <= left ? digits[bits >> (18 - 6 * digit) & 63] : '=', file);
        }
    }
}

static bool cell_differs(struct picture *const screens[2], int32_t left, int32_t top)
{
    for (int32_t y = top < 0 ? 0 : top; y < top + CELL && y < screens[0]->height; ++y) {
        for (int32_t x = left < 0 ? 0 : left; x < left + CELL && x < screens[0]->width; ++x) {
            const uint8_t one = screens[0]->pixels[y][x];
            const uint8_t other = screens[1]->pixels[y][x];
            if (one != other && ((one | other) & PIXEL_PORT_OWNED) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* Outlines each patch of cells that differ, as an SVG path. Returns how many cells there are. */
static size_t outline_cells(struct picture *const screens[2], struct buffer *path)
{
    struct picture *const first = screens[0];
    const enum model model = first->height == PICTURE_MAX_HEIGHT ? MODEL_PAL : MODEL_NTSC;
    const int32_t grid_top = (TEXT_TOP_LINE - picture_line(model, 0)) % CELL - CELL;
    size_t count = 0;
    for (int32_t y = grid_top; y < first->height + CELL; y += CELL) {
        for (int32_t x = 0; x < first->width + CELL; x += CELL) {
            const bool differs = cell_differs(screens, x, y);
            count += differs;
            if (differs != cell_differs(screens, x, y - CELL)) {
                buffer_print(path, "M%d %dh%d", (int)x, (int)y, CELL);
            }
            if (differs != cell_differs(screens, x - CELL, y)) {
                buffer_print(path, "M%d %dv%d", (int)x, (int)y, CELL);
            }
        }
    }
    return count;
}

static void write_picture(const struct picture *picture, const char *path, FILE *file)
{
    struct buffer png;
    struct error unused;
    /* A narrow picture is of a machine whose pixels are twice as wide. */
    const int shown_width = picture->width * (picture->width < picture->height ? 2 : 1);
    fprintf(file,
            "<svg role=\"img\" aria-label=\"screen\" viewBox=\"0 0 %d %d\" "
            "preserveAspectRatio=\"none\" style=\"aspect-ratio:%d/%d\">"
            "<image width=\"%d\" height=\"%d\" href=\"data:image/png;base64,",
            picture->width, picture->height, shown_width, picture->height, picture->width,
            picture->height);
    if (picture_to_png(picture, &png, &unused)) {
        write_base64(&png, file);
    }
    fprintf(file, "\"/><path d=\"%s\"/></svg>", path);
    free(png.bytes);
}

void page_screens(const struct result *result, FILE *file)
{
    struct picture *const *const screens = result->screens;
    if (screens[0] == NULL) {
        return;
    }
    struct buffer path = {0};
    size_t count = 0;
    buffer_print(&path, "%s", "");
    const bool are_alike = screens[1] != NULL && screens[0]->width == screens[1]->width &&
                           screens[0]->height == screens[1]->height;
    if (are_alike) {
        count = outline_cells(screens, &path);
    }
    fputs("<div class=\"screens\">\n", file);
    for (int side = 0; side < 2 && screens[side] != NULL; ++side) {
        const struct box box = result->marks[side];
        char *const marks =
            memory_printf("%sM%d %dh%dv%dh%dz", (const char *)path.bytes, (int)box.x, (int)box.y,
                          (int)box.width, (int)box.height, (int)-box.width);
        const cJSON *const name =
            cJSON_GetArrayItem(cJSON_GetObjectItem(result->details, "sides"), side);
        fputs("<figure>", file);
        write_picture(screens[side], marks, file);
        page_text("<figcaption>", cJSON_IsString(name) ? name->valuestring : "", "", file);
        if (side == 1 && are_alike && count == 0) {
            fputs(": the same picture", file);
        } else if (side == 1 && are_alike) {
            fprintf(file, ": %zu cell%s marked", count,
                    count == 1 ? " differs, and is" : "s differ, and are");
        }
        fputs("</figcaption></figure>\n", file);
        free(marks);
    }
    fputs("</div>\n", file);
    free(path.bytes);
}
