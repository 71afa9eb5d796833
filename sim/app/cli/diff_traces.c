/* `twin64 diff` with no program: one trace against others. */
#include <stdlib.h>

#include "app/cli/diff_job.h"
#include "app/report/divergence.h"
#include "base/folder.h"
#include "target/file/file.h"

static bool compare_traces(void *task, struct error *error)
{
    struct job *const job = task;
    const char *const paths[] = {job->reporting->arguments->operands[0], job->against};
    const bool have_one_name = strcmp(path_name(paths[0]), path_name(paths[1])) == 0;
    const struct target_options no_game = {.foreign = &(struct foreign){.path = NULL}};
    struct side *const sides = job->request.sides;
    struct comparison comparison = {0};
    bool ok = true;
    for (size_t side = 0; ok && side < 2; ++side) {
        sides[side] = (struct side){have_one_name ? paths[side] : path_name(paths[side]), NULL,
                                    &no_game, file_target_open(paths[side], &no_game, error)};
        ok = sides[side].file != NULL;
    }
    ok = ok && comparison_run(&job->request, &comparison, error);
    if (ok) {
        report_add_comparison(&job->reporting->report, "traces", &comparison, NULL, NULL);
    }
    comparison_free(&comparison);
    target_close(sides[0].file);
    target_close(sides[1].file);
    return ok;
}

static bool diff_two_traces(struct workers *workers, const char *other, struct error *error)
{
    struct job job = diff_begin_job(workers, NULL, other);
    return workers_run(workers, compare_traces, &job, NULL, error);
}

bool diff_traces(struct workers *workers, struct error *error)
{
    const struct arguments *const arguments = workers->reporting->arguments;
    const struct text_list *const against = &((const struct options *)arguments->own)->against;
    const bool has_two = arguments->operand_count > 1;
    if (has_two && !diff_names_file(arguments->operands[0])) {
        return FAIL(error, STATUS_BAD_INPUT, "diff does not expect '%s' after GAME: use --against",
                    arguments->operands[1]);
    }
    if (!has_two && against->count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is no game, and a trace needs another to go with it",
                    arguments->operands[0]);
    }
    bool ok = arguments_check_subject(arguments, arguments->operands[0], SUBJECT_TRACE, error) &&
              (!has_two || diff_two_traces(workers, arguments->operands[1], error));
    for (size_t n = 0; ok && n < against->count; ++n) {
        ok = diff_two_traces(workers, against->items[n], error);
    }
    return ok;
}

bool diff_begins_with_trace(const struct arguments *arguments)
{
    const char *const first = arguments->operands[0];
    if (diff_names_program(first)) {
        return false;
    }
    char *const module = game_find_module(first);
    const bool is_game = file_exists(module) || !file_exists(first) || folder_exists(first);
    free(module);
    return arguments->operand_count > 1 || strcmp(first, "-") == 0 ||
           path_has_extension(first, ".csv") || !is_game;
}
