#include "app/report/summary.h"

#include <inttypes.h>
#include <stdlib.h>

#include "app/report/programs.h"
#include "app/report/timing.h"
#include "base/json.h"
#include "base/text.h"

enum {
    FUNCTIONS_SHOWN = 20
};

static double percent(uint64_t part, uint64_t whole)
{
    return whole > 0 ? 100.0 * (double)part / (double)whole : 0;
}

/* The costliest over the run, and any that had a twentieth of the worst frame. */
static void print_functions(const struct summary *summary, FILE *file)
{
    const struct profile *const profile = &summary->profile;
    const double frames = (double)profile->frames;
    size_t left_out = 0;
    fprintf(file, "\n  %-24s %6s %9s %13s %7s %12s\n", "cycles a frame in", "share", "own",
            "with callees", "calls", "worst frame");
    for (size_t at = 0; at < summary->functions.count; ++at) {
        const struct function_cost *const cost = &summary->functions.costs[at];
        if (at >= FUNCTIONS_SHOWN && cost->own_in_worst_frame * 20 < profile->worst) {
            ++left_out;
            continue;
        }
        fprintf(file, "  %-24s %5.1f%% %9.1f %13.1f %7.2f %12" PRIu64 "\n", cost->name,
                percent(cost->own, profile->total), (double)cost->own / frames,
                (double)cost->with_callees / frames, (double)cost->calls / frames,
                cost->own_in_worst_frame);
    }
    if (left_out > 0) {
        fprintf(file, "  and %zu more, which --json lists\n", left_out);
    }
}

static void print_costs(const struct summary *summary, FILE *file)
{
    const struct profile *const profile = &summary->profile;
    const uint32_t scans = summary->scans_per_frame;
    fprintf(file, "  worst   %7" PRIu32 " cycles, at frame %" PRIu64 ": %.0f%% of ", profile->worst,
            profile->worst_frame,
            percent(profile->worst, (uint64_t)scans * model_frame_cycles(summary->model)));
    if (scans == 1) {
        fprintf(file, "a scan\n");
    } else {
        fprintf(file, "its %" PRIu32 " scans\n", scans);
    }
    fprintf(file, "  99%%     %7" PRIu32 "\n", profile_percentile(profile, 99));
    fprintf(file, "  median  %7" PRIu32 "\n", profile_percentile(profile, 50));
}

static void print_counts(const struct summary *summary, FILE *file)
{
    const struct profile *const profile = &summary->profile;
    const uint64_t loads = profile->counts.loads;
    if (summary->is_foreign && loads > 0) {
        fprintf(file, "  those three leave out the first %" PRIu64 " frame%s, as start-up\n", loads,
                plural_of(loads));
        return;
    }
    struct buffer counts = {0};
    frame_counts_print(&profile->counts, &counts);
    fputs(counts.size > 0 ? (const char *)counts.bytes : "", file);
    free(counts.bytes);
    if (loads > 0) {
        fprintf(file, "  the longest load takes %" PRIu32 " cycles\n", profile->worst_load);
    }
}

void summary_print(const struct summary *summary, FILE *file)
{
    const struct profile *const profile = &summary->profile;
    fprintf(file, "%s: %" PRIu64 " frame%s on %s (%s)\n", summary->name, profile->frames,
            plural_of(profile->frames), summary->description, model_title(summary->model));
    if (summary->is_foreign) {
        fprintf(file, "  %s\n", stepping_in_words(summary->stepping));
    }
    if (profile->counts.loads < profile->frames) {
        print_costs(summary, file);
    }
    print_counts(summary, file);
    if (profile->frames_over > 0) {
        fprintf(file,
                "  over the budget of %" PRIu32 " on %" PRIu64 " frame%s, first at frame %" PRIu64
                "\n",
                profile->budget, profile->frames_over, plural_of(profile->frames_over),
                profile->first_over);
    } else if (profile->budget != 0) {
        fprintf(file, "  within the budget of %" PRIu32 "\n", profile->budget);
    }
    if (summary->functions.count > 0) {
        print_functions(summary, file);
    }
}

static void add_count(cJSON *object, const char *name, uint64_t count)
{
    cJSON_AddNumberToObject(object, name, (double)count);
}

static void add_functions(cJSON *root, const struct functions *functions)
{
    cJSON *const list = cJSON_AddArrayToObject(root, "functions");
    for (const struct function_cost *cost = functions->costs;
         cost < functions->costs + functions->count; ++cost) {
        cJSON *const item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", cost->name);
        if (cost->path != NULL) {
            cJSON_AddStringToObject(item, "file", cost->path);
        }
        add_count(item, "cycles", cost->own);
        add_count(item, "with_callees", cost->with_callees);
        add_count(item, "calls", cost->calls);
        add_count(item, "in_worst_frame", cost->own_in_worst_frame);
        cJSON_AddItemToArray(list, item);
    }
}

void summary_print_json(const struct summary *summary, FILE *file)
{
    const struct profile *const profile = &summary->profile;
    cJSON *const root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "game", summary->name);
    cJSON_AddStringToObject(root, "on", summary->description);
    cJSON_AddStringToObject(root, "model", model_timing(summary->model).name);
    if (summary->is_foreign) {
        cJSON_AddStringToObject(root, "step", stepping_name(summary->stepping));
    }
    add_count(root, "frames", profile->frames);
    add_count(root, "worst", profile->worst);
    add_count(root, "worst_frame", profile->worst_frame);
    add_count(root, "median", profile_percentile(profile, 50));
    add_count(root, "percentile_99", profile_percentile(profile, 99));
    add_count(root, "total", profile->total);
    frame_counts_to_json(&profile->counts, root);
    add_count(root, "worst_load", profile->worst_load);
    if (profile->budget != 0) {
        add_count(root, "budget", profile->budget);
        add_count(root, "frames_over_budget", profile->frames_over);
    }
    if (summary->functions.count > 0) {
        add_functions(root, &summary->functions);
    }
    json_print(root, file);
}
