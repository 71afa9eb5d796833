/* A report as JUnit's XML, which CI services read. */
#include <string.h>

#include "app/report/report.h"
#include "base/text.h"

static void write_case(const struct report *report, const char *name, const char *element,
                       const char *text, FILE *file)
{
    fprintf(file, "    <testcase classname=\"twin64.%s\" name=\"", report->command);
    text_write(name, strlen(name), TEXT_MARKUP, file);
    fprintf(file, "\">\n      <%s", element != NULL ? element : "system-out");
    if (element != NULL) {
        fputs(" message=\"", file);
        text_write(text, strcspn(text, "\n"), TEXT_MARKUP, file);
        fputc('"', file);
    }
    fputc('>', file);
    text_write(text, strlen(text), TEXT_MARKUP, file);
    fprintf(file, "</%s>\n    </testcase>\n", element != NULL ? element : "system-out");
}

static void open_suite(const struct report *report, const char *element, FILE *file)
{
    const size_t errors = report->trouble != NULL;
    fprintf(file, "<%s name=\"twin64 %s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", element,
            report->command, report->count + errors, report_count(report, OUTCOME_FAILED), errors);
}

void report_write_junit(const struct report *report, FILE *file)
{
    static const char *const elements[] = {
        [OUTCOME_PASSED] = NULL, [OUTCOME_FAILED] = "failure", [OUTCOME_NOT_JUDGED] = "skipped"};
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", file);
    open_suite(report, "testsuites", file);
    fputs(">\n  ", file);
    open_suite(report, "testsuite", file);
    fprintf(file, " skipped=\"%zu\">\n", report_count(report, OUTCOME_NOT_JUDGED));
    for (size_t at = 0; at < report->count; ++at) {
        const struct result *const result = &report->results[at];
        write_case(report, result->name, elements[result->outcome],
                   (const char *)result->text.bytes, file);
    }
    if (report->trouble != NULL) {
        write_case(report, "the command runs to its end", "error", report->trouble, file);
    }
    fputs("  </testsuite>\n</testsuites>\n", file);
}
