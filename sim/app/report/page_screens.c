#include <stdlib.h>

#include "analysis/compare/cells.h"
#include "app/report/page.h"

#define LEAST_ZOOM 2 /* that is worth a second pair of pictures */
#define MOST_ZOOM 6
#define ZOOM_MARGIN 8 /* pixels that are shown round the difference */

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

/* The part `view` of a picture, with an SVG path over it. */
static void write_picture(const struct picture *picture, struct box view, const char *path,
                          FILE *file)
{
    struct buffer png;
    struct error unused;
    fprintf(file,
            "<svg role=\"img\" aria-label=\"screen\" viewBox=\"%d %d %d %d\" "
            "preserveAspectRatio=\"none\" style=\"aspect-ratio:%d/%d\">"
            "<image width=\"%d\" height=\"%d\" href=\"data:image/png;base64,",
            (int)view.x, (int)view.y, (int)view.width, (int)view.height,
            (int)view.width * picture_pixel_width(picture), (int)view.height, picture->width,
            picture->height);
    if (picture_to_png(picture, &png, &unused)) {
        write_base64(&png, file);
    }
    fprintf(file, "\"/><path d=\"%s\"/></svg>", path);
    free(png.bytes);
}

/* `note` follows the second side's name. */
static void write_pair(const struct result *result, struct box view, const char *outline,
                       const char *note, FILE *file)
{
    fputs("<div class=\"screens\">\n", file);
    for (int side = 0; side < 2 && result->screens[side] != NULL; ++side) {
        const struct picture *const picture = result->screens[side];
        const struct box box = result->marks[side];
        char *const marks = memory_printf("%sM%d %dh%dv%dh%dz", outline, (int)box.x, (int)box.y,
                                          (int)box.width, (int)box.height, (int)-box.width);
        const cJSON *const name =
            cJSON_GetArrayItem(cJSON_GetObjectItem(result->details, "sides"), side);
        fputs("<figure>", file);
        write_picture(picture,
                      view.width > 0 ? view : (struct box){0, 0, picture->width, picture->height},
                      marks, file);
        page_text("<figcaption>", cJSON_IsString(name) ? name->valuestring : "", "", file);
        fprintf(file, "%s</figcaption></figure>\n", side == 1 ? note : "");
        free(marks);
    }
    fputs("</div>\n", file);
}

/* Where a part so long begins that has `middle` in its middle, but stays within the whole. */
static int32_t start_around(int32_t middle, int32_t part, int32_t whole)
{
    const int32_t start = middle - part / 2;
    return start < 0 ? 0 : (start > whole - part ? whole - part : start);
}

static void write_zoom(const struct result *result, struct box bounds, const char *outline,
                       FILE *file)
{
    const struct picture *const picture = result->screens[0];
    for (int32_t zoom = MOST_ZOOM; zoom >= LEAST_ZOOM; --zoom) {
        struct box view = {.width = picture->width / zoom, .height = picture->height / zoom};
        if (bounds.width + 2 * ZOOM_MARGIN <= view.width &&
            bounds.height + 2 * ZOOM_MARGIN <= view.height) {
            view.x = start_around(bounds.x + bounds.width / 2, view.width, picture->width);
            view.y = start_around(bounds.y + bounds.height / 2, view.height, picture->height);
            fprintf(file, "<h2>The difference, %d times as large</h2>\n", (int)zoom);
            write_pair(result, view, outline, "", file);
            return;
        }
    }
}

void page_screens(const struct result *result, FILE *file)
{
    struct picture *const *const screens = result->screens;
    if (screens[0] == NULL) {
        return;
    }
    struct differing_cells cells = {0};
    struct buffer outline = {0};
    char note[64] = "";
    if (screens[1] != NULL && screens[0]->width == screens[1]->width &&
        screens[0]->height == screens[1]->height) {
        cells = differing_cells_find(screens[0], screens[1]);
        snprintf(note, sizeof note, cells.count == 0 ? ": the same picture" : ": %zu cell%s marked",
                 cells.count, cells.count == 1 ? " differs, and is" : "s differ, and are");
    }
    buffer_print(&outline, "%s", "");
    for (size_t at = 0; at < cells.edge_count; ++at) {
        const struct box edge = cells.edges[at];
        buffer_print(&outline, "M%d %dl%d %d", (int)edge.x, (int)edge.y, (int)edge.width,
                     (int)edge.height);
    }
    write_pair(result, (struct box){0}, (const char *)outline.bytes, note, file);
    if (cells.count > 0) {
        write_zoom(result, cells.bounds, (const char *)outline.bytes, file);
    }
    free(outline.bytes);
    free(cells.edges);
}
