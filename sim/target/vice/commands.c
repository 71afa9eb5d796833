/* The bodies of the binary monitor's commands. monitor.c sends them, and takes the replies. */
#include <stdlib.h>
#include <string.h>

#include "target/vice/monitor.h"

enum bank {
    BANK_AS_SEEN = 0, /* by the processor */
    BANK_RAM = 1,
    BANK_CHIPS = 3
};

/* A read if `written` is NULL. Only a write has side effects. */
static void queue_memory(struct monitor *monitor, enum bank bank, uint16_t address, size_t size,
                         uint8_t *read, const void *written)
{
    const size_t written_size = written != NULL ? size : 0;
    monitor_queue_head(
        monitor,
        (struct queued){.command = written != NULL ? MONITOR_MEMORY_SET : MONITOR_MEMORY_GET,
                        .bytes = read,
                        .size = size},
        8 + written_size);
    buffer_append_number(&monitor->outgoing, written != NULL, 1);
    buffer_append_number(&monitor->outgoing, address, 2);
    buffer_append_number(&monitor->outgoing, (uint32_t)(address + size - 1), 2);
    buffer_append_number(&monitor->outgoing, 0, 1);
    buffer_append_number(&monitor->outgoing, bank, 2);
    buffer_append(&monitor->outgoing, written, written_size);
}

void monitor_read(struct monitor *monitor, uint16_t address, size_t size, uint8_t *bytes)
{
    queue_memory(monitor, BANK_AS_SEEN, address, size, bytes, NULL);
}

void monitor_write(struct monitor *monitor, uint16_t address, const void *bytes, size_t size)
{
    queue_memory(monitor, BANK_AS_SEEN, address, size, NULL, bytes);
}

void monitor_read_chips(struct monitor *monitor, uint16_t address, size_t size, uint8_t *bytes)
{
    queue_memory(monitor, BANK_CHIPS, address, size, bytes, NULL);
}

void monitor_write_chips(struct monitor *monitor, uint16_t address, const void *bytes, size_t size)
{
    queue_memory(monitor, BANK_CHIPS, address, size, NULL, bytes);
}

void monitor_read_ram(struct monitor *monitor, uint16_t address, size_t size, uint8_t *bytes)
{
    queue_memory(monitor, BANK_RAM, address, size, bytes, NULL);
}

void monitor_write_ram(struct monitor *monitor, uint16_t address, const void *bytes, size_t size)
{
    queue_memory(monitor, BANK_RAM, address, size, NULL, bytes);
}

void monitor_set_resource(struct monitor *monitor, const char *name, uint8_t value)
{
    enum {
        NUMBER = 1
    };
    struct buffer body = {0};
    buffer_append(&body, (uint8_t[]){NUMBER, (uint8_t)strlen(name)}, 2);
    buffer_append(&body, name, strlen(name));
    buffer_append(&body, (uint8_t[]){sizeof value, value}, 2);
    monitor_queue(monitor, MONITOR_RESOURCE_SET, body.bytes, body.size, NULL);
    free(body.bytes);
}

void monitor_add_stop(struct monitor *monitor, uint16_t first, uint16_t last, enum stop_kind kind,
                      struct buffer *description)
{
    struct buffer body = {0};
    buffer_append_number(&body, first, 2);
    buffer_append_number(&body, last, 2);
    /* It stops the machine, is enabled, and is not temporary. */
    buffer_append(&body, (uint8_t[]){true, true, (uint8_t)kind, false}, 4);
    monitor_queue(monitor, MONITOR_CHECKPOINT_SET, body.bytes, body.size, description);
    free(body.bytes);
}

/* A description begins with the checkpoint's number. VICE refuses one that is cut off. */
void monitor_delete_stop(struct monitor *monitor, const struct buffer *description)
{
    monitor_queue(monitor, MONITOR_CHECKPOINT_DELETE, description->bytes,
                  description->size < 4 ? description->size : 4, NULL);
}

void monitor_resume(struct monitor *monitor)
{
    monitor_queue(monitor, MONITOR_RESUME, NULL, 0, NULL);
    monitor->has_hit = false;
    monitor->is_stopped = false;
}
