#include "analysis/compare/interrupts.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "target/builtin/builtin.h"
#include "target/builtin/foreign.h"

enum {
    SCANS_TO_CATCH_UP = 100, /* after which a change that only one build has made is missing */
    SPARE_FRAMES = 2,
    PLACES_NAMED = 6
};

/* A register or a byte for which the two lists of changes differ. */
struct mismatch {
    uint32_t places[2];
    const struct column *column; /* if it is a variable's byte */
    uint8_t byte;
    uint32_t equal_count;                   /* of changes before it */
    const struct logged_change *changes[2]; /* one may be NULL */
    uint64_t frame;                         /* by which it has shown */
    bool depends_on_speed;
};

struct check {
    const struct interrupt_log *logs[2];
    uint64_t scans[2];
    uint64_t frames;
    uint64_t equal_count;
    uint64_t unmatched_count; /* that one build has not come to, or has not logged */
    size_t place_count;       /* with any equal change */
    bool has_filled_log;
    struct mismatch *mismatches;
    size_t count;
    size_t capacity;
};

/* Passes up to `most` equal changes, and returns how many. `next` gets those that follow. */
static uint32_t count_equal(const struct interrupt_log *const logs[2], const uint32_t places[2],
                            uint32_t most, const struct logged_change *next[2])
{
    uint32_t at[] = {logs[0]->lists[places[0]].first, logs[1]->lists[places[1]].first};
    for (uint32_t count = 0;; ++count) {
        for (size_t side = 0; side < 2; ++side) {
            next[side] = at[side] != 0 ? &logs[side]->changes[at[side]] : NULL;
            at[side] = next[side] != NULL ? next[side]->next : 0;
        }
        if (count == most || next[0] == NULL || next[1] == NULL ||
            next[0]->value != next[1]->value) {
            return count;
        }
    }
}

/* Whether a side has had time enough for the other's change, both in all and since its frame. */
static bool is_overdue(const struct check *check, size_t side, const struct logged_change *change)
{
    const uint64_t frames_since = check->frames > change->frame ? check->frames - change->frame : 0;
    return check->scans[side] >= (uint64_t)change->scan + SCANS_TO_CATCH_UP &&
           check->scans[side] * frames_since > SCANS_TO_CATCH_UP * check->frames;
}

static void compare_place(struct check *check, struct mismatch place)
{
    const struct logged_change *const *const next = place.changes;
    uint32_t most = 0;
    for (size_t side = 0; side < 2; ++side) {
        const uint32_t count = check->logs[side]->lists[place.places[side]].count;
        most = count > most ? count : most;
        check->has_filled_log |= !interrupt_log_has_room(check->logs[side], place.places[side]);
    }
    place.equal_count = count_equal(check->logs, place.places, most, place.changes);
    check->equal_count += place.equal_count;
    check->place_count += place.equal_count > 0;
    if (next[0] != NULL && next[1] != NULL) {
        place.frame = next[0]->frame > next[1]->frame ? next[0]->frame : next[1]->frame;
    } else if (next[0] != NULL || next[1] != NULL) {
        const size_t behind = next[0] != NULL;
        if (!interrupt_log_has_room(check->logs[behind], place.places[behind]) ||
            !is_overdue(check, behind, next[1 - behind])) {
            check->unmatched_count += most - place.equal_count;
            return;
        }
        place.frame = check->frames;
    } else {
        return;
    }
    check->mismatches =
        memory_grow(check->mismatches, &check->capacity, check->count + 1, sizeof place);
    check->mismatches[check->count++] = place;
}

static void compare_places(struct check *check, const struct builds *builds)
{
    for (uint32_t place = LOG_VIC; place < LOG_PLACES; ++place) {
        compare_place(check, (struct mismatch){.places = {place, place}});
    }
    for (const struct variable_run *run = builds->runs; run < builds->runs + builds->run_count;
         ++run) {
        for (uint32_t at = 0; at < run->count; ++at) {
            const uint32_t index = run->firsts[0] + at;
            const struct variable *const ours = &check->logs[0]->variables->variables[index];
            const struct variable *const theirs =
                &check->logs[1]->variables->variables[run->firsts[1] + at];
            for (uint8_t byte = 0;
                 byte < ours->width && byte < theirs->width && !builds->holds_address[index];
                 ++byte) {
                compare_place(check,
                              (struct mismatch){{ours->addresses[byte], theirs->addresses[byte]},
                                                &ours->column,
                                                .byte = byte});
            }
        }
    }
}

static bool repeats(const struct interrupt_log *original, const struct interrupt_log *slowed,
                    const struct mismatch *mismatch, size_t side)
{
    const uint32_t place = mismatch->places[side];
    const bool is_missing = mismatch->changes[side] == NULL;
    const uint32_t wanted = mismatch->equal_count + !is_missing;
    const struct logged_change *next[2];
    return count_equal((const struct interrupt_log *[]){original, slowed},
                       (uint32_t[]){place, place}, wanted, next) == wanted &&
           (!is_missing || (next[1] == NULL && interrupt_log_has_room(slowed, place)));
}

/* Plays both builds again, held up as `delays` says, as far as any mismatch still needs. */
static void try_slowly(struct check *check, const struct comparison_request *request,
                       const struct target_options *delays)
{
    uint64_t end = 0;
    for (const struct mismatch *each = check->mismatches; each < check->mismatches + check->count;
         ++each) {
        end = !each->depends_on_speed && each->frame + SPARE_FRAMES > end
                  ? each->frame + SPARE_FRAMES
                  : end;
    }
    if (end == 0) {
        return;
    }
    struct target_options options[] = {*request->sides[0].options, *request->sides[1].options};
    for (size_t side = 0; side < 2; ++side) {
        options[side].saves = options[side].true_drive = options[side].draws = false;
        options[side].plan = request->plan;
        options[side].longest_delay = delays->longest_delay;
        options[side].delays_interrupts = delays->delays_interrupts;
    }
    struct playback playback;
    struct error error;
    const bool is_open =
        playback_open_on(&playback, &builtin_target, &options[0], request->plan, &error);
    struct target *const sides[] = {
        playback.target, is_open ? target_open(&builtin_target, &options[1], &error) : NULL};
    while (sides[1] != NULL && playback.frame < end && playback_next(&playback, &error) &&
           target_step(sides[1], playback.input, &error)) {
    }
    for (struct mismatch *each = check->mismatches; each < check->mismatches + check->count;
         ++each) {
        for (size_t side = 0; side < 2 && !each->depends_on_speed; ++side) {
            each->depends_on_speed =
                sides[1] == NULL || (each->changes[side] == NULL && playback.frame < each->frame) ||
                !repeats(check->logs[side], builtin_foreign_of(sides[side])->watch->log, each,
                         side);
        }
    }
    target_close(sides[1]);
    playback_close(&playback);
}

static enum part name_place(const struct mismatch *mismatch, char name[FIELD_NAME_SIZE])
{
    const unsigned place = mismatch->places[0];
    if (mismatch->column != NULL) {
        snprintf(name, FIELD_NAME_SIZE, mismatch->byte == 0 ? "%.80s" : "%.80s byte %d",
                 mismatch->column->name, mismatch->byte);
        return PART_STATE;
    }
    if (place < LOG_SID) {
        snprintf(name, FIELD_NAME_SIZE, "VIC $D0%02X", place - LOG_VIC);
        return PART_VIC;
    }
    if (place < LOG_COLOUR) {
        snprintf(name, FIELD_NAME_SIZE,
                 place == LOG_TEMPO ? "interrupts between sounds" : "SID $D4%02X", place - LOG_SID);
        return PART_SID;
    }
    const unsigned cell = (place - LOG_COLOUR) % SCREEN_CELLS;
    snprintf(name, FIELD_NAME_SIZE, "%s row %u col %u", place < LOG_SCREEN ? "colour" : "screen",
             cell / SCREEN_COLUMNS, cell % SCREEN_COLUMNS);
    return place < LOG_SCREEN ? PART_COLOUR : PART_BANK;
}

static void add_difference(const struct check *check, const struct mismatch *mismatch,
                           struct divergence *divergence)
{
    const bool has_both = mismatch->changes[0] != NULL && mismatch->changes[1] != NULL;
    const bool is_first = divergence->differences.count == 0;
    int64_t values[2];
    for (size_t side = 0; side < 2; ++side) {
        const struct logged_change *const change = mismatch->changes[side];
        values[side] =
            has_both ? change->value : check->logs[side]->lists[mismatch->places[side]].count;
        if (is_first && change != NULL) {
            divergence->writers[side] = change->pc;
        }
    }
    if (is_first) {
        divergence->kind = DIVERGENCE_VALUES;
        divergence->frame = mismatch->frame;
        divergence->interrupt_change = mismatch->equal_count + 1;
    }
    char name[FIELD_NAME_SIZE];
    const enum part part = name_place(mismatch, name);
    differences_add(&divergence->differences, part, 0, values[0], values[1], "%s%s",
                    has_both ? "" : "changes to ", name);
}

static void add_scope(const struct check *check, const struct builds *builds, struct scope *scope)
{
    if (check->equal_count > 0) {
        scope_add(scope, EVERY_FRAME,
                  "%" PRIu64 " change%s in order that interrupts made to %zu register%s or byte%s",
                  check->equal_count, plural_of(check->equal_count), check->place_count,
                  plural_of(check->place_count), plural_of(check->place_count));
    }
    if (check->equal_count > 0 || builds->has_left_out) {
        scope_add(scope, 0, "the frames in which interrupts wrote");
    }
    if (check->count > 0) {
        struct buffer names = {0};
        for (size_t at = 0; at < check->count && at < PLACES_NAMED; ++at) {
            char name[FIELD_NAME_SIZE];
            name_place(&check->mismatches[at], name);
            buffer_list(&names, "%s after %" PRIu32, name, check->mismatches[at].equal_count);
        }
        if (check->count > PLACES_NAMED) {
            buffer_print(&names, " and %zu more", check->count - PLACES_NAMED);
        }
        scope_add(scope, 0, "interrupts' changes that depend on a build's speed (%s)",
                  (const char *)names.bytes);
        free(names.bytes);
    }
    if (check->unmatched_count > 0) {
        scope_add(scope, 0,
                  "%" PRIu64 " change%s that the other build's interrupts had not come to",
                  check->unmatched_count, plural_of(check->unmatched_count));
    }
    if (check->has_filled_log) {
        scope_add(
            scope, 0,
            "interrupts' changes past the first %d of a register or %d of a byte or %d in all",
            LOG_MAX_OF_REGISTER, LOG_MAX_OF_BYTE, LOG_MAX_CHANGES - 1);
    }
}

/* The earliest first, and then the chips before memory. */
static int by_frame(const void *one, const void *other)
{
    const struct mismatch *const a = one;
    const struct mismatch *const b = other;
    const uint32_t places[] = {a->places[0] ^ LOG_VIC, b->places[0] ^ LOG_VIC};
    return a->frame != b->frame ? (a->frame > b->frame) - (a->frame < b->frame)
                                : (places[0] > places[1]) - (places[0] < places[1]);
}

void interrupts_compare(const struct comparison_request *request, const struct comparer *comparer,
                        struct comparison *comparison)
{
    static const struct target_options delays[] = {
        {.longest_delay = 2000},
        {.longest_delay = 300},
        {.longest_delay = 12000},
        {.longest_delay = 200, .delays_interrupts = true}};
    struct check check = {.frames = comparison->frames};
    for (size_t side = 0; side < 2; ++side) {
        const struct snapshot *const last = comparer->snapshots[side];
        check.logs[side] = last->notes->interrupts;
        check.scans[side] = last->machine->clock / model_frame_cycles(comparison->model);
    }
    if (check.logs[0] == NULL || check.logs[1] == NULL) {
        scope_add(&comparison->scope, 0, "what interrupts wrote");
        return;
    }
    compare_places(&check, comparer->options.builds);
    if (check.count > 0) {
        qsort(check.mismatches, check.count, sizeof *check.mismatches, by_frame);
    }
    for (size_t at = 0; check.count > 0 && at < COUNT_OF(delays); ++at) {
        try_slowly(&check, request, &delays[at]);
    }
    struct divergence *const divergence = &comparison->divergence;
    for (size_t at = 0; at < check.count; ++at) {
        const struct mismatch *const each = &check.mismatches[at];
        if (!each->depends_on_speed &&
            (divergence->kind == DIVERGENCE_NONE || each->frame == divergence->frame)) {
            add_difference(&check, each, divergence);
        }
    }
    if (divergence->kind == DIVERGENCE_NONE) {
        add_scope(&check, comparer->options.builds, &comparison->scope);
    } else {
        comparison->divergent_frames = 1;
        comparison->frames = divergence->frame;
        comparison->equal_frames = divergence->frame - (divergence->frame > 0);
    }
    free(check.mismatches);
}
