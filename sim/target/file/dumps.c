/* Dumps of memory, as a target: monitor output, saved memory or a snapshot. */
#include <stdlib.h>

#include "target/file/file.h"
#include "target/mapped.h"

struct dump_target {
    struct target target;
    struct mapped mapped;
    size_t most_unread; /* bytes of one dump */
};

/* Makes the capture's current dump the target's row. False if it covers nothing. */
static bool take_dump(struct dump_target *dumps)
{
    struct recording *const recording = dumps->target.recording;
    const struct dump *const dump = recording->capture.dump;
    const bool covers = mapped_read(&dumps->mapped, dump);
    const size_t unread = dumps->mapped.unread;
    dumps->target.frame = dump->offset + (uint64_t)recording->shift;
    recording->line = dump->line;
    if (unread > dumps->most_unread && recording->capture.kind != CAPTURE_SNAPSHOT) {
        dumps->most_unread = unread;
        dumps->target.left_out.size = 0;
        buffer_list(&dumps->target.left_out, "%zu other byte%s in the dump", unread,
                    unread == 1 ? "" : "s");
    }
    return covers;
}

static bool dump_step(struct target *target, const struct game_input *unused, struct error *error)
{
    (void)unused;
    struct recording *const recording = target->recording;
    while (capture_next_dump(&recording->capture, error)) {
        if (take_dump((struct dump_target *)target)) {
            return true;
        }
    }
    recording->has_ended = !recording->capture.failed;
    return false;
}

/* The capture may have gone back to a mark since the last step. */
static const struct snapshot *dump_read(struct target *target, struct error *error)
{
    (void)error;
    struct dump_target *const dumps = (struct dump_target *)target;
    if (target->recording->capture.has_gone_back) {
        target->recording->capture.has_gone_back = target->recording->has_ended = false;
        take_dump(dumps);
    }
    return &dumps->mapped.snapshot;
}

static void dump_close(struct target *target)
{
    mapped_close(&((struct dump_target *)target)->mapped);
    recording_free(target->recording);
    free(target);
}

/*
 * A checkpoint that marks frames is hit from one place, a frame or a few apart. The dumps before
 * the first such pair of hits are from start-up, unless the same place is hit later as well.
 */
bool dump_target_count_start_up(struct target *target, size_t *count, struct error *error)
{
    enum {
        MOST_HITS = 32,
        LEAST_CYCLES = 8000,
        MOST_CYCLES = 160000
    };
    struct capture *const capture = &target->recording->capture;
    struct hit hits[MOST_HITS];
    size_t seen = 0;
    capture_mark(capture);
    do {
        hits[seen++] = capture->dump->hit;
    } while (seen < MOST_HITS && dump_step(target, NULL, error));
    capture_go_back(capture);
    dump_read(target, error);
    size_t first = 0;
    while (first + 1 < seen && (hits[first].site != hits[first + 1].site ||
                                hits[first + 1].clock - hits[first].clock < LEAST_CYCLES ||
                                hits[first + 1].clock - hits[first].clock > MOST_CYCLES)) {
        ++first;
    }
    for (*count = 0; first + 1 < seen && *count < first; ++*count) {
        for (size_t later = first; later < seen; ++later) {
            if (hits[later].site == hits[*count].site) {
                return !capture->failed;
            }
        }
    }
    return !capture->failed;
}

static void explain_nothing(const struct dump_target *dumps, const struct target_options *options,
                            struct error *error)
{
    const struct capture *const capture = &dumps->target.recording->capture;
    const struct extent first = capture->dump->shape.extents[0];
    const struct column *const column = dumps->mapped.columns;
    const char *const labels = options->foreign->labels.path;
    char *const hint = dumps->target.schema.count == 0
                           ? memory_printf("no label has a field's name")
                           : memory_printf("%s is at $%04X by %s", column->name, column->address,
                                           labels != NULL ? labels : "the map");
    error_set(error, STATUS_BAD_INPUT,
              "the dump of $%04X-$%04X covers no field of %s (%s). Another program's needs its "
              "--labels and a --map%s",
              (unsigned)first.first, (unsigned)first.end - 1, options->game->name, hint,
              capture->kind == CAPTURE_SAVED ? ", and a raw file its address, as in FILE@15f5"
                                             : "");
    file_target_locate(&dumps->target, error);
    free(hint);
}

/* Passes over any dumps of other things that come first. */
static bool find_first(struct dump_target *dumps, const struct target_options *options,
                       struct error *error)
{
    if (take_dump(dumps)) {
        return true;
    }
    explain_nothing(dumps, options, error);
    return dump_step(&dumps->target, NULL, error);
}

struct target *dump_target_open(struct recording *recording, const struct target_options *options,
                                struct error *error)
{
    static const struct target_type type = {"dump", SUBJECT_DUMP, .step = dump_step,
                                            .read = dump_read, .close = dump_close};
    const struct game *const game = options->game;
    const char *const kind = capture_kind_name(&recording->capture);
    struct dump_target *const dumps = memory_new(1, sizeof *dumps);
    dumps->target = (struct target){&type, .recording = recording};
    snprintf(dumps->target.description, sizeof dumps->target.description, "%s", kind);
    recording->kind = SUBJECT_DUMP;
    if ((game != NULL || FAIL(error, STATUS_BAD_INPUT, "%s is no trace but %s, so it needs a GAME",
                              recording->capture.path, kind)) &&
        subject_check("a dump of a C64's memory", SUBJECT_C64_GAME, game->name, game->kind,
                      error) &&
        mapped_open(&dumps->mapped, &dumps->target, options, error) &&
        find_first(dumps, options, error)) {
        return &dumps->target;
    }
    target_close(&dumps->target);
    return NULL;
}
