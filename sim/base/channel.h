/*
 * Messages between twin64 and a child process that it starts. Both are one build on one machine, so
 * a message is plain structs, appended to a buffer and taken back in the same order.
 */
#ifndef SIM_BASE_CHANNEL_H
#define SIM_BASE_CHANNEL_H

#include <string.h>

#include "base/memory.h"
#include "base/process.h"

#define MAX_JOBS 256 /* children at once */

/* The bytes that have not been taken yet. */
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

/* A part of variable length, with its size before it. */
void message_add_part(struct buffer *buffer, struct message part);
struct message message_take_part(struct message *message);

/* The parent's end. Start it zeroed, but for the first two. It must not move while it is open. */
struct channel {
    void (*receive)(void *context, struct message message); /* called while the loop runs */
    void *context;
    struct process process;
    uv_pipe_t pipe;
    bool is_open;
    bool has_hung_up;
    struct buffer incoming;
};

/* Starts the child. */
bool channel_open(struct channel *channel, uv_loop_t *loop, const char *const *words,
                  struct error *error);

/* Kills the child. The channel may be closed already, and may be opened again. */
void channel_close(struct channel *channel);

/* Copies the message, and does not block. */
void channel_send(struct channel *channel, struct message message);

/* The child's end. It leaves Ctrl-C and the like to the parent, which ends the child itself. */
bool channel_attach(struct error *error);

/* Both block, and are false once the parent has hung up. Reading replaces the buffer's contents. */
bool channel_read(struct buffer *message);
bool channel_write(struct message message);

#endif
