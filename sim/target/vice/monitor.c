#include "target/vice/monitor.h"

#include <stdlib.h>
#include <string.h>

enum {
    START_OF_TEXT = 2,
    API_VERSION = 2,
    HEADER_SIZE = 12,
    HEADER_LENGTH = 2,
    HEADER_TYPE = 6,
    HEADER_ERROR = 7,
    HEADER_ID = 8,
    MAX_BODY_SIZE = 4 << 20,
    READ_SIZE = 65536,
    /* In milliseconds. */
    CONNECT_TIMEOUT = 10000,
    CONNECT_PAUSE = 4,
    REPLY_TIMEOUT = 6000,
    DYING_TIMEOUT = 1000
};

#define PORT_TRIES 100
#define EVENT_ID UINT32_MAX

static struct sockaddr_in loopback(uint16_t port)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    return address;
}

static uint16_t find_free_port(uv_loop_t *loop)
{
    uv_tcp_t socket;
    uv_tcp_init(loop, &socket);
    struct sockaddr_in address = loopback(0);
    int size = sizeof address;
    const bool ok = uv_tcp_bind(&socket, (struct sockaddr *)&address, 0) == 0 &&
                    uv_tcp_getsockname(&socket, (struct sockaddr *)&address, &size) == 0;
    loop_close_handle(&socket);
    return ok ? ntohs(address.sin_port) : 0;
}

uint16_t monitor_reserve_port(uv_loop_t *loop, uv_udp_t *lock)
{
    for (int tries = 0; tries < PORT_TRIES; ++tries) {
        const uint16_t port = find_free_port(loop);
        const struct sockaddr_in address = loopback(port);
        uv_udp_init(loop, lock);
        if (port != 0 && uv_udp_bind(lock, (const struct sockaddr *)&address, 0) == 0) {
            return port;
        }
        loop_close_handle(lock);
    }
    return 0;
}

static void take_event(struct monitor *monitor, uint8_t type, const uint8_t *body, size_t size)
{
    if (type == MONITOR_CHECKPOINT_INFO) {
        monitor->has_hit = true;
        monitor->is_stopped = false;
    } else if (type == MONITOR_STOPPED && size >= 2) {
        monitor->is_stopped = true;
        monitor->pc = (uint16_t)number_at(body, 2);
    }
}

static void take_reply(struct monitor *monitor, const uint8_t *header, size_t size)
{
    const uint8_t *const body = header + HEADER_SIZE;
    const uint32_t id = number_at(header + HEADER_ID, 4);
    const uint32_t index = id - (monitor->next_id - (uint32_t)monitor->queued_count);
    if (id == EVENT_ID || index >= monitor->queued_count) {
        take_event(monitor, header[HEADER_TYPE], body, size);
        return;
    }
    struct queued *const queued = &monitor->queued[index];
    /* Counted twice, it would pass for the answer to another command. */
    if (queued->is_answered) {
        monitor->is_broken = true;
        return;
    }
    queued->is_answered = true;
    --monitor->unanswered;
    if (header[HEADER_ERROR] != 0 || (queued->bytes != NULL && size != 2 + queued->size)) {
        error_set(&monitor->refusal, STATUS_NO_TOOL,
                  "VICE refused monitor command $%02X with error $%02X: twin64 needs VICE 3.6 or "
                  "later",
                  queued->command, header[HEADER_ERROR]);
    } else if (queued->bytes != NULL) {
        memcpy(queued->bytes, body + 2, queued->size);
    } else if (queued->reply != NULL) {
        queued->reply->size = 0;
        buffer_append(queued->reply, body, size);
    }
}

void monitor_take_replies(struct monitor *monitor)
{
    struct buffer *const incoming = &monitor->incoming;
    size_t used = 0;
    while (incoming->size - used >= HEADER_SIZE && !monitor->is_broken) {
        const uint8_t *const header = incoming->bytes + used;
        const size_t size = number_at(header + HEADER_LENGTH, 4);
        monitor->is_broken = header[0] != START_OF_TEXT || size > MAX_BODY_SIZE;
        if (monitor->is_broken || incoming->size - used < HEADER_SIZE + size) {
            break;
        }
        take_reply(monitor, header, size);
        used += HEADER_SIZE + size;
    }
    incoming->size -= used;
    memmove(incoming->bytes, incoming->bytes + used, incoming->size);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    struct buffer *const incoming = &((struct monitor *)handle)->incoming;
    incoming->bytes =
        memory_grow(incoming->bytes, &incoming->capacity, incoming->size + READ_SIZE, 1);
    *room = uv_buf_init((char *)incoming->bytes + incoming->size, READ_SIZE);
}

/* VICE 3.6 holds each reply back until the last is acknowledged, which Linux delays by 40 ms. */
static void acknowledge_now(const struct monitor *monitor)
{
#ifdef TCP_QUICKACK
    uv_os_fd_t descriptor = -1;
    uv_fileno((const uv_handle_t *)&monitor->socket, &descriptor);
    setsockopt(descriptor, IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
#else
    (void)monitor;
#endif
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *room)
{
    (void)room;
    struct monitor *const monitor = (struct monitor *)stream;
    if (size < 0) {
        monitor->is_broken = true;
        uv_read_stop(stream);
        return;
    }
    monitor->incoming.size += (size_t)size;
    monitor_take_replies(monitor);
    if (monitor->unanswered > 0 || !monitor->is_stopped) {
        acknowledge_now(monitor);
    }
}

static void on_connect(uv_connect_t *request, int status)
{
    *(int *)request->data = status;
}

static bool try_to_connect(struct monitor *monitor, uv_loop_t *loop, uint16_t port)
{
    const struct sockaddr_in address = loopback(port);
    int status = 1;
    uv_connect_t request = {.data = &status};
    uv_tcp_init(loop, &monitor->socket);
    if (uv_tcp_connect(&request, &monitor->socket, (const struct sockaddr *)&address, on_connect) ==
        0) {
        while (status == 1) {
            uv_run(loop, UV_RUN_ONCE);
        }
    }
    if (status != 0) {
        loop_close_handle(&monitor->socket);
    }
    return status == 0;
}

bool monitor_connect(struct monitor *monitor, uv_loop_t *loop, const struct process *process,
                     uint16_t port, struct error *error)
{
    *monitor = (struct monitor){.process = process};
    uv_update_time(loop);
    const uint64_t deadline = uv_now(loop) + CONNECT_TIMEOUT;
    while (!try_to_connect(monitor, loop, port)) {
        loop_wait(loop, CONNECT_PAUSE);
        if (process->has_ended) {
            process_explain_end(process, "VICE", error);
            return false;
        }
        if (uv_now(loop) > deadline) {
            return FAIL(error, STATUS_NO_TOOL, "VICE has not opened its monitor after %d seconds",
                        CONNECT_TIMEOUT / 1000);
        }
    }
    monitor->is_open = true;
    uv_tcp_nodelay(&monitor->socket, 1);
    uv_read_start((uv_stream_t *)&monitor->socket, on_allocate, on_read);
    return true;
}

void monitor_close(struct monitor *monitor)
{
    if (monitor->is_open) {
        loop_close_handle(&monitor->socket);
    }
    free(monitor->outgoing.bytes);
    free(monitor->incoming.bytes);
    *monitor = (struct monitor){0};
}

void monitor_queue_head(struct monitor *monitor, struct queued queued, size_t body_size)
{
    if (monitor->queued_count == MONITOR_MAX_QUEUED) {
        abort();
    }
    monitor->queued[monitor->queued_count++] = queued;
    ++monitor->unanswered;
    buffer_append(&monitor->outgoing, (uint8_t[]){START_OF_TEXT, API_VERSION}, 2);
    buffer_append_number(&monitor->outgoing, (uint32_t)body_size, 4);
    buffer_append_number(&monitor->outgoing, monitor->next_id++, 4);
    buffer_append_number(&monitor->outgoing, queued.command, 1);
}

void monitor_queue(struct monitor *monitor, enum monitor_command command, const void *body,
                   size_t size, struct buffer *reply)
{
    monitor_queue_head(monitor, (struct queued){.command = (uint8_t)command, .reply = reply}, size);
    buffer_append(&monitor->outgoing, body, size);
}

static bool explain_break(struct monitor *monitor, struct error *error)
{
    uv_read_stop((uv_stream_t *)&monitor->socket);
    if (!process_await_end(monitor->process, DYING_TIMEOUT)) {
        return FAIL(error, STATUS_NO_TOOL, "VICE's monitor has hung up, or is talking nonsense");
    }
    process_explain_end(monitor->process, "VICE", error);
    return false;
}

/* Counted in short waits, so that time for which twin64 itself was stopped is not VICE's fault. */
static bool wait_for(struct monitor *monitor, bool (*is_done)(const struct monitor *),
                     uint64_t milliseconds, struct error *error)
{
    enum {
        SLICE = 100
    };
    uv_loop_t *const loop = monitor->socket.loop;
    for (uint64_t waited = 0; !is_done(monitor) && waited < milliseconds;) {
        if (monitor->is_broken || monitor->process->has_ended) {
            return explain_break(monitor, error);
        }
        uv_update_time(loop);
        const uint64_t before = uv_now(loop);
        loop_wait(loop, SLICE);
        waited += uv_now(loop) - before < SLICE ? uv_now(loop) - before : SLICE;
    }
    return true;
}

static bool is_answered(const struct monitor *monitor)
{
    return monitor->unanswered == 0;
}

bool monitor_flush(struct monitor *monitor, struct error *error)
{
    loop_write((uv_stream_t *)&monitor->socket, &monitor->outgoing);
    if (!wait_for(monitor, is_answered, REPLY_TIMEOUT, error)) {
        return false;
    }
    if (!is_answered(monitor)) {
        monitor->is_broken = true;
        return FAIL(error, STATUS_NO_TOOL, "VICE has stalled: no answer for %d seconds",
                    REPLY_TIMEOUT / 1000);
    }
    monitor->queued_count = 0;
    if (monitor->refusal.status != STATUS_OK) {
        *error = monitor->refusal;
        return false;
    }
    return true;
}

static bool is_at_checkpoint(const struct monitor *monitor)
{
    return monitor->has_hit && monitor->is_stopped;
}

bool monitor_await_hit(struct monitor *monitor, uint64_t milliseconds, struct error *error)
{
    return wait_for(monitor, is_at_checkpoint, milliseconds, error);
}
