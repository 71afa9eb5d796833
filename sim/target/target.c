#include "target/target.h"

#include <stdlib.h>
#include <strings.h>

#include "base/file.h"
#include "target/builtin/builtin.h"
#include "target/input.h"

/* The fastest first, and then the real emulators. */
static const struct target_type *const types[] = {&host_target, &builtin_target, &vice_target,
                                                  &stella_target};

enum {
    FIRST_AFTER_HOST = 1,
    FIRST_EMULATOR = 2
};

static bool runs_foreign(const struct target_options *options)
{
    return options->foreign != NULL && options->foreign->path != NULL;
}

enum subject_kind subject_kind_of(const struct target_options *options)
{
    return runs_foreign(options) ? SUBJECT_FOREIGN : options->game->kind;
}

const char *subject_name_of(const struct target_options *options)
{
    return runs_foreign(options) ? path_name(options->foreign->path) : options->game->name;
}

uint8_t subject_inputs_of(const struct target_options *options)
{
    return options->game != NULL ? options->game->module->game->inputs
                                 : INPUTS_CONTROL_KEYS | INPUTS_JOY2;
}

size_t target_count_emulators(const struct target_options *options, uint64_t frames_each)
{
    const uint64_t worthwhile = input_length(options->plan) / frames_each;
    const size_t most = options->jobs < TARGET_MAX_EMULATORS ? options->jobs : TARGET_MAX_EMULATORS;
    const size_t count = worthwhile < most ? (size_t)worthwhile : most;
    return count > 0 ? count : 1;
}

const struct target_type *target_named(const char *name)
{
    for (size_t at = 0; at < COUNT_OF(types); ++at) {
        if (strcasecmp(name, types[at]->name) == 0) {
            return types[at];
        }
    }
    return NULL;
}

const struct target_type *target_find(const struct target_options *options, const char *name,
                                      struct error *error)
{
    const enum subject_kind kind = subject_kind_of(options);
    if (name == NULL || strcasecmp(name, "emulator") == 0) {
        size_t at = name == NULL ? FIRST_AFTER_HOST : FIRST_EMULATOR;
        while (at + 1 < COUNT_OF(types) && (types[at]->subjects & kind) == 0) {
            ++at;
        }
        return types[at];
    }
    const struct target_type *const type = target_named(name);
    if (type != NULL) {
        return subject_check(name, type->subjects, subject_name_of(options), kind, error) ? type
                                                                                          : NULL;
    }
    struct buffer names = {0};
    for (size_t at = 0; at < COUNT_OF(types); ++at) {
        buffer_list(&names, "%s", types[at]->name);
    }
    error_set(error, STATUS_BAD_INPUT, "no target '%s': the targets are %s", name,
              (const char *)names.bytes);
    free(names.bytes);
    return NULL;
}

static void free_disk(struct disk *disk)
{
    if (disk != NULL) {
        disk_close(disk);
        free(disk);
    }
}

struct target *target_open(const struct target_type *type, const struct target_options *options,
                           struct error *error)
{
    struct target_options own = *options;
    struct disk *copy = NULL;
    if (!options->saves) {
        own.disk = copy = memory_new(1, sizeof *copy);
        disk_copy(copy, options->disk);
    }
    struct target *const target = type->open(&own, error);
    if (target == NULL) {
        free_disk(copy);
        return NULL;
    }
    target->own_disk = copy;
    target->model = options->model;
    if (target->schema.columns == NULL) {
        target->schema = schema_of_game(options->game);
    }
    return target;
}

void target_close(struct target *target)
{
    if (target != NULL) {
        struct disk *const disk = target->own_disk;
        free(target->left_out.bytes);
        target->type->close(target);
        free_disk(disk);
    }
}

const int64_t *snapshot_values(const struct snapshot *snapshot, const struct schema *schema,
                               int64_t *room, struct error *error)
{
    if (snapshot->state == NULL) {
        return snapshot->values;
    }
    return game_column_values(schema->game, snapshot->state, room, error) ? room : NULL;
}
