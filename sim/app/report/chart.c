#include "app/report/chart.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <twin64/chips.h>

enum chart_layout {
    LEFT = 58,
    TOP = 36,
    BOTTOM = 232,
    MARGIN = 6,
    LINE_HEIGHT = 12,
    MOST_STEPS = 6
};

enum ink {
    INK_PAPER,
    INK_TEXT,
    INK_FAINT,
    INK_GRID,
    INK_MEAN,
    INK_WORST,
    INK_OVER,
    INK_LIMIT
};

static const uint32_t palette[] = {0x15151F, 0xF0F0F0, 0x9A9AAA, 0x30303E,
                                   0x75CEC8, 0x4A4FB0, 0xE8606A, 0xEDF171};

struct chart {
    struct picture *picture;
    const uint8_t *glyphs;
    uint64_t top_cycles;
};

static void fill(const struct chart *chart, int x, int y, int width, int height, enum ink ink)
{
    for (int row = y; row < y + height; ++row) {
        memset(&chart->picture->pixels[row][x], (int)ink, (size_t)width);
    }
}

/* A negative x is where the text ends. Returns where it does. */
static PRINTF_LIKE(5, 6) int write_text(const struct chart *chart, int x, int y, enum ink ink,
                                        const char *format, ...)
{
    char text[PICTURE_WIDTH / GLYPH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    x = x < 0 ? -x - (int)strlen(text) * GLYPH_SIZE : x;
    for (const char *at = text; *at != '\0' && x + GLYPH_SIZE <= PICTURE_WIDTH;
         ++at, x += GLYPH_SIZE) {
        const uint8_t *const glyph = chart->glyphs + toupper((unsigned char)*at) % 64 * GLYPH_SIZE;
        for (int dot = 0; x >= 0 && dot < GLYPH_SIZE * GLYPH_SIZE; ++dot) {
            if (glyph[dot / GLYPH_SIZE] << dot % GLYPH_SIZE & 0x80) {
                fill(chart, x + dot % GLYPH_SIZE, y + dot / GLYPH_SIZE, 1, 1, ink);
            }
        }
    }
    return x;
}

static int y_of(const struct chart *chart, uint64_t cycles)
{
    return BOTTOM - (int)((cycles * (BOTTOM - TOP) + chart->top_cycles / 2) / chart->top_cycles);
}

uint64_t chart_step(uint64_t highest)
{
    uint64_t step = 1;
    for (int nth = 0; step * MOST_STEPS < highest; ++nth) {
        step = nth % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    return step;
}

static void draw_scale(struct chart *chart, uint64_t highest)
{
    const uint64_t step = chart_step(highest);
    chart->top_cycles = (highest / step + 1) * step;
    for (uint64_t cycles = 0; cycles <= chart->top_cycles; cycles += step) {
        const int y = y_of(chart, cycles);
        const bool is_short = step >= 100000;
        fill(chart, LEFT, y, PROFILE_COLUMNS, 1, INK_GRID);
        write_text(chart, -(LEFT - 4), y - GLYPH_SIZE / 2, INK_FAINT, "%" PRIu64 "%s",
                   is_short ? cycles / 1000 : cycles, is_short ? "K" : "");
    }
}

static void draw_frames(const struct chart *chart, const struct profile *profile)
{
    const uint64_t used = ((profile->frames - 1) >> profile->column_shift) + 1;
    for (int x = 0; x < PROFILE_COLUMNS; ++x) {
        const struct profile_column *const column =
            &profile->columns[(uint64_t)x * used / PROFILE_COLUMNS];
        const bool is_over = profile->budget != 0 && column->worst > profile->budget;
        const int worst = y_of(chart, column->worst);
        const int mean = y_of(chart, column->total / column->frames);
        fill(chart, LEFT + x, worst, 1, BOTTOM - worst, is_over ? INK_OVER : INK_WORST);
        if (!is_over || profile->column_shift > 0) {
            fill(chart, LEFT + x, mean, 1, BOTTOM - mean, INK_MEAN);
        }
    }
}

static void draw_limit(const struct chart *chart, uint32_t cycles, enum ink ink)
{
    for (int x = 0; x < PROFILE_COLUMNS; x += 8) {
        fill(chart, LEFT + x, y_of(chart, cycles), 5, 1, ink);
    }
}

static int draw_key(const struct chart *chart, int x, enum ink ink, const char *name)
{
    const int y = BOTTOM + 2 * LINE_HEIGHT;
    fill(chart, x, y + 1, 6, 6, ink);
    return write_text(chart, x + 10, y, INK_FAINT, "%s", name) + 14;
}

void chart_draw(struct picture *picture, const struct profile *profile, const char *name,
                enum model model, const uint8_t *glyphs)
{
    struct chart chart = {picture, glyphs, 0};
    const uint32_t scan = model_frame_cycles(model);
    *picture = (struct picture){.width = PICTURE_WIDTH,
                                .height = PICTURE_MAX_HEIGHT,
                                .palette = palette,
                                .colour_count = COUNT_OF(palette)};
    write_text(&chart, MARGIN, MARGIN, INK_TEXT, "%.28s: cycles by frame", name);
    write_text(&chart, MARGIN, MARGIN + LINE_HEIGHT, INK_FAINT,
               "worst %" PRIu32 " at %" PRIu64 ", median %" PRIu32, profile->worst,
               profile->worst_frame, profile_percentile(profile, 50));
    draw_scale(&chart, profile->worst > profile->budget ? profile->worst : profile->budget);
    draw_frames(&chart, profile);
    write_text(&chart, LEFT, BOTTOM + MARGIN, INK_FAINT, "1");
    write_text(&chart, -(LEFT + PROFILE_COLUMNS), BOTTOM + MARGIN, INK_FAINT, "%" PRIu64,
               profile->frames);
    int x = LEFT;
    if (profile->column_shift > 0) {
        x = draw_key(&chart, draw_key(&chart, x, INK_MEAN, "mean"), INK_WORST, "worst");
    }
    if (profile->budget != 0) {
        draw_limit(&chart, profile->budget, INK_OVER);
        x = draw_key(&chart, x, INK_OVER, "budget");
    }
    if (scan <= chart.top_cycles) {
        draw_limit(&chart, scan, INK_LIMIT);
        draw_key(&chart, x, INK_LIMIT, "one scan");
    }
}
