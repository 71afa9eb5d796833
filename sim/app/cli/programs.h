/* What diff and fuzz share when a foreign program is stepped: against a model, or another build. */
#ifndef SIM_APP_CLI_PROGRAMS_H
#define SIM_APP_CLI_PROGRAMS_H

#include "analysis/compare/comparison.h"
#include "app/cli/reporting.h"

/* A second build of the session's program. It points into itself. */
struct other_build {
    struct foreign foreign;
    struct disk disk;
    struct target_options options;
};

/* Makes both builds ready to be compared. Close it whatever this returns. */
bool other_build_open(struct other_build *other, struct session *session, const char *path,
                      struct error *error);
void other_build_close(struct other_build *other);

/* The session's program against its other build or, if it is a game, against its --prg. */
struct comparison_request programs_request(const struct session *session,
                                           const struct target_options *theirs,
                                           const struct target_type *type,
                                           const struct input_plan *plan);

/* As comparison_run, with blame. It ignores a --sync that the reads of input contradict. */
bool programs_compare(const struct comparison_request *request, struct comparison *comparison,
                      struct error *error);

#endif
