#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/report/excerpt.h"
#include "app/report/page.h"
#include "app/report/registers.h"
#include "base/json.h"
#include "formats/trace/spelling.h"

static bool is_joystick(const char *field)
{
    return strcmp(field, "joy") == 0 || strcmp(field, "joy2") == 0;
}

static void write_name(const char *field, FILE *file)
{
    char purpose[REGISTER_NAME_SIZE];
    page_text("<tr><th>", field, "", file);
    if (register_name_in(field, purpose)) {
        fprintf(file, " <span class=\"same\">%s</span>", purpose);
    }
    fputs("</th>", file);
}

static void write_value(const char *class, const char *field, const cJSON *number, FILE *file)
{
    char name[JOY_NAME_SIZE];
    fprintf(file, "<td class=\"%s\">", class);
    if (cJSON_IsNumber(number) && is_joystick(field) && (number->valueint & ~JOY_ALL) == 0) {
        /* One under another, so that the table stays narrow. */
        const char *next =
            number->valueint != 0 ? joy_name((uint8_t)number->valueint, name) : "none";
        for (; *next != '\0'; ++next) {
            fputs(*next == '+' ? "<br>" : (char[]){*next, '\0'}, file);
        }
    } else if (cJSON_IsNumber(number)) {
        fprintf(file, "%.0f", number->valuedouble);
    }
    fputs("</td>", file);
}

static const char *side_name(const struct result *result, int side)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(result->details, "sides"), side)->valuestring;
}

static const cJSON *value_of(const cJSON *difference, int side)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(difference, "values"), side);
}

static void write_differences(const struct result *result, const cJSON *divergence, FILE *file)
{
    const cJSON *const differences = cJSON_GetObjectItem(divergence, "differences");
    fputs("<h2>What differs</h2>\n", file);
    if (json_text(divergence, "fault") != NULL) {
        page_text("<pre>", json_text(divergence, "fault"), "</pre>\n", file);
        return;
    }
    page_text("<div class=\"wide\"><table>\n<thead><tr><th>field</th><th>before</th><th>",
              side_name(result, 0), "</th>", file);
    page_text("<th>", side_name(result, 1), "</th></tr></thead>\n<tbody>\n", file);
    for (const cJSON *difference = differences->child; difference; difference = difference->next) {
        const char *const field = json_text(difference, "field");
        write_name(field, file);
        write_value("same", field, cJSON_GetObjectItem(difference, "before"), file);
        write_value("ours", field, value_of(difference, 0), file);
        write_value("differs", field, value_of(difference, 1), file);
        fputs("</tr>\n", file);
    }
    fputs("</tbody>\n</table></div>\n", file);
    const int more = cJSON_GetObjectItem(divergence, "difference_count")->valueint -
                     cJSON_GetArraySize(differences);
    if (more > 0) {
        fprintf(file, "<p class=\"same\">and %d more</p>\n", more);
    }
}

static const cJSON *find_difference(const cJSON *divergence, const char *field)
{
    const cJSON *difference = cJSON_GetObjectItem(divergence, "differences")->child;
    while (difference != NULL && strcmp(json_text(difference, "field"), field) != 0) {
        difference = difference->next;
    }
    return difference;
}

enum interest {
    INTEREST_DIFFERS,
    INTEREST_CHANGES,
    INTEREST_NONE
};

/* One field's value in each row of the history. Every row has the same fields in the same order. */
struct series {
    const cJSON *values[16];
    size_t count;
};

static enum interest interest_of(const cJSON *divergence, const struct series *series)
{
    const char *const field = series->values[0]->string;
    bool changes = is_joystick(field);
    for (size_t at = 1; at < series->count; ++at) {
        changes |= series->values[at]->valuedouble != series->values[0]->valuedouble;
    }
    return find_difference(divergence, field) != NULL ? INTEREST_DIFFERS
           : changes                                  ? INTEREST_CHANGES
                                                      : INTEREST_NONE;
}

static void write_series(const cJSON *divergence, const struct series *series, FILE *file)
{
    const char *const field = series->values[0]->string;
    const cJSON *const difference = find_difference(divergence, field);
    write_name(field, file);
    for (size_t at = 0; at < series->count; ++at) {
        const bool is_new =
            at == 0 || series->values[at]->valuedouble != series->values[at - 1]->valuedouble;
        write_value(is_new ? "ours" : "same", field, series->values[at], file);
    }
    write_value(difference != NULL ? "differs" : "same", field, value_of(difference, 1), file);
    fputs("</tr>\n", file);
}

/* Returns how many fields there are of this interest, of which it writes up to `room`. */
static size_t write_all_series(const cJSON *divergence, struct series series,
                               enum interest interest, size_t room, FILE *file)
{
    size_t count = 0;
    while (series.values[0]->next != NULL) {
        for (size_t at = 0; at < series.count; ++at) {
            series.values[at] = series.values[at]->next;
        }
        if (interest_of(divergence, &series) == interest && count++ < room) {
            write_series(divergence, &series, file);
        }
    }
    return count;
}

static void write_history(const struct result *result, const cJSON *divergence, FILE *file)
{
    enum {
        MOST_CHANGING = 32,
        MOST_CONSTANT = 8
    };
    const cJSON *const history = cJSON_GetObjectItem(divergence, "history");
    struct series frames = {0};
    for (const cJSON *row = history != NULL ? history->child : NULL;
         row != NULL && frames.count < COUNT_OF(frames.values); row = row->next) {
        frames.values[frames.count++] = row->child;
    }
    if (frames.count == 0) {
        return;
    }
    page_text("<h2>The frames before</h2>\n<div class=\"wide\"><table>\n<thead><tr><th>",
              frames.values[0]->string, "</th>", file);
    for (size_t at = 0; at < frames.count; ++at) {
        fprintf(file, "<th>%.0f</th>", frames.values[at]->valuedouble);
    }
    page_text("<th>", side_name(result, 1), "</th></tr></thead>\n<tbody>\n", file);
    write_all_series(divergence, frames, INTEREST_DIFFERS, SIZE_MAX, file);
    const size_t changing =
        write_all_series(divergence, frames, INTEREST_CHANGES, MOST_CHANGING, file);
    const size_t constant =
        write_all_series(divergence, frames, INTEREST_NONE, MOST_CONSTANT, file);
    fputs("</tbody>\n</table></div>\n", file);
    if (changing > MOST_CHANGING || constant > MOST_CONSTANT) {
        fprintf(file, "<p class=\"same\">and %zu more fields, which --json gives</p>\n",
                (changing > MOST_CHANGING ? changing - MOST_CHANGING : 0) +
                    (constant > MOST_CONSTANT ? constant - MOST_CONSTANT : 0));
    }
}

static void write_scope(const struct result *result, FILE *file)
{
    static const char *const terms[][2] = {{"compared", "compared"},
                                           {"not_compared", "not compared"},
                                           {"on", "on"},
                                           {"model", "model"}};
    fprintf(file, "<h2>What was compared</h2>\n<dl><dt>differing</dt><dd>%.0f of %.0f</dd>\n",
            cJSON_GetObjectItem(result->details, "divergent_frames")->valuedouble,
            (double)result->frames);
    for (size_t at = 0; at < COUNT_OF(terms); ++at) {
        if (json_text(result->details, terms[at][0]) != NULL) {
            fprintf(file, "<dt>%s</dt>", terms[at][1]);
            page_text("<dd>", json_text(result->details, terms[at][0]), "</dd>\n", file);
        }
    }
    fputs("</dl>\n", file);
}

static void write_source(const cJSON *place, FILE *file)
{
    struct excerpt excerpt;
    if (!excerpt_read(&excerpt, place, NULL)) {
        return;
    }
    page_text("\n", json_text(place, "file"), "\n", file);
    for (size_t at = 0; at < excerpt.count; ++at) {
        const struct excerpt_line *const line = &excerpt.lines[at];
        fprintf(file, "<span class=\"%s\">%6" PRIu64 "  ", line->is_blamed ? "differs" : "same",
                line->number);
        page_text("", line->text, "</span>\n", file);
    }
}

static void write_blame(const cJSON *divergence, FILE *file)
{
    page_text("<h2>Where</h2>\n<pre>", json_text(divergence, "blame"), "\n", file);
    const cJSON *place = NULL;
    cJSON_ArrayForEach(place, cJSON_GetObjectItem(divergence, "source"))
    {
        write_source(place, file);
    }
    fputs("</pre>\n", file);
}

void page_divergence(const struct result *result, FILE *file)
{
    const cJSON *const divergence = cJSON_GetObjectItem(result->details, "divergence");
    fputs("<div class=\"tables\"><div>\n", file);
    write_differences(result, divergence, file);
    fputs("</div><div>\n", file);
    write_history(result, divergence, file);
    fputs("</div></div>\n", file);
    if (json_text(divergence, "blame") != NULL) {
        write_blame(divergence, file);
    }
    write_scope(result, file);
}
