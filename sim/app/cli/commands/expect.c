#include "analysis/check/check.h"
#include "analysis/verdict/expectations.h"
#include "app/cli/session.h"
#include "base/file.h"
#include "target/playback.h"

struct options {
    struct number_option format;
    const char *out;
};

static const struct option_spec options[] = {
    {"format", OPTION_CHOICE, "c|json|ca65|kickass|checks", "how to write them (default: c)",
     OWN(format), .excludes = "json"},
    {"out", OPTION_WRITE, "F", "write them to a file", OWN(out)},
    {0}};

static bool write_values(struct session *session, FILE *file, struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    const enum expectation_format format = (enum expectation_format)number_or(
        ((const struct options *)arguments->own)->format,
        arguments->shared.json ? EXPECTATIONS_JSON : EXPECTATIONS_C);
    if (format == EXPECTATIONS_CHECKS) {
        return checks_print_for_run(&session->options, &session->plan, file, error);
    }
    struct verdict_values verdict;
    uint64_t frames = 0;
    if (!playback_predict(&session->options, &session->plan, &verdict, &frames, NULL, error)) {
        return false;
    }
    if (frames == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the input has no frames, so there is nothing to expect");
    }
    if (verdict.count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s has no GAME_VERDICT, so there is nothing to expect", session->game.name);
    }
    expectations_print(&verdict, frames, format, file);
    return true;
}

static bool expect(const struct arguments *arguments, struct error *error)
{
    const char *const path = ((const struct options *)arguments->own)->out;
    struct session session;
    if (!session_open(&session, arguments, arguments->operands[0], error)) {
        return false;
    }
    struct output output;
    const bool ok = output_open(&output, path != NULL ? path : "-", error) &&
                    output_close(&output, write_values(&session, output.file, error), error);
    return session_close(&session, ok, error);
}

const struct command expect_command = {
    .name = "expect",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Print the EXPECT values, by running the model",
    .examples = "twin64 expect rooms\n"
                "twin64 expect rooms --seed 7 --frames 5000 --format ca65 --out expect.inc",
    .options = {options, input_options, game_options, json_option},
    .own_size = sizeof(struct options),
    .subjects = SUBJECT_GAMES,
    .run = expect};
