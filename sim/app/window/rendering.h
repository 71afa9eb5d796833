/* What a runner tells the window of its machines. Each appends a packet's body. */
#ifndef SIM_APP_WINDOW_RENDERING_H
#define SIM_APP_WINDOW_RENDERING_H

#include "app/window/machines.h"
#include "app/window/protocol.h"

/* A program that is no game must be running, since its target has its schema. */
void describe_subject(const struct machines *machines, struct buffer *body);

void render_frame(struct machines *machines, struct buffer *body);

/* Replays the timeline, for the source lines behind a divergence. The machines must be closed. */
void describe_blame(const struct machines *machines, const struct divergence *divergence,
                    const struct script *timeline, struct buffer *body);

#endif
