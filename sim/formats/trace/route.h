/* A route is a script packed step by step, to be stored compactly or sent to another process. */
#ifndef SIM_FORMATS_TRACE_ROUTE_H
#define SIM_FORMATS_TRACE_ROUTE_H

#include "base/channel.h"
#include "formats/trace/script.h"

void route_add(struct buffer *route, const struct script_step *step);

/* The first makes a new script, and the second extends one. */
void route_unpack(struct message route, struct script *script);
void route_append_to(struct message route, struct script *script);

#endif
