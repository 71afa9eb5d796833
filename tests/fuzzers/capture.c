/* Traces, monitor output, saved memory and snapshots, as far as the comparison and its report. */
#include "capture/diff.h"
#include "fuzzers/support.h"
#include "report/divergence.h"

static void report(struct capture_finding *finding)
{
    struct report report = {.command = "diff"};
    FILE *const file = tmpfile();
    report_add_comparison(&report, "game", &finding->comparison, NULL);
    report_write_html(&report, file);
    fclose(file);
    report_free(&report);
}

static bool open_capture(struct capture *capture, const char *path)
{
    struct error error;
    struct lines lines;
    if (!lines_open(&lines, path, &error)) {
        abort();
    }
    return capture_open(capture, &lines, NULL, &error);
}

static bool compare_with_game(struct capture *capture, struct capture_request request,
                              struct capture_finding *finding)
{
    struct error error;
    const bool is_trace = capture->kind == CAPTURE_TRACE;
    const bool has_commands = is_trace && csv_column(&capture->csv, "command") != CSV_NO_COLUMN;
    request.options = &(struct target_options){
        .game = fuzz_game(has_commands ? "games/starwatch" : "games/rooms")};
    request.plan = capture_has_input(capture) ? NULL : &(struct input_plan){.frames = 20};
    request.labels = &(struct labels){
        "labels", (struct label[]){{"x", 0x15F5, 1}, {"y", 0x15F7, 2}, {"room", 0x15F9, 3}}, 3, 3};
    return is_trace ? diff_with_trace(&request, &capture->csv, finding, &error)
                    : diff_with_dumps(&request, capture, finding, &error);
}

static bool compare_with_trace(struct capture *capture, const struct capture_request *request,
                               struct capture_finding *finding)
{
    struct error error;
    struct capture other;
    const bool ok =
        open_capture(&other, SOURCE_FOLDER "/tests/reference/rooms-walk.csv") &&
        diff_traces(request, (struct csv *[]){&capture->csv, &other.csv}, finding, &error);
    capture_close(&other);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const struct capture_request request = {
        .last_frame = 100, .keeps_going = true, .last_row = SCREEN_ROWS - 1};
    struct capture_finding finding = {.comparison.sides = {"one", "other"}};
    struct capture capture;
    if (open_capture(&capture, fuzz_file("capture", bytes, size)) &&
        (capture.kind == CAPTURE_TRACE && size % 2 == 1
             ? compare_with_trace(&capture, &request, &finding)
             : compare_with_game(&capture, request, &finding))) {
        report(&finding);
    }
    capture_finding_free(&finding);
    capture_close(&capture);
    return 0;
}
