/* Writes a check file from a run: what its last picture shows, row by row. */
#include <stdlib.h>
#include <string.h>

#include "analysis/check/check.h"
#include "base/file.h"

static cJSON *add_check(cJSON *list, enum check_type type, const char *name, int row)
{
    cJSON *const check = cJSON_CreateObject();
    char *const whole =
        row >= 0 ? memory_printf("row %d: %s", row, name) : memory_printf("%s", name);
    cJSON_AddStringToObject(check, "name", whole);
    cJSON_AddStringToObject(check, "type", check_type_names[type]);
    cJSON_AddItemToArray(list, check);
    free(whole);
    return check;
}

static void add_area(cJSON *object, struct box box, enum model model)
{
    cJSON_AddNumberToObject(object, "vic_x", box.x - VIC_X_IN_PICTURE);
    cJSON_AddNumberToObject(object, "line", picture_line(model, (uint16_t)box.y));
    cJSON_AddNumberToObject(object, "width", box.width);
    cJSON_AddNumberToObject(object, "height", box.height);
}

/* Each run of cells that can be read, and is not all blank. */
static void add_texts(cJSON *list, const struct shot *shot, enum model model, int row)
{
    char cells[SCREEN_COLUMNS + 1] = "";
    for (int column = 0; column < SCREEN_COLUMNS; ++column) {
        const struct box cell = cells_box(model, row, column, 1);
        const uint8_t seen = cell_read(&shot->picture, shot->charset, cell.x, cell.y);
        cells[column] = (char)(seen != CELL_NO_TEXT ? seen : 0);
    }
    for (char *run = cells; run < cells + SCREEN_COLUMNS; run += strlen(run) + 1) {
        if (run[strspn(run, " ")] != '\0') {
            char *const name = memory_printf("the text at column %d", (int)(run - cells));
            cJSON *const check = add_check(list, CHECK_TEXT, name, row);
            cJSON_AddNumberToObject(check, "row", row);
            cJSON_AddNumberToObject(check, "col", (double)(run - cells));
            cJSON_AddStringToObject(check, "text", run);
            free(name);
        }
    }
}

/* Text says nothing of colour, or of what is no text. */
static void add_ink(cJSON *list, const struct shot *shot, enum model model, int row)
{
    const struct box box = cells_box(model, row, 0, SCREEN_COLUMNS);
    const struct histogram histogram = histogram_of(&shot->picture, box);
    if (histogram.owned_count > 0) {
        return;
    }
    int background = 0;
    for (int colour = 0; colour < 16; ++colour) {
        background = histogram.counts[colour] > histogram.counts[background] ? colour : background;
    }
    const double ink = (double)((int64_t)box.width * box.height - histogram.counts[background]);
    cJSON *const check = add_check(list, ink > 0 ? CHECK_INK : CHECK_RECT, "its colours", row);
    add_area(check, box, model);
    cJSON_AddNumberToObject(check, ink > 0 ? "background" : "colour", background);
    if (ink > 0) {
        cJSON_AddNumberToObject(check, "min", ink);
        cJSON_AddNumberToObject(check, "max", ink);
        cJSON *const colours = cJSON_AddArrayToObject(check, "colours");
        for (int colour = 0; colour < 16; ++colour) {
            if (colour != background && histogram.counts[colour] > 0) {
                cJSON_AddItemToArray(colours, cJSON_CreateNumber(colour));
            }
        }
    }
}

/* Counting ink cannot see a thing move sideways, so each colour's extent is checked as well. */
static void add_extents(cJSON *list, const struct shot *shot, enum model model, int row)
{
    const struct box box = cells_box(model, row, 0, SCREEN_COLUMNS);
    const struct histogram histogram = histogram_of(&shot->picture, box);
    for (int colour = 0; histogram.owned_count == 0 && colour < 16; ++colour) {
        const struct box bounds = colour_bounds(&shot->picture, box, colour);
        if (bounds.width > 0 && bounds.width <= 2 * SPRITE_LEFT) {
            char *const name = memory_printf("where colour %d is", colour);
            cJSON *const check = add_check(list, CHECK_SPRITE, name, row);
            add_area(check, bounds, model);
            cJSON_AddNumberToObject(check, "colour", colour);
            add_area(cJSON_AddObjectToObject(check, "search"), box, model);
            free(name);
        }
    }
}

/* The meter's own default allows one frame. A game that takes more is allowed whole frames. */
static bool add_meter(cJSON *list, const struct target_options *options,
                      const struct input_plan *plan, struct shot *shot, struct error *error)
{
    char *const prg = game_file(options->game, ".prg");
    const bool has_prg = file_exists(prg);
    free(prg);
    if (!has_prg) {
        return true;
    }
    const struct shot_options how = {target_find(options, NULL, error), .is_graded = true};
    if (!shot_take(shot, options, plan, &how, error)) {
        return false;
    }
    const uint32_t frame = model_frame_cycles(options->model);
    cJSON *const check = add_check(list, CHECK_METER, "the meter", -1);
    cJSON_AddNumberToObject(check, "row", GRADE_ROW);
    cJSON_AddNumberToObject(check, "col", GRADE_METER_COLUMN);
    cJSON_AddNumberToObject(check, "frames", (double)shot->frames);
    if (shot->worst_cycles > frame) {
        const uint32_t allowed = (shot->worst_cycles / frame + 1) * frame;
        cJSON_AddNumberToObject(check, "max_worst", allowed);
    }
    return true;
}

static bool describe_model(cJSON *list, const struct target_options *options,
                           const struct input_plan *plan, struct error *error)
{
    struct shot *const shot = memory_new(1, sizeof *shot);
    const struct shot_options how = {&host_target, .is_graded = true};
    bool ok = shot_take(shot, options, plan, &how, error);
    add_check(list, CHECK_VERDICT, "the program's own verdict", -1);
    for (int row = 0; ok && row < SCREEN_ROWS; ++row) {
        add_texts(list, shot, options->model, row);
        add_ink(list, shot, options->model, row);
        add_extents(list, shot, options->model, row);
    }
    ok = ok && add_meter(list, options, plan, shot, error);
    free(shot);
    return ok;
}

static cJSON *find_equal(const cJSON *list, const cJSON *check)
{
    cJSON *item = list->child;
    while (item != NULL && !cJSON_Compare(item, check, true)) {
        item = item->next;
    }
    return item;
}

/* A line for each. What both models have is written once. */
static void print_checks(cJSON *const lists[MODEL_COUNT], FILE *file)
{
    const char *before = "{\n  \"checks\": [\n";
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        for (cJSON *check = lists[model]->child; check != NULL; check = check->next) {
            cJSON *const copy = model == MODEL_PAL ? find_equal(lists[MODEL_NTSC], check) : NULL;
            if (copy != NULL) {
                cJSON_Delete(cJSON_DetachItemViaPointer(lists[MODEL_NTSC], copy));
            } else {
                cJSON_AddItemToArray(cJSON_AddArrayToObject(check, "models"),
                                     cJSON_CreateString(model_timing(model).name));
            }
            char *const text = cJSON_PrintUnformatted(check);
            fprintf(file, "%s    %s", before, text);
            cJSON_free(text);
            before = ",\n";
        }
    }
    fputs("\n  ]\n}\n", file);
}

bool checks_print_for_run(const struct target_options *options, const struct input_plan *plan,
                          FILE *file, struct error *error)
{
    cJSON *const lists[MODEL_COUNT] = {cJSON_CreateArray(), cJSON_CreateArray()};
    struct target_options one = *options;
    bool ok = subject_check("--format checks", SUBJECT_C64_GAME, options->game->name,
                            options->game->kind, error);
    for (one.model = 0; ok && one.model < MODEL_COUNT; ++one.model) {
        ok = describe_model(lists[one.model], &one, plan, error);
    }
    if (ok) {
        print_checks(lists, file);
    }
    cJSON_Delete(lists[MODEL_PAL]);
    cJSON_Delete(lists[MODEL_NTSC]);
    return ok;
}
