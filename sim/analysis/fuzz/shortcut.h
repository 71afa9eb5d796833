/*
 * Deleting steps cannot shorten a walk through gaps that must be hit to the pixel. This searches
 * the host's positions for a script that reaches the same one in fewer lines.
 */
#ifndef SIM_ANALYSIS_FUZZ_SHORTCUT_H
#define SIM_ANALYSIS_FUZZ_SHORTCUT_H

#include "analysis/solve/shrink.h"
#include "target/target.h"

/* For a game without a keyboard. No host may be open on the game, unless the oracle is playing. */
void shrink_by_shortcuts(struct script *script, const struct target_options *options,
                         struct shrink_oracle *oracle);

#endif
