/*
 * The plain module can tell that a fault has happened, but only the traced one can tell where. This
 * plays a host's logged input again in that one.
 */
#ifndef SIM_TARGET_HOST_REPLAY_H
#define SIM_TARGET_HOST_REPLAY_H

#include "target/input_log.h"
#include "target/target.h"

/*
 * Plays as far as `frame`. If it meets a fault of that kind, it sets the error, with the fault's
 * line, lowers `frame` to the fault's, and returns true.
 */
bool host_replay_to_fault(const struct target_options *options, struct input_log *log,
                          enum fault_kind kind, uint64_t *frame, struct error *error);

#endif
