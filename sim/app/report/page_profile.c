/* A profile as a page: its figures, a chart of the frames, and the table of functions. */
#include <inttypes.h>

#include "app/report/chart.h"
#include "app/report/page.h"
#include "base/file.h"
#include "base/text.h"

/* In the chart's own units. */
enum chart_layout {
    LEFT = 70,
    TOP = 12,
    WIDTH = 3 * PROFILE_COLUMNS,
    HEIGHT = 300,
    RIGHT_MARGIN = 80,
    BOTTOM_MARGIN = 46
};

static double y_of(uint64_t cycles, uint64_t top_cycles)
{
    return TOP + HEIGHT * (1 - (double)cycles / (double)top_cycles);
}

static void write_axes(const struct profile *profile, uint64_t step, uint64_t top, FILE *file)
{
    for (uint64_t cycles = 0; cycles <= top; cycles += step) {
        fprintf(file,
                "<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>"
                "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%" PRIu64 "</text>\n",
                LEFT, LEFT + WIDTH, y_of(cycles, top), y_of(cycles, top), LEFT - 8,
                y_of(cycles, top) + 5, cycles);
    }
    const uint64_t frame_step = chart_step(profile->frames);
    for (uint64_t frame = 0; frame <= profile->frames; frame += frame_step) {
        fprintf(file, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%" PRIu64 "</text>\n",
                LEFT + WIDTH * (double)frame / (double)profile->frames, TOP + HEIGHT + 20, frame);
    }
    fprintf(file, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">frame</text>\n", LEFT + WIDTH / 2,
            TOP + HEIGHT + 40);
}

/* Each has a title, which a browser shows under the pointer. */
static void write_columns(const struct profile *profile, uint64_t top, FILE *file)
{
    const double frame_width = WIDTH / (double)profile->frames;
    const struct profile_column *column = profile->columns;
    for (uint64_t before = 0; before < profile->frames; before += column++->frames) {
        const uint64_t heights[] = {column->worst, column->total / column->frames};
        const bool is_over = profile->budget != 0 && column->worst > profile->budget;
        if (column->frames > 1) {
            fprintf(file,
                    "<g><title>frames %" PRIu64 " to %" PRIu64 ": worst %" PRIu64 ", mean %" PRIu64
                    "</title>",
                    before + 1, before + column->frames, heights[0], heights[1]);
        } else {
            fprintf(file, "<g><title>frame %" PRIu64 ": %" PRIu64 "</title>", before + 1,
                    heights[0]);
        }
        for (size_t at = 0; at < (is_over && column->frames == 1 ? 1 : 2); ++at) {
            fprintf(file,
                    "<rect class=\"%s\" x=\"%.2f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\"/>",
                    at == 1 ? "mean" : (is_over ? "over" : "worst"),
                    LEFT + frame_width * (double)before, y_of(heights[at], top),
                    frame_width * (double)column->frames, TOP + HEIGHT - y_of(heights[at], top));
        }
        fputs("</g>\n", file);
    }
}

static void write_limit(const char *name, uint32_t cycles, uint64_t top, FILE *file)
{
    if (cycles != 0 && cycles <= top) {
        const double y = y_of(cycles, top);
        fprintf(file,
                "<line class=\"limit\" x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>"
                "<text x=\"%d\" y=\"%.1f\">%s</text>\n",
                LEFT, LEFT + WIDTH, y, y, LEFT + WIDTH + 8, y + 5, name);
    }
}

static void write_chart(const struct summary *summary, FILE *file)
{
    const struct profile *const profile = &summary->profile;
    const uint64_t highest = profile->worst > profile->budget ? profile->worst : profile->budget;
    const uint64_t step = chart_step(highest);
    const uint64_t top = (highest / step + 1) * step;
    fprintf(file,
            "<h2>Cycles by frame</h2>\n<svg class=\"chart\" role=\"img\" "
            "aria-label=\"cycles by frame\" viewBox=\"0 0 %d %d\">\n",
            LEFT + WIDTH + RIGHT_MARGIN, TOP + HEIGHT + BOTTOM_MARGIN);
    write_axes(profile, step, top, file);
    write_columns(profile, top, file);
    write_limit("budget", profile->budget, top, file);
    write_limit("one scan", model_frame_cycles(summary->model), top, file);
    fputs("</svg>\n", file);
    if (profile->column_shift > 0) {
        fprintf(file,
                "<p class=\"same\">Each bar is %" PRIu64
                " frames: their mean is solid, and their worst is pale.</p>\n",
                (uint64_t)1 << profile->column_shift);
    }
}

static void write_functions(const struct summary *summary, FILE *file)
{
    const double frames = (double)summary->profile.frames;
    const double total = summary->profile.total > 0 ? (double)summary->profile.total : 1;
    fputs("<h2>Cycles a frame, by function</h2>\n<div class=\"wide\"><table>\n<thead><tr>"
          "<th>function</th><th></th><th>share</th><th>own</th><th>with callees</th>"
          "<th>calls</th><th>worst frame</th></tr></thead>\n<tbody>\n",
          file);
    for (size_t at = 0; at < summary->functions.count; ++at) {
        const struct function_cost *const cost = &summary->functions.costs[at];
        page_text("<tr><th>", cost->name, " ", file);
        page_text("<span class=\"same\">", cost->path != NULL ? path_name(cost->path) : "",
                  "</span></th>", file);
        fprintf(file,
                "<td class=\"share\"><div style=\"width:%.1f%%\"></div></td><td>%.1f%%</td>"
                "<td>%.1f</td><td>%.1f</td><td>%.2f</td><td>%" PRIu64 "</td></tr>\n",
                100 * (double)cost->own / ((double)summary->functions.costs[0].own + 1),
                100 * (double)cost->own / total, (double)cost->own / frames,
                (double)cost->with_callees / frames, (double)cost->calls / frames,
                cost->own_in_worst_frame);
    }
    fputs("</tbody>\n</table></div>\n", file);
}

void page_write_profile(const struct summary *summary, FILE *file)
{
    const struct profile *const profile = &summary->profile;
    page_begin("profile", summary->name, file);
    page_text("<header>\n<h1>twin64 profile ", summary->name, "</h1>\n", file);
    fprintf(file, "<p>%" PRIu64 " frame%s, %s, on ", profile->frames, plural_of(profile->frames),
            model_timing(summary->model).name);
    page_text("", summary->description, "</p>\n</header>\n<main class=\"card\">\n", file);
    fprintf(file,
            "<dl><dt>worst</dt><dd>%" PRIu32 " cycles, at frame %" PRIu64 ": %.0f%% of a scan</dd>"
            "<dt>99%%</dt><dd>%" PRIu32 "</dd><dt>median</dt><dd>%" PRIu32 "</dd>",
            profile->worst, profile->worst_frame,
            100.0 * profile->worst / model_frame_cycles(summary->model),
            profile_percentile(profile, 99), profile_percentile(profile, 50));
    if (profile->budget != 0) {
        fprintf(file, "<dt>budget</dt><dd>%" PRIu32 "; frames over it: %" PRIu64 "</dd>",
                profile->budget, profile->frames_over);
    }
    fputs("</dl>\n", file);
    write_chart(summary, file);
    if (summary->functions.count > 0) {
        write_functions(summary, file);
    }
    page_end(file);
}
