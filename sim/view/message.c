#include "view/message.h"

#include <string.h>

static void put_head(struct buffer *to, enum message_kind kind, uint64_t frame, size_t size)
{
    buffer_append(to, &(struct message){kind, (uint32_t)size, frame}, sizeof(struct message));
}

void message_put(struct buffer *to, enum message_kind kind, uint64_t frame, const void *body,
                 size_t size)
{
    put_head(to, kind, frame, size);
    buffer_append(to, body, size);
}

/* What the step points to follows it, and on arrival its pointers say only whether it does. */
static void put_step(struct buffer *to, uint64_t frame, const struct script_step *step)
{
    const size_t reply_size = step->input.recorded != NULL ? sizeof *step->input.recorded : 0;
    const size_t line_size = step->line != NULL ? strlen(step->line) + 1 : 0;
    put_head(to, MESSAGE_STEP, frame, sizeof *step + reply_size + line_size);
    buffer_append(to, step, sizeof *step);
    buffer_append(to, step->input.recorded, reply_size);
    buffer_append(to, step->line, line_size);
}

void message_put_steps(struct buffer *to, const struct script *timeline, uint64_t first)
{
    size_t at = timeline->count;
    uint64_t frame = timeline->frames + 1;
    while (at > 0 && frame > first) {
        frame -= timeline->steps[--at].frames;
    }
    for (; at < timeline->count; frame += timeline->steps[at++].frames) {
        put_step(to, frame, &timeline->steps[at]);
    }
}

void message_take_step(const struct message *message, const uint8_t *body, struct script *timeline)
{
    struct script_step step;
    memcpy(&step, body, sizeof step);
    body += sizeof step;
    if (step.input.recorded != NULL) {
        step.input.recorded = (const struct storage_reply *)body;
        body += sizeof *step.input.recorded;
    }
    if (step.line != NULL) {
        step.line = (const char *)body;
    }
    script_truncate(timeline, message->frame - 1);
    script_append_step(timeline, &step);
}
