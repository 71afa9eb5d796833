/* One trace against another, with no game. */
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "capture/diff.h"

struct side {
    struct csv *csv;
    size_t frame_column;
    bool has_row;
    int64_t frame;      /* of that row; in a trace of commands, its number */
    uint64_t lone_rows; /* that the other side lacks */
};

/* A column that both sides have. */
struct pairing {
    const char *name;
    size_t places[2];
    bool is_text;
    uint64_t count;                   /* of rows on which it was compared */
    int64_t last[HISTORY_FRAMES + 1]; /* the first side's values, in a ring */
};

struct run {
    const struct capture_request *request;
    struct capture_finding *finding;
    struct side sides[2];
    struct pairing *pairings;
    size_t pairing_count;
    int64_t frames[HISTORY_FRAMES + 1];
    struct buffer left_out;
};

static bool is_input(const char *name)
{
    return strcasecmp(name, "joy") == 0 || strcasecmp(name, "typed") == 0 ||
           strcasecmp(name, "command") == 0;
}

static bool pair_columns(struct run *run, struct error *error)
{
    bool has_field = false;
    for (size_t side = 0; side < 2; ++side) {
        const struct csv *const csv = run->sides[side].csv;
        for (size_t place = 0; place < csv->column_count; ++place) {
            const char *const name = csv->names[place];
            const size_t other = csv_column(run->sides[1 - side].csv, name);
            if (*name == '\0' || other == CSV_NO_COLUMN) {
                list_add(&run->left_out, "%.40s (only in %s)", *name ? name : "a nameless column",
                         csv->lines->path);
            } else if (side == 0 && place != run->sides[0].frame_column) {
                run->pairings[run->pairing_count++] =
                    (struct pairing){name,
                                     {place, other},
                                     .is_text = is_input(name) && strcasecmp(name, "joy") != 0};
                has_field |= !is_input(name);
            }
        }
    }
    const struct lines *const first = run->sides[0].csv->lines;
    if ((run->sides[0].frame_column == CSV_NO_COLUMN) !=
        (run->sides[1].frame_column == CSV_NO_COLUMN)) {
        return LINES_FAIL(run->sides[1].csv->lines, error,
                          "of this and %s, one goes by frames and the other by commands",
                          first->path);
    }
    return has_field || LINES_FAIL(run->sides[1].csv->lines, error,
                                   "no field's column here has a name that %s has", first->path);
}

static bool advance(struct side *side, int64_t last_frame, struct error *error)
{
    const int64_t before = side->frame;
    side->has_row = csv_next(side->csv, error);
    if (!side->has_row) {
        return !side->csv->lines->failed;
    }
    if (side->frame_column == CSV_NO_COLUMN) {
        side->frame = before < 0 ? 1 : before + 1;
    } else if (!csv_number(side->csv, side->frame_column, 0, MAX_FRAMES, &side->frame, error)) {
        return false;
    }
    side->has_row = side->frame <= last_frame;
    return side->frame > before ||
           LINES_FAIL(side->csv->lines, error,
                      "frame %" PRId64 " follows frame %" PRId64 ": the frames must rise",
                      side->frame, before);
}

static bool read_cell(const struct csv *csv, size_t place, int64_t *value, struct error *error)
{
    *value = csv->plain[place];
    return *value >= 0 || csv_number(csv, place, -INT64_MAX, INT64_MAX, value, error);
}

static bool compare_cells(const struct run *run, struct pairing *pairing, size_t ring_place,
                          struct differences *found, struct error *error)
{
    const struct csv *const one = run->sides[0].csv;
    const struct csv *const other = run->sides[1].csv;
    const char *const cells[] = {one->cells[pairing->places[0]], other->cells[pairing->places[1]]};
    struct comparison *const comparison = &run->finding->comparison;
    if (pairing->is_text) {
        ++pairing->count;
        if (strcasecmp(cells[0], cells[1]) != 0 && comparison->divergent_frames == 0 &&
            comparison->fault == NULL) {
            comparison->fault = memory_printf("%s is '%.80s' in one, and '%.80s' in the other",
                                              pairing->name, cells[0], cells[1]);
        }
        if (strcasecmp(cells[0], cells[1]) != 0) {
            differences_add(found, PART_STATE, 0, 0, 1, "%s", pairing->name);
        }
        return true;
    }
    if (*cells[0] == '\0' || *cells[1] == '\0') {
        return true;
    }
    int64_t *const ours = &pairing->last[ring_place];
    int64_t theirs = 0;
    if (!read_cell(one, pairing->places[0], ours, error) ||
        !read_cell(other, pairing->places[1], &theirs, error)) {
        return false;
    }
    ++pairing->count;
    if (*ours != theirs) {
        differences_add(found, PART_STATE, (uint32_t)(pairing - run->pairings), *ours, theirs, "%s",
                        pairing->name);
    }
    return true;
}

static void keep_evidence(const struct run *run, uint64_t last_row)
{
    struct comparison *const comparison = &run->finding->comparison;
    const size_t ring_size = COUNT_OF(run->frames);
    comparison->blame =
        memory_printf("the rows are %s:%" PRIu64 " and %s:%" PRIu64, run->sides[0].csv->lines->path,
                      run->sides[0].csv->lines->number, run->sides[1].csv->lines->path,
                      run->sides[1].csv->lines->number);
    comparison->history = cJSON_CreateArray();
    for (uint64_t row = last_row > HISTORY_FRAMES ? last_row - HISTORY_FRAMES : 0; row <= last_row;
         ++row) {
        cJSON *const values = cJSON_CreateObject();
        cJSON_AddNumberToObject(values, comparison->unit != NULL ? comparison->unit : "frame",
                                (double)run->frames[row % ring_size]);
        for (size_t at = 0; at < run->pairing_count; ++at) {
            const struct pairing *const pairing = &run->pairings[at];
            if (!pairing->is_text) {
                cJSON_AddNumberToObject(values, pairing->name,
                                        (double)pairing->last[row % ring_size]);
            }
        }
        cJSON_AddItemToArray(comparison->history, values);
    }
    if (comparison->fault != NULL) {
        comparison->differences.count = 0;
    }
    for (size_t at = 0; last_row > 0 && at < differences_kept(&comparison->differences); ++at) {
        struct difference *const difference = &comparison->differences.kept[at];
        difference->has_before = true;
        difference->before = run->pairings[difference->offset].last[(last_row - 1) % ring_size];
    }
}

static bool compare_row(struct run *run, struct differences *found, struct error *error)
{
    struct capture_finding *const finding = run->finding;
    const uint64_t row = finding->comparison.frames;
    const uint64_t frame = (uint64_t)run->sides[0].frame;
    const size_t ring_place = row % COUNT_OF(run->frames);
    run->frames[ring_place] = run->sides[0].frame;
    found->count = 0;
    for (size_t at = 0; at < run->pairing_count; ++at) {
        if (!compare_cells(run, &run->pairings[at], ring_place, found, error)) {
            return false;
        }
    }
    if (comparison_count(&finding->comparison, frame, NULL, found)) {
        keep_evidence(run, row);
    }
    finding->comparison.frames = row + 1;
    finding->first_frame = row == 0 ? frame : finding->first_frame;
    finding->last_frame = frame;
    return true;
}

static bool compare_rows(struct run *run, struct error *error)
{
    struct side *const sides = run->sides;
    const int64_t last = (int64_t)run->request->last_frame;
    struct differences found = {0};
    bool ok = advance(&sides[0], last, error) && advance(&sides[1], last, error);
    while (ok && (sides[0].has_row || sides[1].has_row) &&
           (run->request->keeps_going || run->finding->comparison.divergent_frames == 0)) {
        if (sides[0].has_row && sides[1].has_row && sides[0].frame == sides[1].frame) {
            ok = compare_row(run, &found, error) &&
                 ((found.count > 0 && !run->request->keeps_going) ||
                  (advance(&sides[0], last, error) && advance(&sides[1], last, error)));
            continue;
        }
        struct side *const behind =
            &sides[!sides[0].has_row || (sides[1].has_row && sides[1].frame < sides[0].frame)];
        ++behind->lone_rows;
        ok = advance(behind, last, error);
    }
    return ok;
}

/* Returns whether any field was compared. */
static bool make_account(struct run *run)
{
    struct comparison *const comparison = &run->finding->comparison;
    struct buffer compared = {0};
    bool has_field = false;
    for (size_t at = 0; at < run->pairing_count; ++at) {
        const struct pairing *const pairing = &run->pairings[at];
        account_add(&(struct account){comparison->frames, &compared, &run->left_out}, pairing->name,
                    pairing->count);
        has_field |= pairing->count > 0 && !is_input(pairing->name);
    }
    for (const struct side *side = run->sides; side < run->sides + 2; ++side) {
        if (side->lone_rows > 0) {
            list_add(&run->left_out, "%" PRIu64 " row%s that only %s has", side->lone_rows,
                     side->lone_rows == 1 ? "" : "s", side->csv->lines->path);
        }
    }
    comparison->compared = (char *)compared.bytes;
    comparison->left_out = (char *)run->left_out.bytes;
    return has_field;
}

bool diff_traces(const struct capture_request *request, struct csv *const traces[2],
                 struct capture_finding *finding, struct error *error)
{
    struct run run = {request, finding,
                      .pairings = memory_new(traces[0]->column_count, sizeof(struct pairing))};
    for (size_t side = 0; side < 2; ++side) {
        run.sides[side] =
            (struct side){traces[side], csv_column(traces[side], "frame"), .frame = -1};
    }
    finding->comparison.unit = run.sides[0].frame_column == CSV_NO_COLUMN ? "command" : NULL;
    const bool ok = pair_columns(&run, error) && compare_rows(&run, error);
    const bool has_field = make_account(&run);
    free(run.pairings);
    return ok && (has_field || FAIL(error, STATUS_BAD_INPUT,
                                    "%s and %s have no frame in common, so nothing was compared",
                                    traces[0]->lines->path, traces[1]->lines->path));
}
