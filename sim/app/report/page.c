/* A report as one HTML page, with no script and nothing to fetch. */
#include "app/report/page.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n";

static const char style[] =
    ":root{color-scheme:light dark;--page:#f4f4f7;--card:#fff;--ink:#1c1c28;--dim:#62627a;"
    "--line:#dcdce6;--good:#1a7335;--bad:#b81f2d;--open:#855c00;--hot:#fde4e6}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#14141c;--card:#1e1e2a;--ink:#e8e8f0;"
    "--dim:#a0a0b8;--line:#38384a;--good:#6fd68a;--bad:#ff8791;--open:#e8c15c;--hot:#4a2028}}\n"
    "body{max-width:76rem;margin:0 auto;padding:1.5rem 1rem;background:var(--page);"
    "color:var(--ink);font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "h1{margin:0;font-size:1.6rem}\n"
    "h2{margin:1.4rem 0 .4rem;font-size:.8rem;letter-spacing:.06em;text-transform:uppercase;"
    "color:var(--dim)}\n"
    "header p{margin:0 0 1rem;color:var(--dim)}\n"
    "details{margin:.5rem 0;padding:.6rem 1rem;background:var(--card);border:1px solid var(--line);"
    "border-left:4px solid var(--tone);border-radius:6px}\n"
    "summary{cursor:pointer}\n"
    ".passed{--tone:var(--good)}.failed{--tone:var(--bad)}.not{--tone:var(--open)}\n"
    "b{color:var(--tone)}summary b{margin-right:.5rem}\n"
    "pre,table{font:14px/1.5 ui-monospace,Menlo,Consolas,monospace}\n"
    "pre{margin:.4rem 0;padding:.5rem .7rem;background:var(--page);border-radius:4px;"
    "white-space:pre-wrap}\n"
    ".command{-webkit-user-select:all;user-select:all}\n"
    ".wide{overflow-x:auto}table{border-collapse:collapse;white-space:nowrap}\n"
    "th,td{padding:.15rem .7rem;border-bottom:1px solid var(--line);text-align:right}\n"
    "tr>:first-child{text-align:left}tbody th{font-weight:400}\n"
    ".same{color:var(--dim)}.differs{background:var(--hot);font-weight:700}\n"
    ".tables{display:flex;flex-wrap:wrap;column-gap:3rem}.tables>div{min-width:0}\n"
    ".screens{display:flex;flex-wrap:wrap;gap:1rem;margin-top:1rem}\n"
    "figure{flex:1 1 20rem;max-width:36rem;margin:0}figcaption{color:var(--dim)}\n"
    "svg{display:block;width:100%;image-rendering:pixelated}\n"
    "path{fill:none;stroke:#ff2bd6;stroke-width:2px;vector-effect:non-scaling-stroke}\n"
    ".card{padding:1rem;background:var(--card);border:1px solid var(--line);border-radius:6px}\n"
    ".chart{shape-rendering:crispEdges}.chart text{fill:var(--dim);font-size:15px}\n"
    ".chart line{stroke:var(--line)}.chart .limit{stroke:var(--bad);stroke-dasharray:6 4}\n"
    ".mean,.worst{fill:#4f7fe0}.worst{opacity:.35}.over{fill:var(--bad)}g:hover{opacity:.6}\n"
    ".share{min-width:8rem}.share div{height:.7em;background:#4f7fe0}\n"
    "dl{display:grid;grid-template-columns:max-content 1fr;gap:.1rem 1rem;margin:0}\n"
    "dt{color:var(--dim)}dd{margin:0}\n";

void page_text(const char *before, const char *text, const char *after, FILE *file)
{
    fputs(before, file);
    text_write(text, strlen(text), TEXT_MARKUP, file);
    fputs(after, file);
}

void page_begin(const char *command, const char *title, FILE *file)
{
    fprintf(file, "%s<title>twin64 %s ", head, command);
    page_text("", title, "</title>\n", file);
    fprintf(file, "<style>\n%s</style>\n</head>\n<body>\n", style);
}

void page_end(FILE *file)
{
    fputs("</main>\n</body>\n</html>\n", file);
}

static void write_command(const cJSON *details, const char *key, const char *title, FILE *file)
{
    const char *const command = json_text(details, key);
    if (command != NULL) {
        fprintf(file, "<h2>%s</h2>\n", title);
        page_text("<pre class=\"command\">", command, "</pre>\n", file);
    }
}

static void write_result(const struct result *result, bool is_open, FILE *file)
{
    const char *const text = (const char *)result->text.bytes;
    const size_t heading = strcspn(text, "\n");
    const char *const rest = text + heading + (text[heading] != '\0');
    const cJSON *const divergence = cJSON_GetObjectItem(result->details, "divergence");
    const char *const outcome = outcome_name(result->outcome);
    const size_t said = strncmp(text, outcome, strlen(outcome)) == 0 ? strlen(outcome) : 0;
    fprintf(file, "<details class=\"%s\"%s>\n<summary><b>%s</b> ", outcome, is_open ? " open" : "",
            outcome);
    text_write(text + said, heading - said, TEXT_MARKUP, file);
    fputs("</summary>\n", file);
    const char *const message = json_text(result->details, "message");
    if (divergence == NULL && *rest != '\0') {
        page_text("<pre>", message != NULL ? message : rest, "</pre>\n", file);
    }
    page_screens(result, file);
    if (divergence != NULL) {
        page_divergence(result, file);
    }
    write_command(divergence, "replay", "To replay it", file);
    write_command(result->details, "play", "To open it in the window", file);
    fputs("</details>\n", file);
}

static void write_header(const struct report *report, FILE *file)
{
    const bool has_passed = report->trouble == NULL && !report_has_failure(report);
    const char *const outcome = report->trouble != NULL ? "did not finish"
                                : has_passed            ? "passed"
                                                        : "failed";
    page_begin(report->command, outcome, file);
    fprintf(file, "<header class=\"%s\">\n<h1>twin64 %s <b>%s</b></h1>\n<p>%zu passed, %zu failed",
            has_passed ? "passed" : "failed", report->command, outcome,
            report_count(report, OUTCOME_PASSED), report_count(report, OUTCOME_FAILED));
    if (report_count(report, OUTCOME_NOT_JUDGED) > 0) {
        fprintf(file, ", %zu not judged", report_count(report, OUTCOME_NOT_JUDGED));
    }
    fputs("</p>\n</header>\n<main>\n", file);
    if (report->trouble != NULL) {
        page_text("<details class=\"failed\" open>\n<summary><b>stopped</b></summary>\n<pre>",
                  report->trouble, "</pre>\n</details>\n", file);
    }
}

void report_write_html(const struct report *report, FILE *file)
{
    enum {
        FEW = 4
    };
    static const enum outcome order[] = {OUTCOME_FAILED, OUTCOME_NOT_JUDGED, OUTCOME_PASSED};
    write_header(report, file);
    for (size_t place = 0; place < COUNT_OF(order); ++place) {
        size_t shown = 0;
        for (size_t at = 0; at < report->count; ++at) {
            if (report->results[at].outcome == order[place]) {
                write_result(&report->results[at],
                             report->count <= FEW ||
                                 (order[place] == OUTCOME_FAILED && ++shown <= FEW),
                             file);
            }
        }
    }
    page_end(file);
}
