#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/solve/dead_ends.h"
#include "app/cli/progress.h"
#include "app/cli/session.h"
#include "base/cleanup.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"

#define DEFAULT_MEGABYTES 1024

struct options {
    const char *goal;
    const char *out;
    bool shortest;
    bool dead_ends;
    struct number_option memory;
    struct number_option seconds;
};

static const struct option_spec options[] = {
    {"goal", OPTION_TEXT, "EXPR", "comparisons of fields, joined by &&", OWN(goal)},
    {"out", OPTION_WRITE, "F", "write the script to a file", OWN(out)},
    {"shortest", OPTION_FLAG, NULL, "accept only the shortest script, however long that takes",
     OWN(shortest)},
    {"dead-ends", OPTION_FLAG, NULL,
     "find the shortest script after which the goal is out of reach", OWN(dead_ends)},
    {"memory", OPTION_NUMBER, "MB", "the most that it may use (default: 1024)", OWN(memory),
     .min = 16, .max = 1 << 20},
    {"seconds", OPTION_NUMBER, "N", "give up after so long", OWN(seconds), .min = 1,
     .max = INT32_MAX},
    {0}};

struct solving {
    struct session session;
    const struct options *own;
    struct progress progress;
    struct solution solution;
};

static const char *unit(const struct solution *solution)
{
    return solution->counts_moves ? "moves" : "frames";
}

static bool should_continue(void *context, const struct solution *so_far)
{
    struct solving *const solving = context;
    if (progress_is_due(&solving->progress)) {
        if (so_far->is_breadth_first) {
            progress_show(&solving->progress, "%" PRIu64 " positions, none within %" PRIu64 " %s",
                          so_far->positions, so_far->length, unit(so_far));
        } else {
            progress_show(&solving->progress,
                          "%" PRIu64 " positions, best first; the closest misses by %" PRIu64,
                          so_far->positions, so_far->closest);
        }
    }
    return !cleanup_interrupted() && progress_seconds(&solving->progress) <
                                         (double)number_or(solving->own->seconds, INT32_MAX);
}

static void print_found(const struct solution *solution, struct buffer *text)
{
    buffer_print(text, "reached in %" PRIu64 " frame%s. ", solution->frames,
                 plural_of(solution->frames));
    if (solution->is_proved) {
        buffer_print(text, "This script is the shortest in %s (%" PRIu64 "), by the game's moves",
                     unit(solution), solution->length);
    } else {
        buffer_print(text, "This script is not proved the shortest");
    }
}

static const char *limit_met(const struct solution *solution)
{
    return solution->outcome == SOLVE_OUT_OF_MEMORY ? ", which is all that --memory holds"
           : solution->outcome != SOLVE_STOPPED     ? ""
           : cleanup_interrupted()                  ? ", when the search was interrupted"
                                                    : ", when --seconds ran out";
}

static void print_dead_end(const struct solution *solution, struct buffer *text)
{
    if (solution->outcome == SOLVE_EXHAUSTED) {
        buffer_print(text, "within reach from each of the game's %" PRIu64 " positions: %s",
                     solution->positions,
                     solution->is_proved ? "there is no dead end"
                                         : "there is probably no dead end");
    } else if (solution->outcome != SOLVE_FOUND) {
        buffer_print(text,
                     "within reach from the first %" PRIu64
                     " positions%s. A dead end may still lie %" PRIu64 " %s or more from the start",
                     solution->positions, limit_met(solution), solution->length, unit(solution));
    } else {
        buffer_print(text, "%sout of reach ", solution->is_proved ? "" : "probably ");
        if (solution->length == 0) {
            buffer_print(text, "from the start");
        } else {
            buffer_print(text,
                         "after this script, the shortest in %s (%" PRIu64 ") into a dead end",
                         unit(solution), solution->length);
        }
        if (solution->is_proved) {
            buffer_print(text, ". It holds in none of the %" PRIu64 " positions from there",
                         solution->positions);
        } else {
            buffer_print(text,
                         ". It holds in none of %" PRIu64 " positions tried from there, but %s",
                         solution->positions,
                         *solution->doubt != '\0' ? "that is no proof" : "there are more");
        }
    }
}

static void print_not_found(const struct solving *solving, struct buffer *text)
{
    const struct solution *const solution = &solving->solution;
    if (solution->is_proved) {
        buffer_print(text,
                     "proved out of reach: it holds in none of the %" PRIu64
                     " positions that the game's moves lead to",
                     solution->positions);
        return;
    }
    buffer_print(text, "not reached in %" PRIu64 " positions%s. It may still be possible",
                 solution->positions, limit_met(solution));
}

static char *summarise(const struct solving *solving)
{
    const struct solution *const solution = &solving->solution;
    struct buffer text = {0};
    buffer_print(&text, "%s: %s is ", solving->session.game.name, solving->own->goal);
    if (solving->own->dead_ends) {
        print_dead_end(solution, &text);
    } else if (solution->outcome == SOLVE_FOUND) {
        print_found(solution, &text);
    } else {
        print_not_found(solving, &text);
    }
    if (*solution->doubt != '\0') {
        buffer_print(&text, ", since %s", solution->doubt);
    }
    buffer_print(&text, ". The model is %s.", model_title(solving->session.options.model));
    for (char *at = (char *)text.bytes; (at = strpbrk(at, "\r\n")) != NULL;) {
        *at = ' ';
    }
    return (char *)text.bytes;
}

static void print_json(const struct solving *solving, const char *summary)
{
    const struct solution *const solution = &solving->solution;
    const bool is_found = solution->outcome == SOLVE_FOUND;
    cJSON *const root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "game", solving->session.game.name);
    cJSON_AddStringToObject(root, "model", model_timing(solving->session.options.model).name);
    cJSON_AddStringToObject(root, "goal", solving->own->goal);
    if (solving->own->dead_ends) {
        cJSON_AddBoolToObject(root, "dead_end", is_found);
        cJSON_AddBoolToObject(root, "complete", solution->is_proved);
        cJSON_AddNumberToObject(root, "length", (double)solution->length);
    } else {
        cJSON_AddBoolToObject(root, "reached", is_found);
        cJSON_AddBoolToObject(root, "shortest", is_found && solution->is_proved);
        cJSON_AddBoolToObject(root, "out_of_reach", !is_found && solution->is_proved);
    }
    cJSON_AddStringToObject(root, "unit", unit(solution));
    cJSON_AddNumberToObject(root, "frames", (double)solution->frames);
    cJSON_AddNumberToObject(root, "positions", (double)solution->positions);
    cJSON_AddStringToObject(root, "summary", summary);
    if (is_found) {
        char *const script = script_text(&solution->script);
        cJSON_AddStringToObject(root, "script", script);
        free(script);
    }
    json_print(root, stdout);
}

/* Standard output is a script either way: the summary is a comment in it. */
static bool deliver(const struct solving *solving, struct output *output, struct error *error)
{
    const bool is_found = solving->solution.outcome == SOLVE_FOUND;
    const bool is_json = solving->session.arguments->shared.json;
    const bool has_file = output->file != stdout;
    char *const summary = summarise(solving);
    if (is_found && (has_file || !is_json)) {
        fprintf(output->file, "# %s\n", summary);
        script_print(&solving->solution.script, output->file);
    }
    const bool ok = output_close(output, is_found, error) || !is_found;
    if (ok && is_json) {
        print_json(solving, summary);
    } else if (ok && (has_file || !is_found)) {
        puts(summary);
    }
    free(summary);
    const bool is_good =
        solving->own->dead_ends ? solving->solution.outcome == SOLVE_EXHAUSTED : is_found;
    return ok && (is_good || FAIL(error, STATUS_FAILED, "%s", ""));
}

static bool search(struct solving *solving, const struct goal *goal, struct error *error)
{
    const char *const path = solving->own->out;
    struct output output;
    if (!output_open(&output, path != NULL ? path : "-", error)) {
        return false;
    }
    cleanup_defer_interrupt();
    progress_begin(&solving->progress, solving->session.game.name);
    const struct solver_options how = {
        .target = &solving->session.options,
        .goal = goal,
        .memory = (uint64_t)number_or(solving->own->memory, DEFAULT_MEGABYTES) << 20,
        .needs_shortest = solving->own->shortest,
        .should_continue = should_continue,
        .context = solving};
    const bool ok =
        (solving->own->dead_ends ? dead_ends_find : solver_run)(&how, &solving->solution, error);
    progress_clear(&solving->progress);
    if (ok) {
        return deliver(solving, &output, error);
    }
    if (solving->solution.script.count > 0) {
        fputs("# the script that fails:\n", stderr);
        script_print(&solving->solution.script, stderr);
    }
    return output_close(&output, false, error);
}

static bool solve(const struct arguments *arguments, struct error *error)
{
    struct solving solving = {.own = arguments->own};
    if (solving.own->goal == NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "solve needs a goal, such as --goal 'score>=100'");
    }
    if (!session_open_subject(&solving.session, arguments, arguments->operands[0], error)) {
        return false;
    }
    struct goal goal;
    const bool ok = goal_parse(&goal, &solving.session.game, solving.own->goal, error) &&
                    search(&solving, &goal, error);
    goal_free(&goal);
    script_free(&solving.solution.script);
    return session_close(&solving.session, ok, error);
}

const struct command solve_command = {
    .name = "solve",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Find a script that reaches a goal, or prove that there is none",
    .examples = "twin64 solve rooms --goal 'keys==5' --out all-keys.txt\n"
                "twin64 solve rooms --goal 'room==4 && keys==0' --data my-world.json\n"
                "twin64 solve starwatch --goal 'over==1' --dead-ends",
    .options = {options, game_options, json_option},
    .own_size = sizeof(struct options),
    .subjects = SUBJECT_GAMES,
    .run = solve};
