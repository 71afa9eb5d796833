#include "analysis/check/shot.h"

#include <stdlib.h>
#include <string.h>

#include <twin64/text.h>

#include "analysis/verdict/grading.h"
#include "hardware/video/text.h"
#include "target/roms.h"

#define SCANS_AFTER_VERDICT 250 /* in which a program may still print its figures */

/* The pixels that differ from the first, as a glyph's lines. False if there are three colours. */
static bool read_pattern(const struct picture *picture, int32_t x, int32_t y, uint64_t *pattern)
{
    const uint8_t first = picture->pixels[y][x];
    uint8_t second = first;
    *pattern = 0;
    for (int32_t at = 0; at < GLYPH_SIZE * GLYPH_SIZE; ++at) {
        const uint8_t pixel = picture->pixels[y + at / GLYPH_SIZE][x + at % GLYPH_SIZE];
        if (pixel != first && second != first && pixel != second) {
            return false;
        }
        second = pixel != first ? pixel : second;
        *pattern = *pattern << 1 | (pixel != first);
    }
    return true;
}

static bool matches(uint64_t pattern, const uint8_t *charset, size_t code)
{
    uint64_t glyph = 0;
    for (size_t line = 0; line < GLYPH_SIZE; ++line) {
        glyph = glyph << 8 | charset[code * GLYPH_SIZE + line];
    }
    return pattern == glyph || pattern == ~glyph;
}

static bool is_glyph(uint64_t pattern, const uint8_t *charset, char character)
{
    /* A character that the set leaves blank must not be found wherever there is nothing. */
    if (pattern == 0) {
        return character == ' ';
    }
    return matches(pattern, charset, SCREEN_CODE(character)) ||
           (character >= 'A' && character <= 'Z' &&
            matches(pattern, charset, (size_t)character - 'A' + 'a'));
}

bool cell_shows(const struct picture *picture, const uint8_t *charset, int32_t x, int32_t y,
                char character)
{
    uint64_t pattern = 0;
    return read_pattern(picture, x, y, &pattern) && is_glyph(pattern, charset, character);
}

uint8_t cell_read(const struct picture *picture, const uint8_t *charset, int32_t x, int32_t y)
{
    for (int32_t at = 0; at < GLYPH_SIZE * GLYPH_SIZE; ++at) {
        if (picture->pixels[y + at / GLYPH_SIZE][x + at % GLYPH_SIZE] & PIXEL_PORT_OWNED) {
            return CELL_UNKNOWN;
        }
    }
    uint64_t pattern = 0;
    const bool is_read = read_pattern(picture, x, y, &pattern);
    for (char character = ' '; is_read && character <= '_'; ++character) {
        if (is_glyph(pattern, charset, character)) {
            return (uint8_t)character;
        }
    }
    return CELL_NO_TEXT;
}

/* The host shows dashes for the meter's figures, which are not what any machine will show. */
static void mask_meter(struct picture *picture, enum model model)
{
    static const char meter[] = "F----- W----- T-----";
    const struct box box = cells_box(model, GRADE_ROW, GRADE_METER_COLUMN, sizeof meter - 1);
    for (int32_t y = box.y; y < box.y + box.height; ++y) {
        for (int32_t x = 0; x < box.width; ++x) {
            picture->pixels[y][box.x + x] |= meter[x / GLYPH_SIZE] == '-' ? PIXEL_PORT_OWNED : 0;
        }
    }
}

/* The ROM's capitals, with its other set's small letters where the extended font has them. */
static bool read_rom_font(struct shot *shot, const struct target_options *options,
                          struct error *error)
{
    struct roms *const roms = memory_new(1, sizeof *roms);
    struct vice_files files = {0};
    const bool ok = vice_find_roms(&files, options->roms, error) && roms_read(roms, &files, error);
    memcpy(shot->charset, roms->characters, FONT_SIZE);
    memcpy(shot->charset + (size_t)'a' * GLYPH_SIZE, roms->characters + CHARSET_SIZE + GLYPH_SIZE,
           (size_t)('z' - 'a' + 1) * GLYPH_SIZE);
    vice_files_free(&files);
    free(roms);
    return ok;
}

static bool read_font(struct shot *shot, const struct playback *playback,
                      const struct target_options *options, struct error *error)
{
    memset(shot->charset, 0, sizeof shot->charset);
    if (playback->host == NULL) {
        return read_rom_font(shot, options, error);
    }
    const struct c64_view *const c64 = &host_target.read(playback->host, error)->c64;
    memcpy(shot->charset, c64->bank + BANK_CHARSET,
           screen_font(c64) == FONT_EXTENDED ? EXTENDED_FONT_SIZE : FONT_SIZE);
    return true;
}

static bool play_to_end(struct playback *playback, bool ends_at_verdict, struct error *error)
{
    uint32_t scans_since = 0;
    while (scans_since < SCANS_AFTER_VERDICT && playback_next(playback, error)) {
        if (ends_at_verdict) {
            const struct snapshot *const snapshot =
                playback->target->type->read(playback->target, error);
            if (snapshot == NULL) {
                return false;
            }
            const struct foreign_verdict *const said = snapshot->verdict;
            scans_since =
                said != NULL && (said->has_status || verdict_has_grade(said)) ? scans_since + 1 : 0;
        }
    }
    return !playback->failed;
}

static bool play(struct shot *shot, const struct target_options *options,
                 const struct input_plan *plan, const struct shot_options *how, struct error *error)
{
    struct playback playback;
    bool ok = playback_open_on(&playback, how->on, options, plan, error) &&
              play_to_end(&playback, how->ends_at_verdict, error);
    const struct target_type *const failer = ok ? how->on : playback.failer;
    ok = ok && playback.target->type->picture(playback.target, &shot->picture, error) &&
         read_font(shot, &playback, options, error);
    shot->frames = playback.frame;
    if (ok) {
        snprintf(shot->description, sizeof shot->description, "%s", playback.target->description);
    } else {
        playback_explain(options, failer, playback.frame, error);
    }
    playback_close(&playback);
    return ok;
}

static bool play_graded(struct shot *shot, const struct target_options *options,
                        const struct target_type *type, const struct buffer *grading,
                        struct error *error)
{
    struct target_options graded = *options;
    graded.grading = grading;
    struct grade grade = {0};
    struct target *const target = target_open(type, &graded, error);
    const bool ok = target != NULL && type->grade(target, &grade, error) &&
                    type->picture(target, &shot->picture, error);
    if (ok) {
        snprintf(shot->description, sizeof shot->description, "%s", target->description);
        shot->worst_cycles = grade.worst;
    } else {
        playback_explain(options, type, grade.frames + (target != NULL), error);
    }
    target_close(target);
    return ok;
}

bool shot_take(struct shot *shot, const struct target_options *options,
               const struct input_plan *plan, const struct shot_options *how, struct error *error)
{
    shot->has_cycles = how->on != &host_target;
    if (!how->is_graded || options->game == NULL) {
        return play(shot, options, plan, how, error);
    }
    struct grading grading;
    const bool ok =
        grading_make(&grading, options, plan, how->expect_path, GRADING_NO_BUDGET, error) &&
        play(shot, options, plan, &(struct shot_options){.on = &host_target}, error) &&
        play_graded(shot, options, how->on, &grading.block, error);
    if (ok && !shot->has_cycles) {
        mask_meter(&shot->picture, options->model);
    }
    free(grading.block.bytes);
    return ok;
}
