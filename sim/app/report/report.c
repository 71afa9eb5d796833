#include "app/report/report.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"

struct result *report_add(struct report *report, enum outcome outcome, uint64_t frames,
                          const char *name_format, ...)
{
    report->results =
        memory_grow(report->results, &report->capacity, report->count + 1, sizeof *report->results);
    struct result *const result = &report->results[report->count++];
    va_list arguments;
    va_start(arguments, name_format);
    *result = (struct result){.name = memory_vprintf(name_format, arguments),
                              .outcome = outcome,
                              .frames = frames,
                              .details = cJSON_CreateObject()};
    va_end(arguments);
    buffer_print(&result->text, "%s", "");
    return result;
}

void report_free(struct report *report)
{
    for (size_t at = 0; at < report->count; ++at) {
        struct result *const result = &report->results[at];
        free(result->name);
        free(result->text.bytes);
        cJSON_Delete(result->details);
        free(result->screens[0]);
        free(result->screens[1]);
    }
    free(report->results);
    *report = (struct report){0};
}

const char *outcome_name(enum outcome outcome)
{
    static const char *const names[] = {"passed", "failed", "not judged"};
    return names[outcome];
}

size_t report_count(const struct report *report, enum outcome outcome)
{
    size_t count = 0;
    for (size_t at = 0; at < report->count; ++at) {
        count += report->results[at].outcome == outcome;
    }
    return count;
}

bool report_has_failure(const struct report *report)
{
    return report_count(report, OUTCOME_FAILED) > 0;
}

void report_write_json(const struct report *report, FILE *file)
{
    cJSON *const root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "command", report->command);
    cJSON_AddBoolToObject(root, "ok", !report_has_failure(report));
    uint64_t frames = report->frames;
    for (size_t at = 0; report->frames == 0 && at < report->count; ++at) {
        frames += report->results[at].frames;
    }
    cJSON_AddNumberToObject(root, "frames", (double)frames);
    cJSON *const results = cJSON_AddArrayToObject(root, "results");
    for (size_t at = 0; at < report->count; ++at) {
        const struct result *const result = &report->results[at];
        cJSON *const item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", result->name);
        cJSON_AddStringToObject(item, "outcome", outcome_name(result->outcome));
        cJSON_AddNumberToObject(item, "frames", (double)result->frames);
        for (const cJSON *detail = result->details->child; detail != NULL; detail = detail->next) {
            cJSON_AddItemToObject(item, detail->string, cJSON_Duplicate(detail, true));
        }
        cJSON_AddItemToArray(results, item);
    }
    json_print(root, file);
}
