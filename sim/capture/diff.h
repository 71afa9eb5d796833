/*
 * The host against a file or a foreign program, and one trace against another. A divergence is a
 * result; false means that twin64 could not tell. Free the finding either way.
 */
#ifndef SIM_CAPTURE_DIFF_H
#define SIM_CAPTURE_DIFF_H

#include "capture/capture.h"
#include "capture/follower.h"
#include "capture/foreign.h"

bool diff_with_trace(const struct capture_request *request, struct csv *trace,
                     struct capture_finding *finding, struct error *error);
bool diff_with_dumps(const struct capture_request *request, struct capture *capture,
                     struct capture_finding *finding, struct error *error);
bool diff_with_foreign(const struct capture_request *request, const struct foreign_program *program,
                       struct capture_finding *finding, struct error *error);

/* Needs no game: of the request, it heeds `last_frame` and `keeps_going` alone. */
bool diff_traces(const struct capture_request *request, struct csv *const traces[2],
                 struct capture_finding *finding, struct error *error);

#endif
