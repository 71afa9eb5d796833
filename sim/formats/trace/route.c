#include "formats/trace/route.h"

#define TYPED_LINE 0xFF /* in place of the count of keys */

struct packed_step {
    uint32_t frames;
    unsigned sticks : 2 * STICK_BITS;
    unsigned key_count : 8;   /* they follow; or a line does, with its zero */
    unsigned reply_size : 14; /* of a recorded one, which comes first; or 0 */
};

void route_add(struct buffer *route, const struct script_step *step)
{
    const struct storage_reply *const reply = step->input.recorded;
    const size_t reply_size = reply != NULL ? STORAGE_HEAD_SIZE + (size_t)reply->size : 0;
    const struct packed_step packed = {(uint32_t)step->frames, input_sticks(&step->input) & 0x3FFU,
                                       step->line != NULL ? TYPED_LINE : step->input.key_count,
                                       reply_size & 0x3FFFU};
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
        struct script_step step = {packed.frames, input_holding(packed.sticks), NULL};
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
