#include "cli/captures.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/folder.h"
#include "capture/diff.h"
#include "report/divergence.h"

const struct option_spec capture_options[] = {
    {"rows", OPTION_TEXT, "A-B", .help = "of a screen in a dump, compare only these rows",
     .is_c64_only = true},
    {0}};

static bool is_target(const struct session *session, const char *against)
{
    struct error none;
    return against == NULL || target_find(&session->game, against, &none) != NULL;
}

static bool looks_like_file(const char *name)
{
    return strpbrk(name, "./\\@") != NULL || strcmp(name, "-") == 0 || file_exists(name);
}

static bool has_file(const struct session *session)
{
    const struct argument *given = NULL;
    for (size_t n = 0; (given = arguments_find(session->arguments, "against", n)) != NULL; ++n) {
        if (!is_target(session, given->text)) {
            return true;
        }
    }
    return false;
}

bool captures_is_named(const struct session *session, const char *against)
{
    if (!is_target(session, against)) {
        return looks_like_file(against);
    }
    /* These are for the files, if there are any, and must not pass unheeded if there are none. */
    const struct arguments *const arguments = session->arguments;
    return arguments_has(arguments, "sync") ||
           (!has_file(session) &&
            (foreign_has_options(arguments) || arguments_has(arguments, "rows")));
}

static bool read_rows(const char *text, struct capture_request *request, struct error *error)
{
    char *const copy = memory_printf("%s", text);
    char *const dash = strchr(copy, '-');
    int64_t first = 0;
    int64_t last = 0;
    if (dash != NULL) {
        *dash = '\0';
    }
    const bool ok = text_to_number(copy, &first) &&
                    text_to_number(dash != NULL ? dash + 1 : copy, &last) && first <= last &&
                    last < SCREEN_ROWS;
    free(copy);
    request->first_row = (uint8_t)first;
    request->last_row = (uint8_t)last;
    return ok ||
           FAIL(error, STATUS_BAD_INPUT, "--rows is a range within 0-%d, such as 1-22, not '%s'",
                SCREEN_ROWS - 1, text);
}

static bool read_request(const struct arguments *arguments, struct capture_request *request,
                         struct error *error)
{
    const char *const rows = arguments_text(arguments, "rows");
    *request = (struct capture_request){
        .last_frame = (uint64_t)arguments_number(arguments, "frames", MAX_FRAMES),
        .has_frame = arguments_has(arguments, "frame"),
        .frame = (uint64_t)arguments_number(arguments, "frame", 0),
        .keeps_going = arguments_has(arguments, "keep-going"),
        .wants_screens = arguments_has(arguments, "html"),
        .last_row = SCREEN_ROWS - 1};
    return rows == NULL || read_rows(rows, request, error);
}

/* FILE@15f5, where the address is in hex as the monitor has it, or FILE@label. */
static bool split_address(char *path, const struct labels *labels, uint16_t *address,
                          bool *has_address, struct error *error)
{
    char *const sign = strrchr(path_name(path), '@');
    *has_address = sign != NULL && !file_exists(path);
    if (!*has_address) {
        return true;
    }
    *sign = '\0';
    const char *const place = sign + 1;
    const bool is_hex = *place != '\0' && place[strspn(place, "0123456789abcdefABCDEF")] == '\0';
    char *const spelt = memory_printf("%s%s", is_hex ? "$" : "", place);
    const bool ok = labels_resolve(labels, spelt, address, error);
    if (!ok) {
        error_prefix(error, "%s@%s: ", path, place);
    }
    free(spelt);
    return ok;
}

static bool open_capture(struct capture *capture, const char *path, const uint16_t *address,
                         struct error *error)
{
    struct lines lines;
    if (!lines_open(&lines, path, error)) {
        return false;
    }
    if (!capture_open(capture, &lines, address, error)) {
        capture_close(capture);
        return false;
    }
    return true;
}

/* Adds what only a file's result has. */
static struct result *add_finding(struct report *report, const char *subject,
                                  struct capture_finding *finding, const char *replay)
{
    struct comparison *const comparison = &finding->comparison;
    if (comparison->divergent_frames > 0 && comparison->description != NULL) {
        char *const blame = comparison->blame;
        comparison->blame = memory_printf("on: %s%s%s", comparison->description,
                                          blame != NULL ? "\n" : "", blame != NULL ? blame : "");
        free(blame);
    }
    struct result *const result = report_add_comparison(report, subject, comparison, replay);
    cJSON_AddNumberToObject(result->details, "first_frame", (double)finding->first_frame);
    cJSON_AddNumberToObject(result->details, "last_frame", (double)finding->last_frame);
    if (finding->matches != NULL) {
        cJSON_AddItemToObject(result->details, "matches", cJSON_Duplicate(finding->matches, true));
    }
    return result;
}

/* One --against of a game. */
struct job {
    struct session *session;
    const char *against;
    struct foreign_files files;
    struct capture_request request;
    struct capture_finding finding;
    bool is_placed; /* at a frame that the user gave, or twin64 found */
};

static char *replay_command(const struct job *job)
{
    static const char *const kept[] = {"--labels", "--map", "--sync", "--port", "--rows"};
    const struct capture_finding *const finding = &job->finding;
    char frames[24];
    char frame[24];
    snprintf(frames, sizeof frames, "%" PRIu64,
             finding->comparison.first_frame > 0 ? finding->comparison.first_frame : 1);
    snprintf(frame, sizeof frame, "%" PRIu64,
             job->request.has_frame ? job->request.frame : finding->start_frame);
    const char *words[2 * COUNT_OF(kept) + 7] = {"--against", job->against, "--frames",
                                                 frames,      "--frame",    frame};
    size_t count = job->is_placed ? 6 : 4;
    for (size_t at = 0; at < COUNT_OF(kept); ++at) {
        words[count] = kept[at];
        words[count + 1] = arguments_text(job->session->arguments, kept[at] + 2);
        count += words[count + 1] != NULL ? 2 : 0;
    }
    words[count] = NULL;
    return session_command(job->session, "diff", "frames", words);
}

static bool diff_program(struct job *job, struct error *error)
{
    struct session *const session = job->session;
    const char *const path = session->options.prg_path;
    struct foreign_program program;
    job->against = job->against != NULL ? job->against : vice_target.name;
    if (path == NULL || target_find(&session->game, job->against, error) != &vice_target) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--labels, --map, --frame and --rows go with --against FILE; and those, --sync "
                    "and --port with --against vice --prg F");
    }
    if (!session_read_input(session, error) ||
        !foreign_program_read(&program, &job->files, session->arguments, path, error)) {
        return false;
    }
    struct disk disk;
    disk_copy(&disk, &session->disk);
    program.emulator.disk = &disk;
    program.emulator.joystick_port = (uint8_t)arguments_number(
        session->arguments, "port", session->game.module->game->joystick_port);
    job->finding.comparison.sides[1] = path_name(path);
    const bool ok = diff_with_foreign(&job->request, &program, &job->finding, error);
    disk_close(&disk);
    return ok;
}

/* An option that nothing heeds must not seem to have been. With a dump, a PRG tells its labels. */
static bool check_options(const struct job *job, bool is_trace, struct error *error)
{
    static const char *const unheeded[] = {"sync", "port", "prg", "rows"};
    const struct arguments *const arguments = job->session->arguments;
    const bool is_alone = arguments_find(arguments, "against", 1) == NULL;
    for (size_t at = 0; is_alone && at < (is_trace ? COUNT_OF(unheeded) : 2); ++at) {
        if (arguments_has(arguments, unheeded[at])) {
            return FAIL(error, STATUS_BAD_INPUT, "--%s does not apply to %s, which is %s",
                        unheeded[at], job->against, is_trace ? "a trace" : "a dump");
        }
    }
    return true;
}

static bool diff_capture(struct job *job, struct capture *capture, struct error *error)
{
    struct session *const session = job->session;
    if (!check_options(job, capture->kind == CAPTURE_TRACE, error)) {
        return false;
    }
    if (capture_has_input(capture) && !arguments_has(session->arguments, "script") &&
        !arguments_has(session->arguments, "seed")) {
        job->request.plan = NULL;
    } else if (!session_read_input(session, error)) {
        return false;
    }
    if (capture->kind == CAPTURE_TRACE) {
        return diff_with_trace(&job->request, &capture->csv, &job->finding, error);
    }
    job->is_placed = true;
    return game_is_c64(&session->game)
               ? diff_with_dumps(&job->request, capture, &job->finding, error)
               : game_refuse(&session->game, "a dump of a C64's memory", NULL, error);
}

static bool diff_file(struct job *job, struct error *error)
{
    char *const path = memory_printf("%s", job->against);
    struct capture capture;
    uint16_t address = 0;
    bool has_address = false;
    job->finding.comparison.sides[1] =
        strcmp(job->against, "-") == 0 ? "stdin" : path_name(job->against);
    bool ok = split_address(path, &job->files.labels, &address, &has_address, error) &&
              open_capture(&capture, path, has_address ? &address : NULL, error);
    if (ok) {
        ok = diff_capture(job, &capture, error);
        capture_close(&capture);
    }
    free(path);
    return ok;
}

bool captures_diff(struct session *session, const char *against, struct report *report,
                   struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    struct job job = {session, against, .finding.comparison.sides = {host_target.name},
                      .is_placed = arguments_has(arguments, "frame")};
    char *const own_prg = game_file(&session->game, ".prg");
    const char *const prg = session->options.prg_path;
    bool ok = read_request(arguments, &job.request, error) &&
              foreign_files_read(&job.files, arguments, prg != NULL ? prg : own_prg, error);
    job.request.options = &session->options;
    job.request.plan = &session->plan;
    job.request.labels = &job.files.labels;
    job.request.map = job.files.map;
    ok = ok && (is_target(session, against) ? diff_program(&job, error) : diff_file(&job, error));
    if (ok) {
        if (arguments_has(arguments, "pixels") || arguments_has(arguments, "pixels-every")) {
            char *const left_out = job.finding.comparison.left_out;
            job.finding.comparison.left_out =
                memory_printf("%s%spixels", left_out ? left_out : "", left_out ? ", " : "");
            free(left_out);
        }
        char *const replay = replay_command(&job);
        struct result *const result = add_finding(report, session->game.name, &job.finding, replay);
        if (result->outcome == OUTCOME_FAILED) {
            reporting_offer_play(result, session, job.request.plan == NULL ? against : NULL,
                                 job.finding.comparison.first_frame);
        }
        free(replay);
    }
    capture_finding_free(&job.finding);
    foreign_files_free(&job.files);
    free(own_prg);
    return ok;
}

bool captures_is_pair(const struct arguments *arguments)
{
    const char *const first = arguments->operand_count > 0 ? arguments->operands[0] : "";
    char *const module = game_find_module(first);
    const bool is_game = file_exists(module) || !file_exists(first) || folder_exists(first);
    free(module);
    return arguments->operand_count > 1 || strcmp(first, "-") == 0 ||
           path_has_extension(first, ".csv") || !is_game;
}

static bool open_trace(struct capture *capture, const char *path, struct error *error)
{
    if (!open_capture(capture, path, NULL, error)) {
        return false;
    }
    if (capture->kind != CAPTURE_TRACE) {
        error_set(error, STATUS_BAD_INPUT, "%s is no trace but %s, so it needs a GAME", path,
                  capture_kind_name(capture));
        capture_close(capture);
    }
    return capture->kind == CAPTURE_TRACE;
}

static bool diff_pair(const char *const paths[2], const struct capture_request *request,
                      struct report *report, struct error *error)
{
    struct capture captures[2];
    if (!open_trace(&captures[0], paths[0], error)) {
        return false;
    }
    bool ok = open_trace(&captures[1], paths[1], error);
    if (ok) {
        const bool are_namesakes = strcmp(path_name(paths[0]), path_name(paths[1])) == 0;
        struct capture_finding finding = {0};
        for (size_t side = 0; side < 2; ++side) {
            finding.comparison.sides[side] = are_namesakes ? paths[side] : path_name(paths[side]);
        }
        ok = diff_traces(request, (struct csv *[]){&captures[0].csv, &captures[1].csv}, &finding,
                         error);
        if (ok) {
            add_finding(report, "traces", &finding, NULL);
        }
        capture_finding_free(&finding);
        capture_close(&captures[1]);
    }
    capture_close(&captures[0]);
    return ok;
}

bool captures_diff_pair(struct reporting *reporting, struct error *error)
{
    const struct arguments *const arguments = reporting->arguments;
    struct capture_request request;
    for (size_t at = 0; at < arguments->count; ++at) {
        char name[32];
        snprintf(name, sizeof name, " %s ", arguments->given[at].spec->name);
        if (strstr(" against frames keep-going json junit html ", name) == NULL) {
            return FAIL(error, STATUS_BAD_INPUT, "--%s needs a GAME, which %s is not",
                        arguments->given[at].spec->name, arguments->operands[0]);
        }
    }
    if (arguments->operand_count > 1 && !looks_like_file(arguments->operands[0])) {
        return FAIL(error, STATUS_BAD_INPUT, "diff does not expect '%s' after GAME: use --against",
                    arguments->operands[1]);
    }
    if (arguments->operand_count == 1 && !arguments_has(arguments, "against")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is no game, and a trace needs another to go with it",
                    arguments->operands[0]);
    }
    bool ok = read_request(arguments, &request, error) &&
              (arguments->operand_count == 1 ||
               diff_pair(arguments->operands, &request, &reporting->report, error));
    for (size_t n = 0; ok && arguments_find(arguments, "against", n) != NULL; ++n) {
        ok = diff_pair(
            (const char *[]){arguments->operands[0], arguments_find(arguments, "against", n)->text},
            &request, &reporting->report, error);
    }
    return ok;
}
