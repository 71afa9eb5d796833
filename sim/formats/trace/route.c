#include "formats/trace/route.h"

#define TYPED_LINE 0xFF /* in place of the count of keys */

struct packed_step {
    uint32_t frames;
    uint8_t joy;
    uint8_t key_count;   /* they follow; or a line does, with its zero */
    uint16_t reply_size; /* of a recorded one, which comes first; or 0 */
};

void route_add(struct buffer *route, const struct script_step *step)
{
    const struct storage_reply *const reply = step->input.recorded;
    const struct packed_step packed = {(uint32_t)step->frames, step->input.joy,
                                       step->line != NULL ? TYPED_LINE : step->input.key_count,
                                       reply != NULL ? (uint16_t)(STORAGE_HEAD_SIZE + reply->size)
                                                     : 0};
    buffer_append(route, &packed, sizeof packed);
    buffer_append(route, reply, packed.reply_size);
    if (step->line != NULL) {
        buffer_append(route, step->line, strlen(step->line) + 1);
    } else {
        buffer_append(route, step->input.keys, step->input.key_count);
    }
}

void route_unpack(struct message route, struct script *script)
{
    *script = (struct script){0};
    route_append_to(route, script);
}

void route_append_to(struct message route, struct script *script)
{
    while (route.size > 0) {
        struct packed_step packed;
        message_take(&route, &packed, sizeof packed);
        struct script_step step = {packed.frames, {.joy = packed.joy}, NULL};
        struct storage_reply reply;
        if (packed.reply_size > 0) {
            step.input.recorded = memset(&reply, 0, sizeof reply);
            message_take(&route, &reply, packed.reply_size);
        }
        if (packed.key_count == TYPED_LINE) {
            step.line = (const char *)route.bytes;
            message_take_bytes(&route, strlen(step.line) + 1);
        } else {
            step.input.key_count = packed.key_count;
            message_take(&route, step.input.keys, packed.key_count);
        }
        script_append_step(script, &step);
    }
}
