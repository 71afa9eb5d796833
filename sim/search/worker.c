#include "search/worker.h"

#include <signal.h>
#include <stdlib.h>

#define READ_SIZE 65536

static void make_room(uv_handle_t *channel, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    struct buffer *const incoming = &((struct worker *)channel->data)->incoming;
    incoming->bytes =
        memory_grow(incoming->bytes, &incoming->capacity, incoming->size + READ_SIZE, 1);
    *room = uv_buf_init((char *)incoming->bytes + incoming->size, READ_SIZE);
}

static void on_read(uv_stream_t *channel, ssize_t size, const uv_buf_t *room)
{
    (void)room;
    struct worker *const worker = channel->data;
    if (size < 0) {
        worker->has_hung_up = true;
        uv_read_stop(channel);
    } else {
        worker->incoming.size += (size_t)size;
    }
}

bool worker_start(struct worker *worker, uv_loop_t *loop, const char *const *words,
                  struct error *error)
{
    uv_pipe_init(loop, &worker->channel, false);
    worker->channel.data = worker;
    worker->is_open = true;
    if (!process_start_with_channel(&worker->process, &worker->channel, words, error)) {
        return false;
    }
    uv_read_start((uv_stream_t *)&worker->channel, make_room, on_read);
    return true;
}

void worker_close(struct worker *worker)
{
    process_close(&worker->process);
    if (worker->is_open) {
        loop_close_handle(&worker->channel);
    }
    free(worker->outgoing.bytes);
    free(worker->incoming.bytes);
}

static void on_written(uv_write_t *writing, int status)
{
    (void)status; /* a worker that is gone is noticed by reading */
    ((struct worker *)writing->data)->is_writing = false;
}

void worker_ask(struct worker *worker, struct message question)
{
    worker->outgoing.size = 0;
    message_add_part(&worker->outgoing, question);
    const uv_buf_t bytes =
        uv_buf_init((char *)worker->outgoing.bytes, (unsigned)worker->outgoing.size);
    worker->writing.data = worker;
    worker->is_writing =
        uv_write(&worker->writing, (uv_stream_t *)&worker->channel, &bytes, 1, on_written) == 0;
}

bool worker_take_answer(struct worker *worker, struct buffer *answer)
{
    struct message incoming = message_of(&worker->incoming);
    size_t size = 0;
    if (worker->is_writing || incoming.size < sizeof size) {
        return false;
    }
    message_take(&incoming, &size, sizeof size);
    if (incoming.size < size) {
        return false;
    }
    buffer_append(answer, incoming.bytes, size);
    worker->incoming.size = 0;
    return true;
}

/* uv_fs_read or uv_fs_write, until all is done. */
static bool transfer(int (*call)(uv_loop_t *, uv_fs_t *, uv_file, const uv_buf_t[], unsigned,
                                 int64_t, uv_fs_cb),
                     void *bytes, size_t size)
{
    for (uv_buf_t rest = uv_buf_init(bytes, (unsigned)size); rest.len > 0;) {
        uv_fs_t request;
        const int done = call(NULL, &request, PROCESS_CHANNEL, &rest, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (done <= 0) {
            return false;
        }
        rest = uv_buf_init(rest.base + done, (unsigned)rest.len - (unsigned)done);
    }
    return true;
}

bool worker_serve(void (*answer)(void *context, struct message question, struct buffer *answer),
                  void *context, struct error *error)
{
    if (uv_guess_handle(PROCESS_CHANNEL) != UV_NAMED_PIPE) {
        return FAIL(error, STATUS_BAD_INPUT, "only twin64 itself starts a worker");
    }
    /* These come to the whole group. twin64 ends its workers itself, once it has their answers. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    struct buffer in = {0};
    struct buffer out = {0};
    for (bool is_open = true; is_open && transfer(uv_fs_read, &in.size, sizeof in.size);) {
        in.bytes = memory_grow(in.bytes, &in.capacity, in.size, 1);
        is_open = transfer(uv_fs_read, in.bytes, in.size);
        out.size = 0;
        if (is_open) {
            answer(context, message_of(&in), &out);
            is_open = transfer(uv_fs_write, &out.size, sizeof out.size) &&
                      transfer(uv_fs_write, out.bytes, out.size);
        }
    }
    free(in.bytes);
    free(out.bytes);
    return true;
}
