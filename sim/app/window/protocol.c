#include "app/window/protocol.h"

#include <stdlib.h>

void packet_put(struct buffer *to, enum packet_kind kind, uint64_t frame, const void *body,
                size_t size)
{
    buffer_append(to, &kind, sizeof kind);
    buffer_append(to, &frame, sizeof frame);
    message_add_part(to, (struct message){body, size});
}

struct packet packet_take(struct message *from)
{
    struct packet packet;
    message_take(from, &packet.kind, sizeof packet.kind);
    message_take(from, &packet.frame, sizeof packet.frame);
    packet.body = message_take_part(from);
    return packet;
}

void packet_put_steps(struct buffer *to, const struct script *timeline, uint64_t first)
{
    size_t at = timeline->count;
    uint64_t frame = timeline->frames + 1;
    while (at > 0 && frame > first) {
        frame -= timeline->steps[--at].frames;
    }
    struct buffer route = {0};
    while (at < timeline->count) {
        route_add(&route, &timeline->steps[at++]);
    }
    if (route.size > 0) {
        packet_put(to, PACKET_STEPS, frame, route.bytes, route.size);
    }
    free(route.bytes);
}

void packet_apply_steps(const struct packet *packet, struct script *timeline)
{
    script_truncate(timeline, packet->frame - 1);
    route_append_to(packet->body, timeline);
}
