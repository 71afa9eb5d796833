#include "app/cli/reporting.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Beside reporting.files. */
static void (*const writers[])(const struct report *report, FILE *file) = {report_write_junit,
                                                                           report_write_html};

bool reporting_begin(struct reporting *reporting, const struct arguments *arguments,
                     struct error *error)
{
    const struct shared_options *const given = &arguments->shared;
    const char *const paths[COUNT_OF(writers)] = {given->junit, given->html};
    const size_t printed = given->json + arguments_count_printed(arguments);
    *reporting = (struct reporting){
        arguments, {.command = arguments->command->name}, .shows_text = printed == 0};
    bool ok =
        printed <= 1 || FAIL(error, STATUS_BAD_INPUT, "two outputs cannot share standard output");
    for (size_t at = 0; ok && at < COUNT_OF(paths); ++at) {
        ok = paths[at] == NULL || output_open(&reporting->files[at], paths[at], error);
    }
    return ok;
}

void reporting_show(struct reporting *reporting)
{
    for (; reporting->shown_count < reporting->report.count; ++reporting->shown_count) {
        const struct buffer *const text = &reporting->report.results[reporting->shown_count].text;
        if (reporting->shows_text) {
            text_write((const char *)text->bytes, text->size, TEXT_PLAIN, stdout);
        }
    }
    fflush(stdout);
}

void reporting_offer_play(struct result *result, const struct session *session,
                          const struct target_type *against, const char *script_path,
                          uint64_t frame)
{
    char number[24];
    snprintf(number, sizeof number, "%" PRIu64, frame);
    const char *words[7] = {"--pause-at", number};
    size_t count = 2;
    unsigned groups = GROUP_GAME | (script_path != NULL ? 0U : GROUP_INPUT | GROUP_LENGTH);
    if (script_path != NULL) {
        words[count++] = "--script";
        words[count++] = script_path;
    }
    if (against != NULL && against != &host_target &&
        subject_kind_of(&session->options) == SUBJECT_C64_GAME) {
        words[count++] = "--against";
        words[count] = against->queue == NULL ? against->name : vice_target.name;
        groups |= GROUP_EMULATOR;
    }
    char *const command = session_command(session, "play", groups, words);
    cJSON_AddStringToObject(result->details, "play", command);
    free(command);
}

bool reporting_end(struct reporting *reporting, bool ok, struct error *error)
{
    struct report *const report = &reporting->report;
    reporting_show(reporting);
    if (ok && reporting->arguments->shared.json) {
        report_write_json(report, stdout);
    }
    report->trouble = !ok && *error->message != '\0' ? error->message : NULL;
    for (size_t at = 0; at < COUNT_OF(writers); ++at) {
        struct error later;
        if (reporting->files[at].file != NULL) {
            writers[at](report, reporting->files[at].file);
            ok = output_close(&reporting->files[at], true, ok ? error : &later) && ok;
        }
    }
    if (ok && report_has_failure(report)) {
        ok = FAIL(error, STATUS_FAILED, "%s", "");
    }
    report_free(report);
    return ok;
}

void reporting_name_model(struct result *result, const struct session *session)
{
    if (session->models.count > 1) {
        char *const name =
            memory_printf("%s (%s)", result->name, model_timing(session->options.model).name);
        free(result->name);
        result->name = name;
    }
}
