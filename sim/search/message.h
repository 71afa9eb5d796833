/*
 * What passes between the processes of one twin64: plain structs and packed scripts, appended to a
 * buffer and taken back in the same order.
 */
#ifndef SIM_SEARCH_MESSAGE_H
#define SIM_SEARCH_MESSAGE_H

#include <string.h>

#include "trace/script.h"

/* What is left to be taken. */
struct message {
    const uint8_t *bytes;
    size_t size;
};

static inline struct message message_of(const struct buffer *buffer)
{
    return (struct message){buffer->bytes, buffer->size};
}

static inline struct message message_take_bytes(struct message *message, size_t size)
{
    const struct message part = {message->bytes, size};
    message->bytes += size;
    message->size -= size;
    return part;
}

static inline void message_take(struct message *message, void *item, size_t size)
{
    memcpy(item, message_take_bytes(message, size).bytes, size);
}

/* A part with its size before it. */
void message_add_part(struct buffer *buffer, struct message part);
struct message message_take_part(struct message *message);

/* A *route* is a script from power-on, packed step by step. */
void route_add(struct buffer *route, const struct script_step *step);
void route_unpack(struct message route, struct script *script);

#endif
