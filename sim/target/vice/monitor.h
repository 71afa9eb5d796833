/*
 * A client of VICE's binary monitor.
 *
 * Commands are queued, and monitor_flush sends them all at once and waits for every reply, so a
 * frame's reads cost one round trip. Any command stops the machine wherever it is.
 */
#ifndef SIM_TARGET_VICE_MONITOR_H
#define SIM_TARGET_VICE_MONITOR_H

#include "base/memory.h"
#include "base/process.h"

enum monitor_command {
    MONITOR_MEMORY_GET = 0x01,
    MONITOR_MEMORY_SET = 0x02,
    MONITOR_CHECKPOINT_INFO = 0x11,
    MONITOR_CHECKPOINT_SET = 0x12,
    MONITOR_CHECKPOINT_DELETE = 0x13,
    MONITOR_CONDITION_SET = 0x22,
    MONITOR_REGISTERS_GET = 0x31,
    MONITOR_REGISTERS_SET = 0x32,
    MONITOR_SNAPSHOT = 0x41,
    MONITOR_RESOURCE_SET = 0x52,
    MONITOR_STOPPED = 0x62,
    MONITOR_PING = 0x81,
    MONITOR_DISPLAY_GET = 0x84,
    MONITOR_INFO = 0x85,
    MONITOR_JOYPORT_SET = 0xA2,
    MONITOR_RESUME = 0xAA,
    MONITOR_RESET = 0xCC,
    MONITOR_AUTOSTART = 0xDD
};

/* What a checkpoint stops at. */
enum stop_kind {
    ON_LOAD = 1,
    ON_STORE = 2,
    ON_EXECUTE = 4
};

#define MONITOR_MAX_QUEUED 64

struct monitor {
    uv_tcp_t socket;
    const struct process *process;
    bool is_open;
    bool is_broken;
    struct buffer outgoing;
    struct buffer incoming;
    uint32_t next_id;
    size_t queued_count;
    size_t unanswered;
    struct queued {
        uint8_t command;
        bool is_answered;
        uint8_t *bytes; /* where a memory read goes */
        size_t size;
        struct buffer *reply; /* where any other reply goes, if it is wanted */
    } queued[MONITOR_MAX_QUEUED];
    struct error refusal; /* of a queued command */

    bool has_hit; /* a checkpoint has stopped the machine since monitor_resume */
    bool is_stopped;
    uint16_t pc; /* at the last stop */
};

/*
 * A free TCP port on the loopback address, or 0. VICE takes a while to open it, and another twin64
 * must not choose it meanwhile. So `lock` holds the UDP port of that number until it is closed.
 */
uint16_t monitor_reserve_port(uv_loop_t *loop, uv_udp_t *lock);

/* Tries until `process` listens, ends or has had its time. */
bool monitor_connect(struct monitor *monitor, uv_loop_t *loop, const struct process *process,
                     uint16_t port, struct error *error);
void monitor_close(struct monitor *monitor);

/* Each only queues. `reply` may be NULL; otherwise it gets the reply's body. */
void monitor_queue(struct monitor *monitor, enum monitor_command command, const void *body,
                   size_t size, struct buffer *reply);
void monitor_read(struct monitor *monitor, uint16_t address, size_t size, uint8_t *bytes);
void monitor_write(struct monitor *monitor, uint16_t address, const void *bytes, size_t size);
/* The same two for $D000-$DFFF, whatever the program has switched in there. */
void monitor_read_chips(struct monitor *monitor, uint16_t address, size_t size, uint8_t *bytes);
void monitor_write_chips(struct monitor *monitor, uint16_t address, const void *bytes, size_t size);
/* And for RAM, likewise. */
void monitor_read_ram(struct monitor *monitor, uint16_t address, size_t size, uint8_t *bytes);
void monitor_write_ram(struct monitor *monitor, uint16_t address, const void *bytes, size_t size);
void monitor_set_resource(struct monitor *monitor, const char *name, uint8_t value);
/* `description` may be NULL. Otherwise it gets VICE's reply, which deleting the stop needs. */
void monitor_add_stop(struct monitor *monitor, uint16_t first, uint16_t last, enum stop_kind kind,
                      struct buffer *description);
void monitor_delete_stop(struct monitor *monitor, const struct buffer *description);
void monitor_resume(struct monitor *monitor);

/* For commands.c: the caller appends the body to `outgoing`. */
void monitor_queue_head(struct monitor *monitor, struct queued queued, size_t body_size);

/* Takes each whole reply and event out of `incoming`. It is called as bytes arrive. */
void monitor_take_replies(struct monitor *monitor);

/* Both fail, as a missing tool does, if VICE ends, stalls or refuses a command. */
bool monitor_flush(struct monitor *monitor, struct error *error);
/* Returns at a checkpoint, with has_hit set, or else once the time is up. */
bool monitor_await_hit(struct monitor *monitor, uint64_t milliseconds, struct error *error);

#endif
