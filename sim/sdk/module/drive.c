#include "module/drive.h"

#include <string.h>

#include <twin64/port.h>

struct module_drive attached_drive;
void (*port_service)(void);
char drive_reply[DRIVE_REPLY_SIZE];

const struct storage_reply *drive_serve_request(const struct storage_reply *recorded)
{
    static struct storage_reply answer;
    void (*const service)(void) = port_service;
    port_service = NULL;
    if (recorded != NULL) {
        storage_take(recorded);
    } else {
        service();
    }
    answer = (struct storage_reply){storage_reply.status, storage_reply.size, {0}};
    memcpy(answer.bytes, storage_reply.bytes, answer.size);
    return &answer;
}

void drive_begin(void)
{
    /* The PC has no ROMs to switch in, and no clock to start. */
}

uint8_t drive_read(const char *name, uint8_t *bytes, uint16_t *size)
{
    return attached_drive.read(attached_drive.disk, name, bytes, size, drive_reply);
}

uint8_t drive_write(const char *name, const uint8_t *bytes, uint16_t size)
{
    return attached_drive.write(attached_drive.disk, name, bytes, size, drive_reply);
}

void drive_end(uint8_t figure)
{
    (void)figure; /* it keeps its dashes */
}
