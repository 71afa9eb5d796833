#include "base/channel.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define READ_SIZE (256 << 10)

void message_add_part(struct buffer *buffer, struct message part)
{
    buffer_append(buffer, &part.size, sizeof part.size);
    buffer_append(buffer, part.bytes, part.size);
}

struct message message_take_part(struct message *message)
{
    size_t size = 0;
    message_take(message, &size, sizeof size);
    return message_take_bytes(message, size);
}

static bool has_whole_part(struct message message)
{
    size_t size = 0;
    if (message.size < sizeof size) {
        return false;
    }
    message_take(&message, &size, sizeof size);
    return message.size >= size;
}

static void make_room(uv_handle_t *pipe, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    struct buffer *const incoming = &((struct channel *)pipe->data)->incoming;
    incoming->bytes =
        memory_grow(incoming->bytes, &incoming->capacity, incoming->size + READ_SIZE, 1);
    *room = uv_buf_init((char *)incoming->bytes + incoming->size, READ_SIZE);
}

static void on_read(uv_stream_t *pipe, ssize_t size, const uv_buf_t *room)
{
    (void)room;
    struct channel *const channel = pipe->data;
    if (size < 0) {
        channel->has_hung_up = true;
        uv_read_stop(pipe);
        return;
    }
    channel->incoming.size += (size_t)size;
    struct message rest = message_of(&channel->incoming);
    while (has_whole_part(rest)) {
        channel->receive(channel->context, message_take_part(&rest));
    }
    memmove(channel->incoming.bytes, rest.bytes, rest.size);
    channel->incoming.size = rest.size;
}

bool channel_open(struct channel *channel, uv_loop_t *loop, const char *const *words,
                  struct error *error)
{
    uv_pipe_init(loop, &channel->pipe, false);
    channel->pipe.data = channel;
    channel->is_open = true;
    if (!process_start_with_channel(&channel->process, &channel->pipe, words, error)) {
        channel_close(channel);
        return false;
    }
    uv_read_start((uv_stream_t *)&channel->pipe, make_room, on_read);
    return true;
}

void channel_close(struct channel *channel)
{
    if (channel->is_open) {
        uv_read_stop((uv_stream_t *)&channel->pipe);
        process_close(&channel->process);
        loop_close_handle(&channel->pipe);
    }
    free(channel->incoming.bytes);
    *channel = (struct channel){.receive = channel->receive, .context = channel->context};
}

void channel_send(struct channel *channel, struct message message)
{
    struct buffer copy = {0};
    message_add_part(&copy, message);
    loop_write((uv_stream_t *)&channel->pipe, &copy);
}

static FILE *from_parent;
static FILE *to_parent;

bool channel_attach(struct error *error)
{
    if (uv_guess_handle(PROCESS_CHANNEL) != UV_NAMED_PIPE ||
        (from_parent = fdopen(PROCESS_CHANNEL, "rb")) == NULL ||
        (to_parent = fdopen(PROCESS_CHANNEL, "wb")) == NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "only twin64 itself starts a worker");
    }
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
#ifdef SIGHUP
    signal(SIGHUP, SIG_IGN);
#endif
    return true;
}

bool channel_read(struct buffer *message)
{
    if (fread(&message->size, sizeof message->size, 1, from_parent) != 1) {
        return false;
    }
    message->bytes = memory_grow(message->bytes, &message->capacity, message->size, 1);
    return fread(message->bytes, 1, message->size, from_parent) == message->size;
}

bool channel_write(struct message message)
{
    return fwrite(&message.size, sizeof message.size, 1, to_parent) == 1 &&
           fwrite(message.bytes, 1, message.size, to_parent) == message.size &&
           fflush(to_parent) == 0;
}
