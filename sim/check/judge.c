/* Grades a check. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "check/check.h"

struct judge {
    const struct check *check;
    enum model model;
    const struct shot *shots;
    const struct picture *picture;
    struct box box;
    struct buffer *why;
};

static const char *colour_name(int64_t colour)
{
    static const char *const names[] = {"black",  "white",       "red",        "cyan",
                                        "purple", "green",       "blue",       "yellow",
                                        "orange", "brown",       "light red",  "dark grey",
                                        "grey",   "light green", "light blue", "light grey"};
    return names[colour];
}

static enum outcome leave_to_machine(const struct judge *judge)
{
    buffer_print(judge->why, "the port prints its figures here, and the host has no cycles");
    return OUTCOME_NOT_JUDGED;
}

static enum outcome judge_colour(const struct judge *judge)
{
    const struct check *const check = judge->check;
    const struct census census = census_take(judge->picture, judge->box);
    const int64_t size = (int64_t)judge->box.width * judge->box.height;
    const int64_t wrong = size - census.owned_count - census.counts[check->colour];
    if (wrong == 0) {
        return census.owned_count > 0 ? leave_to_machine(judge) : OUTCOME_PASSED;
    }
    int64_t other = 0;
    while (other == check->colour || census.counts[other] == 0) {
        ++other;
    }
    if (size > 1) {
        buffer_print(judge->why, "%" PRId64 " of %" PRId64 " pixels are wrong: one", wrong, size);
    } else {
        buffer_print(judge->why, "%s", check->type == CHECK_VERDICT ? "the verdict" : "the pixel");
    }
    buffer_print(judge->why, " is %s (%d), not %s (%d)", colour_name(other), (int)other,
                 colour_name(check->colour), (int)check->colour);
    return OUTCOME_FAILED;
}

static void tell_area(const struct judge *judge, struct box box)
{
    buffer_print(judge->why, "%d x %d at vic_x %d, line %d", (int)box.width, (int)box.height,
                 (int)box.x - VIC_X_IN_PICTURE, picture_line(judge->model, (uint16_t)box.y));
}

static enum outcome judge_sprite(const struct judge *judge)
{
    const struct check *const check = judge->check;
    const struct box search = check->searches[judge->model];
    if (census_take(judge->picture, search).owned[check->colour] > 0) {
        return leave_to_machine(judge);
    }
    const struct box found = colour_bounds(judge->picture, search, check->colour);
    if (box_equals(found, judge->box)) {
        return OUTCOME_PASSED;
    }
    if (found.width == 0) {
        buffer_print(judge->why, "nothing is %s in the search area", colour_name(check->colour));
        return OUTCOME_FAILED;
    }
    buffer_print(judge->why, "what is %s is ", colour_name(check->colour));
    tell_area(judge, found);
    buffer_print(judge->why, ", not ");
    tell_area(judge, judge->box);
    return OUTCOME_FAILED;
}

static enum outcome judge_ink(const struct judge *judge)
{
    const struct check *const check = judge->check;
    const struct census census = census_take(judge->picture, judge->box);
    int64_t count = 0;
    for (int64_t colour = 0; colour < 16; ++colour) {
        const int64_t ink = colour != check->colour ? census.counts[colour] : 0;
        count += ink;
        if (ink > 0 && (check->colours >> colour & 1) == 0) {
            buffer_print(judge->why,
                         "%" PRId64 " pixels are %s (%d), which is not among the colours", ink,
                         colour_name(colour), (int)colour);
            return OUTCOME_FAILED;
        }
    }
    const bool has_max = check->max != CHECK_ANY;
    const bool is_too_much = has_max && count > check->max;
    if (is_too_much || count + census.owned_count < check->min) {
        buffer_print(judge->why, "there are %" PRId64 " pixels of ink, and the %s is %" PRId64,
                     count, is_too_much ? "max" : "min", is_too_much ? check->max : check->min);
        return OUTCOME_FAILED;
    }
    const bool is_sure = count >= check->min && check->colours == UINT16_MAX &&
                         (!has_max || count + census.owned_count <= check->max);
    return census.owned_count == 0 || is_sure ? OUTCOME_PASSED : leave_to_machine(judge);
}

/* Where two characters share a glyph, a cell reads as the one in `wanted`. */
static bool read_text(const struct judge *judge, const char *wanted, char *text)
{
    const uint8_t *const charset =
        judge->check->charset != NULL ? judge->check->charset : judge->shots[judge->model].charset;
    bool is_known = true;
    for (; *wanted != '\0'; ++wanted) {
        const int32_t x = judge->box.x + GLYPH_SIZE * (int32_t)strlen(text);
        const uint8_t seen = cell_read(judge->picture, charset, x, judge->box.y);
        const bool is_wanted =
            seen == CELL_UNKNOWN || cell_shows(judge->picture, charset, x, judge->box.y, *wanted);
        is_known &= seen != CELL_UNKNOWN;
        text[strlen(text)] = (char)(is_wanted ? (uint8_t)*wanted : seen);
    }
    return is_known;
}

static enum outcome judge_text(const struct judge *judge)
{
    char text[sizeof judge->check->text] = "";
    const bool is_known = read_text(judge, judge->check->text, text);
    if (strcmp(text, judge->check->text) == 0) {
        return is_known ? OUTCOME_PASSED : leave_to_machine(judge);
    }
    buffer_print(judge->why, "it reads \"%s\"\n     not \"%s\"", text, judge->check->text);
    return OUTCOME_FAILED;
}

static enum outcome judge_same(const struct judge *judge)
{
    const struct box *const boxes = judge->check->boxes;
    const struct picture *const pal = &judge->shots[MODEL_PAL].picture;
    const int64_t count =
        areas_differ(pal, boxes[MODEL_PAL], &judge->shots[MODEL_NTSC].picture, boxes[MODEL_NTSC]);
    if (count > 0) {
        buffer_print(judge->why, "PAL and NTSC differ in %" PRId64 " pixels", count);
        return OUTCOME_FAILED;
    }
    return census_take(pal, boxes[MODEL_PAL]).owned_count > 0 ? leave_to_machine(judge)
                                                              : OUTCOME_PASSED;
}

static enum outcome judge_meter(const struct judge *judge)
{
    static const char form[METER_LENGTH + 1] = "F00000 W00000 T00000";
    const struct check *const check = judge->check;
    if (!judge->shots[judge->model].has_cycles) {
        buffer_print(judge->why, "the host has no cycles: use --on 6502 or --on vice");
        return OUTCOME_NOT_JUDGED;
    }
    char text[sizeof form] = "";
    read_text(judge, form, text);
    for (size_t at = 0; at < METER_LENGTH; ++at) {
        if (form[at] == '0' ? !isdigit((unsigned char)text[at]) : text[at] != form[at]) {
            buffer_print(judge->why, "it reads \"%s\", which is no meter", text);
            return OUTCOME_FAILED;
        }
    }
    const int64_t frames = strtol(strchr(text, 'F') + 1, NULL, 10);
    const int64_t worst = strtol(strchr(text, 'W') + 1, NULL, 10);
    const int64_t median = strtol(strchr(text, 'T') + 1, NULL, 10);
    const int64_t most = check->max != CHECK_ANY ? check->max : model_frame_cycles(judge->model);
    buffer_print(judge->why, "%" PRId64 " frames, worst %" PRId64 " cycles, median %" PRId64,
                 frames, worst, median);
    const size_t told = judge->why->size;
    if (check->frames != CHECK_ANY && frames != check->frames) {
        buffer_print(judge->why, "; %" PRId64 " frames are expected", check->frames);
    }
    if (worst > most) {
        buffer_print(judge->why, "; the worst is over %" PRId64, most);
    }
    if (median < check->min || median > worst) {
        buffer_print(judge->why, "; the median is not from %" PRId64 " to the worst", check->min);
    }
    return judge->why->size == told ? OUTCOME_PASSED : OUTCOME_FAILED;
}

enum outcome check_judge(const struct check *check, enum model model,
                         const struct shot shots[MODEL_COUNT], struct buffer *why)
{
    static enum outcome (*const judges[CHECK_TYPE_COUNT])(const struct judge *) = {
        judge_colour, judge_colour, judge_colour, judge_sprite,
        judge_ink,    judge_text,   judge_same,   judge_meter};
    return judges[check->type](
        &(struct judge){check, model, shots, &shots[model].picture, check->boxes[model], why});
}
