#include "app/window/remote.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/folder.h"

#define MAX_WORDS 80

static void receive_answers(void *context, struct message answers)
{
    struct remote *const remote = context;
    while (answers.size > 0) {
        const struct packet packet = packet_take(&answers);
        const struct message body = packet.body;
        switch (packet.kind) {
        case PACKET_STEPS:
            packet_apply_steps(&packet, &remote->timeline);
            break;
        case PACKET_DESCRIPTION:
            remote->description = memcpy(memory_new(1, body.size), body.bytes, body.size);
            break;
        case PACKET_DATA_FILES:
            buffer_append(&remote->data_files, body.bytes, body.size);
            break;
        case PACKET_RENDERED:
            frame_cache_add(&remote->cache, packet.frame, body.bytes, body.size);
            break;
        case PACKET_DIVERGENCE:
            memcpy(&remote->divergence, body.bytes, sizeof remote->divergence);
            break;
        case PACKET_BLAME:
            remote->blame = memory_printf("%.*s", (int)body.size, (const char *)body.bytes);
            break;
        case PACKET_STORAGE_ERROR:
            memcpy(&remote->storage_error, body.bytes, sizeof remote->storage_error);
            break;
        case PACKET_FAILURE:
            memcpy(&remote->failure, body.bytes, sizeof remote->failure);
            remote->failure_frame = packet.frame;
            remote->channel.has_hung_up = true;
            break;
        default:
            remote->is_busy = false;
        }
    }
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
    if (!channel_open(&remote->channel, remote->loop, words, error)) {
        return false;
    }
#ifdef SIGPIPE
    /* A runner may end at any time, and writing to it then must not end the window. */
    signal(SIGPIPE, SIG_IGN);
#endif
    return true;
}

static struct remote *remote_new(const struct play_options *options, uv_loop_t *loop)
{
    struct remote *const remote = memory_new(1, sizeof *remote);
    remote->options = options;
    remote->loop = loop;
    remote->original = remote;
    remote->channel = (struct channel){.receive = receive_answers, .context = remote};
    return remote;
}

struct remote *remote_open_second(const struct remote *first)
{
    struct remote *const remote = remote_new(first->options, first->loop);
    remote->original = first;
    return remote;
}

struct remote *remote_open(const struct play_options *options, const char *const *words,
                           uv_loop_t *loop, struct error *error)
{
    struct remote *const remote = remote_new(options, loop);
    remote->folder = scratch_open(error);
    if (remote->folder == NULL || !start_runner(remote, options->game, words, error)) {
        remote_close(remote);
        return NULL;
    }
    remote_request(remote, PACKET_COPY, 0, remote->folder, strlen(remote->folder) + 1);
    return remote;
}

void remote_hang_up(struct remote *remote)
{
    channel_close(&remote->channel);
    remote->is_busy = false;
}

void remote_close(struct remote *remote)
{
    if (remote == NULL) {
        return;
    }
    remote_hang_up(remote);
    scratch_close(remote->folder);
    frame_cache_drop_from(&remote->cache, 0);
    script_free(&remote->timeline);
    free(remote->blame);
    free(remote->data_files.bytes);
    free(remote->description);
    free(remote->requests.bytes);
    free(remote);
}

char *remote_module(const struct remote *remote)
{
    const struct description *const game = remote->original->description;
    return game->is_game
               ? memory_printf("%s/%s" MODULE_EXTENSION, remote->original->folder, game->name)
               : memory_printf("%s", remote->options->game);
}

void remote_change_timeline(struct remote *remote, const struct script *timeline, uint64_t first)
{
    script_truncate(&remote->timeline, 0);
    for (size_t at = 0; at < timeline->count; ++at) {
        script_append_step(&remote->timeline, &timeline->steps[at]);
    }
    frame_cache_drop_from(&remote->cache, first);
    if (remote->channel.is_open) {
        packet_put_steps(&remote->requests, timeline, first);
    }
}

void remote_request_steps(struct remote *remote, const struct script *timeline)
{
    packet_put_steps(&remote->requests, timeline, 1);
}

void remote_request(struct remote *remote, enum packet_kind kind, uint64_t frame, const void *body,
                    size_t size)
{
    if (!remote->channel.is_open && remote->requests.size == 0) {
        if (remote->original->description->has_data_file) {
            packet_put(&remote->requests, PACKET_OWN_DATA, 0, NULL, 0);
        }
        remote_request_steps(remote, &remote->original->timeline);
    }
    packet_put(&remote->requests, kind, frame, body, size);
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
    if (remote->requests.size == 0) {
        return;
    }
    remote->is_busy = remote->channel.is_open || restart_runner(remote);
    if (remote->is_busy) {
        channel_send(&remote->channel, message_of(&remote->requests));
    }
    remote->requests.size = 0;
}

void remote_update(struct remote *remote)
{
    const bool has_reported = remote->failure.status != STATUS_OK;
    if (!remote->channel.has_hung_up || !(has_reported || remote->channel.process.has_ended)) {
        return;
    }
    if (!has_reported) {
        process_explain_end(&remote->channel.process, "the game's process", &remote->failure);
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
