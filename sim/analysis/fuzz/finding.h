/* From a failure that a campaign has met, to a short script in a file. */
#ifndef SIM_ANALYSIS_FUZZ_FINDING_H
#define SIM_ANALYSIS_FUZZ_FINDING_H

#include "analysis/fuzz/executor.h"

/*
 * Makes the script as short as a fixed amount of work can, while it fails the same way, and brings
 * the failure up to date. False if it does not fail so when it is played again.
 */
bool finding_shrink(struct executor *executor, struct divergence *failure, struct script *script);

/* As FOLDER/NAME-FRAME.txt, or beside that if it holds something else. Returns the path, or NULL.
 */
char *finding_save(const char *folder, const char *name, const struct divergence *failure,
                   const struct script *script, struct error *error);

#endif
