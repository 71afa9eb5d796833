/* Evaluates a check. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/check/check.h"

struct evaluation {
    const struct check *check;
    enum model model;
    const struct shot *shots;
    const struct picture *picture;
    struct box box;
    struct buffer *why;
};

static enum outcome needs_6502(const struct evaluation *evaluation)
{
    buffer_print(evaluation->why, "the port prints its figures here, and the host has no cycles");
    return OUTCOME_NOT_JUDGED;
}

static enum outcome evaluate_colour(const struct evaluation *evaluation)
{
    const struct check *const check = evaluation->check;
    const struct histogram histogram = histogram_of(evaluation->picture, evaluation->box);
    const int64_t size = (int64_t)evaluation->box.width * evaluation->box.height;
    const int64_t wrong = size - histogram.owned_count - histogram.counts[check->colour];
    if (wrong == 0) {
        return histogram.owned_count > 0 ? needs_6502(evaluation) : OUTCOME_PASSED;
    }
    int64_t other = 0;
    while (other == check->colour || histogram.counts[other] == 0) {
        ++other;
    }
    if (size > 1) {
        buffer_print(evaluation->why, "%" PRId64 " of %" PRId64 " pixels are wrong: one", wrong,
                     size);
    } else {
        buffer_print(evaluation->why, "%s",
                     check->type == CHECK_VERDICT ? "the verdict" : "the pixel");
    }
    buffer_print(evaluation->why, " is %s (%d), not %s (%d)", c64_colour_names[other], (int)other,
                 c64_colour_names[check->colour], (int)check->colour);
    return OUTCOME_FAILED;
}

static void print_area(const struct evaluation *evaluation, struct box box)
{
    buffer_print(evaluation->why, "%d x %d at vic_x %d, line %d", (int)box.width, (int)box.height,
                 (int)box.x - VIC_X_IN_PICTURE, picture_line(evaluation->model, (uint16_t)box.y));
}

static enum outcome evaluate_sprite(const struct evaluation *evaluation)
{
    const struct check *const check = evaluation->check;
    const struct box search = check->searches[evaluation->model];
    if (histogram_of(evaluation->picture, search).owned[check->colour] > 0) {
        return needs_6502(evaluation);
    }
    const struct box found = colour_bounds(evaluation->picture, search, check->colour);
    if (box_equals(found, evaluation->box)) {
        return OUTCOME_PASSED;
    }
    if (found.width == 0) {
        buffer_print(evaluation->why, "nothing is %s in the search area",
                     c64_colour_names[check->colour]);
        return OUTCOME_FAILED;
    }
    buffer_print(evaluation->why, "what is %s is ", c64_colour_names[check->colour]);
    print_area(evaluation, found);
    buffer_print(evaluation->why, ", not ");
    print_area(evaluation, evaluation->box);
    return OUTCOME_FAILED;
}

static enum outcome evaluate_ink(const struct evaluation *evaluation)
{
    const struct check *const check = evaluation->check;
    const struct histogram histogram = histogram_of(evaluation->picture, evaluation->box);
    int64_t count = 0;
    for (int64_t colour = 0; colour < 16; ++colour) {
        const int64_t ink = colour != check->colour ? histogram.counts[colour] : 0;
        count += ink;
        if (ink > 0 && (check->colours >> colour & 1) == 0) {
            buffer_print(evaluation->why,
                         "%" PRId64 " pixels are %s (%d), which is not among the colours", ink,
                         c64_colour_names[colour], (int)colour);
            return OUTCOME_FAILED;
        }
    }
    const bool has_max = check->max != CHECK_ANY;
    const bool is_too_much = has_max && count > check->max;
    if (is_too_much || count + histogram.owned_count < check->min) {
        buffer_print(evaluation->why, "there are %" PRId64 " pixels of ink, and the %s is %" PRId64,
                     count, is_too_much ? "max" : "min", is_too_much ? check->max : check->min);
        return OUTCOME_FAILED;
    }
    const bool is_sure = count >= check->min && check->colours == UINT16_MAX &&
                         (!has_max || count + histogram.owned_count <= check->max);
    return histogram.owned_count == 0 || is_sure ? OUTCOME_PASSED : needs_6502(evaluation);
}

/* Where two characters share a glyph, a cell reads as the one in `wanted`. */
static bool read_text(const struct evaluation *evaluation, const char *wanted, char *text)
{
    const uint8_t *const charset = evaluation->check->charset != NULL
                                       ? evaluation->check->charset
                                       : evaluation->shots[evaluation->model].charset;
    bool is_known = true;
    for (; *wanted != '\0'; ++wanted) {
        const int32_t x = evaluation->box.x + GLYPH_SIZE * (int32_t)strlen(text);
        const uint8_t seen = cell_read(evaluation->picture, charset, x, evaluation->box.y);
        const bool is_wanted = seen == CELL_UNKNOWN || cell_shows(evaluation->picture, charset, x,
                                                                  evaluation->box.y, *wanted);
        is_known &= seen != CELL_UNKNOWN;
        text[strlen(text)] = (char)(is_wanted ? (uint8_t)*wanted : seen);
    }
    return is_known;
}

static enum outcome evaluate_text(const struct evaluation *evaluation)
{
    char text[sizeof evaluation->check->text] = "";
    const bool is_known = read_text(evaluation, evaluation->check->text, text);
    if (strcmp(text, evaluation->check->text) == 0) {
        return is_known ? OUTCOME_PASSED : needs_6502(evaluation);
    }
    buffer_print(evaluation->why, "it reads \"%s\"\n     not \"%s\"", text,
                 evaluation->check->text);
    return OUTCOME_FAILED;
}

static enum outcome evaluate_same(const struct evaluation *evaluation)
{
    const struct box *const boxes = evaluation->check->boxes;
    const struct picture *const pal = &evaluation->shots[MODEL_PAL].picture;
    const int64_t count = areas_differ(pal, boxes[MODEL_PAL],
                                       &evaluation->shots[MODEL_NTSC].picture, boxes[MODEL_NTSC]);
    if (count > 0) {
        buffer_print(evaluation->why, "PAL and NTSC differ in %" PRId64 " pixels", count);
        return OUTCOME_FAILED;
    }
    return histogram_of(pal, boxes[MODEL_PAL]).owned_count > 0 ? needs_6502(evaluation)
                                                               : OUTCOME_PASSED;
}

static enum outcome evaluate_meter(const struct evaluation *evaluation)
{
    static const char form[METER_LENGTH + 1] = "F00000 W00000 T00000";
    const struct check *const check = evaluation->check;
    if (!evaluation->shots[evaluation->model].has_cycles) {
        buffer_print(evaluation->why, "the host has no cycles: use --on 6502 or --on vice");
        return OUTCOME_NOT_JUDGED;
    }
    char text[sizeof form] = "";
    read_text(evaluation, form, text);
    for (size_t at = 0; at < METER_LENGTH; ++at) {
        if (form[at] == '0' ? !isdigit((unsigned char)text[at]) : text[at] != form[at]) {
            buffer_print(evaluation->why, "it reads \"%s\", which is no meter", text);
            return OUTCOME_FAILED;
        }
    }
    const int64_t frames = strtol(strchr(text, 'F') + 1, NULL, 10);
    const int64_t worst = strtol(strchr(text, 'W') + 1, NULL, 10);
    const int64_t median = strtol(strchr(text, 'T') + 1, NULL, 10);
    const int64_t most =
        check->max != CHECK_ANY ? check->max : model_frame_cycles(evaluation->model);
    buffer_print(evaluation->why, "%" PRId64 " frames, worst %" PRId64 " cycles, median %" PRId64,
                 frames, worst, median);
    const size_t summary_size = evaluation->why->size;
    if (check->frames != CHECK_ANY && frames != check->frames) {
        buffer_print(evaluation->why, "; %" PRId64 " frames are expected", check->frames);
    }
    if (worst > most) {
        buffer_print(evaluation->why, "; the worst is over %" PRId64, most);
    }
    if (median < check->min || median > worst) {
        buffer_print(evaluation->why, "; the median is not from %" PRId64 " to the worst",
                     check->min);
    }
    return evaluation->why->size == summary_size ? OUTCOME_PASSED : OUTCOME_FAILED;
}

enum outcome check_evaluate(const struct check *check, enum model model,
                            const struct shot shots[MODEL_COUNT], struct buffer *why)
{
    static enum outcome (*const evaluators[CHECK_TYPE_COUNT])(const struct evaluation *) = {
        evaluate_colour, evaluate_colour, evaluate_colour, evaluate_sprite,
        evaluate_ink,    evaluate_text,   evaluate_same,   evaluate_meter};
    return evaluators[check->type](
        &(struct evaluation){check, model, shots, &shots[model].picture, check->boxes[model], why});
}
