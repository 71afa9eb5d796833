#include "cli/reporting.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const struct option_spec report_options[] = {
    {"json", OPTION_FLAG, .help = "print JSON in place of text"},
    {"junit", OPTION_WRITE, "F.xml", .help = "also write a JUnit report, for CI"},
    {"html", OPTION_WRITE, "F.html", .help = "also write a page that shows it all"},
    {0}};

/* Beside reporting.files. */
static const struct {
    const char *option;
    void (*write)(const struct report *report, FILE *file);
} formats[] = {{"junit", report_write_junit}, {"html", report_write_html}};

/* With an address after it, the arguments' own check cannot see that FILE@15f5 is that file. */
static bool check_unread(const struct arguments *arguments, const char *path, struct error *error)
{
    bool is_read = false;
    for (size_t n = 0; !is_read && arguments_find(arguments, "against", n) != NULL; ++n) {
        const char *const against = arguments_find(arguments, "against", n)->text;
        const char *const sign = strrchr(against, '@');
        char *const file = memory_printf("%.*s", sign != NULL ? (int)(sign - against) : 0, against);
        is_read = file_is_same(file, path);
        free(file);
    }
    return !is_read || FAIL(error, STATUS_BAD_INPUT,
                            "a report would overwrite %s, which --against names", path);
}

bool reporting_begin(struct reporting *reporting, const struct arguments *arguments,
                     struct error *error)
{
    *reporting = (struct reporting){arguments,
                                    {.command = arguments->command->name},
                                    .shows_text = !arguments_has(arguments, "json")};
    for (size_t at = 0; at < COUNT_OF(formats); ++at) {
        const char *const path = arguments_text(arguments, formats[at].option);
        const bool is_printed = path != NULL && strcmp(path, "-") == 0;
        if (is_printed && !reporting->shows_text) {
            return FAIL(error, STATUS_BAD_INPUT, "two outputs cannot share standard output");
        }
        if (path != NULL && !(check_unread(arguments, path, error) &&
                              output_open(&reporting->files[at], path, error))) {
            return false;
        }
        reporting->shows_text &= !is_printed;
    }
    return true;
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
                          const char *script_path, uint64_t frame)
{
    char number[24];
    snprintf(number, sizeof number, "%" PRIu64, frame);
    char *const without = memory_printf("prg vice roms true-drive stella%s",
                                        script_path != NULL ? " script seed frames" : "");
    char *const command = session_command(
        session, "play", without,
        (const char *[]){"--pause-at", number, script_path ? "--script" : NULL, script_path, NULL});
    cJSON_AddStringToObject(result->details, "play", command);
    free(command);
    free(without);
}

bool reporting_end(struct reporting *reporting, bool ok, struct error *error)
{
    struct report *const report = &reporting->report;
    reporting_show(reporting);
    if (ok && arguments_has(reporting->arguments, "json")) {
        report_write_json(report, stdout);
    }
    report->trouble = !ok && *error->message != '\0' ? error->message : NULL;
    for (size_t at = 0; at < COUNT_OF(formats); ++at) {
        struct error later;
        if (reporting->files[at].file != NULL) {
            formats[at].write(report, reporting->files[at].file);
            ok = output_close(&reporting->files[at], true, ok ? error : &later) && ok;
        }
    }
    if (ok && report_has_failure(report)) {
        ok = FAIL(error, STATUS_FAILED, "%s", "");
    }
    report_free(report);
    return ok;
}
