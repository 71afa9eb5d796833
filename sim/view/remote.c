#include "view/remote.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/folder.h"

enum {
    READ_SIZE = 256 << 10,
    MAX_WORDS = 32
};

static void take_answer(struct remote *remote, const struct message *message, const uint8_t *body)
{
    switch (message->kind) {
    case MESSAGE_STEP:
        message_take_step(message, body, &remote->timeline);
        break;
    case MESSAGE_DESCRIPTION:
        remote->description = memcpy(memory_new(1, message->size), body, message->size);
        break;
    case MESSAGE_SIGHT:
        history_add(&remote->history, message->frame, body, message->size);
        break;
    case MESSAGE_TROUBLE:
        memcpy(&remote->trouble, body, sizeof remote->trouble);
        break;
    case MESSAGE_FAILURE:
        memcpy(&remote->failure, body, sizeof remote->failure);
        remote->failure_frame = message->frame;
        remote->has_hung_up = true;
        break;
    default:
        remote->is_busy = false;
    }
}

static void make_room(uv_handle_t *channel, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    struct buffer *const answers = &((struct remote *)channel->data)->answers;
    answers->bytes = memory_grow(answers->bytes, &answers->capacity, answers->size + READ_SIZE, 1);
    *room = uv_buf_init((char *)answers->bytes + answers->size, READ_SIZE);
}

static void on_read(uv_stream_t *channel, ssize_t size, const uv_buf_t *room)
{
    (void)room;
    struct remote *const remote = channel->data;
    struct buffer *const answers = &remote->answers;
    if (size < 0) {
        uv_read_stop(channel);
        remote->has_hung_up = true;
        return;
    }
    answers->size += (size_t)size;
    struct message message;
    size_t taken = 0;
    for (; answers->size - taken >= sizeof message; taken += sizeof message + message.size) {
        memcpy(&message, answers->bytes + taken, sizeof message);
        if (answers->size - taken - sizeof message < message.size) {
            break;
        }
        take_answer(remote, &message, answers->bytes + taken + sizeof message);
    }
    answers->size -= taken;
    memmove(answers->bytes, answers->bytes + taken, answers->size);
}

static bool start_runner(struct remote *remote, const char *game, const char *const *more,
                         struct error *error)
{
    const char *words[MAX_WORDS] = {0};
    size_t count = 0;
    for (const char *const *word = remote->options->runner; *word != NULL; ++word) {
        words[count++] = *word;
    }
    for (; *more != NULL; ++more) {
        words[count++] = *more;
    }
    words[count++] = "--";
    words[count] = game;
    uv_pipe_init(remote->loop, &remote->channel, 0);
    remote->channel.data = remote;
    remote->is_connected = true;
    if (!process_start_with_channel(&remote->process, &remote->channel, words, error)) {
        remote_hang_up(remote);
        return false;
    }
#ifdef SIGPIPE
    /* A runner may end at any time, and writing to it then must not end the window. */
    signal(SIGPIPE, SIG_IGN);
#endif
    uv_read_start((uv_stream_t *)&remote->channel, make_room, on_read);
    return true;
}

struct remote *remote_open(const struct play_options *options, const char *const *words,
                           uv_loop_t *loop, struct error *error)
{
    struct remote *const remote = memory_new(1, sizeof *remote);
    remote->options = options;
    remote->loop = loop;
    remote->folder = scratch_open(error);
    if (remote->folder == NULL || !start_runner(remote, options->game, words, error)) {
        remote_close(remote);
        return NULL;
    }
    remote_ask(remote, MESSAGE_KEEP, 0, remote->folder, strlen(remote->folder) + 1);
    return remote;
}

void remote_hang_up(struct remote *remote)
{
    if (remote->is_connected) {
        uv_read_stop((uv_stream_t *)&remote->channel);
        process_close(&remote->process);
        loop_close_handle(&remote->channel);
    }
    remote->is_connected = remote->has_hung_up = remote->is_busy = false;
    remote->answers.size = 0;
}

void remote_close(struct remote *remote)
{
    if (remote == NULL) {
        return;
    }
    remote_hang_up(remote);
    scratch_close(remote->folder);
    history_forget_from(&remote->history, 0);
    script_free(&remote->timeline);
    free(remote->description);
    free(remote->requests.bytes);
    free(remote->answers.bytes);
    free(remote);
}

char *remote_module(const struct remote *remote)
{
    return memory_printf("%s/%s" MODULE_EXTENSION, remote->folder, remote->description->name);
}

void remote_ask_steps(struct remote *remote, const struct script *timeline)
{
    message_put_steps(&remote->requests, timeline, 1);
}

void remote_ask(struct remote *remote, enum message_kind kind, uint64_t frame, const void *body,
                size_t size)
{
    if (!remote->is_connected && remote->requests.size == 0) {
        remote_ask_steps(remote, &remote->timeline);
    }
    message_put(&remote->requests, kind, frame, body, size);
}

/* A write that fails needs no more: the runner has ended, and reading finds that out. */
static void on_written(uv_write_t *write, int status)
{
    (void)status;
    free(write->data);
    free(write);
}

static bool restart_runner(struct remote *remote)
{
    char *const module = remote_module(remote);
    const bool ok = start_runner(remote, module, remote->options->copy_words, &remote->failure);
    free(module);
    return ok;
}

void remote_send(struct remote *remote)
{
    struct buffer batch = remote->requests;
    if (batch.size == 0) {
        return;
    }
    remote->requests = (struct buffer){0};
    message_put(&batch, MESSAGE_DONE, 0, NULL, 0);
    const uv_buf_t whole = uv_buf_init((char *)batch.bytes, (unsigned)batch.size);
    uv_write_t *const write = memory_new(1, sizeof *write);
    write->data = batch.bytes;
    remote->is_busy = remote->is_connected || restart_runner(remote);
    if (!remote->is_busy ||
        uv_write(write, (uv_stream_t *)&remote->channel, &whole, 1, on_written) != 0) {
        on_written(write, 0);
    }
}

void remote_update(struct remote *remote)
{
    const bool has_spoken = remote->failure.status != STATUS_OK;
    if (!remote->has_hung_up || !(has_spoken || remote->process.has_ended)) {
        return;
    }
    if (!has_spoken) {
        process_explain_end(&remote->process, "the game's process", &remote->failure);
        remote->failure.status = STATUS_FAILED;
        remote->failure_frame = NO_FRAME;
    }
    remote_hang_up(remote);
}

void remote_wait(struct remote *remote, uint32_t milliseconds)
{
    remote_send(remote);
    uv_update_time(remote->loop);
    const uint64_t end = uv_now(remote->loop) + milliseconds;
    for (remote_update(remote); remote->is_busy && uv_now(remote->loop) < end;
         remote_update(remote)) {
        loop_wait(remote->loop, end - uv_now(remote->loop));
    }
}
