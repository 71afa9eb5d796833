#include "cli/reporting.h"

const struct option_spec report_options[] = {
    {"json", OPTION_FLAG, .help = "print JSON in place of text"}, {0}};

bool reporting_begin(struct reporting *reporting, const struct arguments *arguments,
                     struct error *error)
{
    (void)error;
    *reporting = (struct reporting){arguments, {.command = arguments->command->name}, 0};
    return true;
}

void reporting_show(struct reporting *reporting)
{
    for (; reporting->shown_count < reporting->report.count; ++reporting->shown_count) {
        if (!arguments_has(reporting->arguments, "json")) {
            fputs((const char *)reporting->report.results[reporting->shown_count].text.bytes,
                  stdout);
        }
    }
    fflush(stdout);
}

bool reporting_end(struct reporting *reporting, bool ok, struct error *error)
{
    reporting_show(reporting);
    if (ok && arguments_has(reporting->arguments, "json")) {
        report_write_json(&reporting->report, stdout);
    }
    if (ok && report_has_failure(&reporting->report)) {
        ok = FAIL(error, STATUS_FAILED, "%s", "");
    }
    report_free(&reporting->report);
    return ok;
}
