/* What `fuzz` has found, as results of its report. */
#ifndef SIM_APP_CLI_FINDINGS_H
#define SIM_APP_CLI_FINDINGS_H

#include "analysis/fuzz/campaign.h"
#include "app/cli/reporting.h"
#include "subject/sources.h"

struct finding {
    struct divergence failure;
    bool is_repeatable;
    const struct script *script;
    const char *path; /* of the script */
    bool asks_vice;
};

/* Plays it again as `diff` would, and then in VICE if that is there and is wanted. */
bool findings_add(struct report *report, const struct session *session,
                  const struct finding *finding, struct error *error);

/* In both of these, `sources` is NULL for a PRG that has none. `count` gets the game's lines. */
size_t findings_lines_reached(const struct sources *sources, const struct campaign_stats *stats,
                              size_t *count);

/* How much was played, and which of the game's lines were not. */
void findings_add_summary(struct report *report, const struct session *session,
                          const struct campaign_options *how, const struct campaign_stats *stats,
                          const struct sources *sources);

#endif
