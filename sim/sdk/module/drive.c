#include "module/drive.h"

#include <string.h>

#include <twin64/port.h>

#include "module/redzones.h"

struct module_drive attached_drive;
void (*port_service)(void);
char drive_reply[DRIVE_REPLY_SIZE];

enum {
    MAX_NAME_LENGTH = 12,
    GAME_STACK_SIZE = 1 << 16 /* bytes: more than any game that runs on a 6502 uses on the PC */
};

static void check_lasting(const void *bytes)
{
    port_check((uintptr_t)bytes - (uintptr_t)__builtin_frame_address(0) > GAME_STACK_SIZE,
               "storage is given a local variable, which is gone by the time that it is read: make "
               "it static");
}

void port_check_request(const char *name)
{
    size_t length = 0;
    while (name[length] != '\0' && strchr(",:*?=\"/\\", name[length]) == NULL) {
        ++length;
    }
    port_check(length > 0 && length <= MAX_NAME_LENGTH && name[length] == '\0',
               "a name for storage must be 1 to 12 capitals and digits");
    port_check(port_service == NULL,
               "the game asks for storage twice in one frame, and only the last would be served");
    check_lasting(name);
}

void port_check_record(const void *bytes, uint8_t size)
{
    check_lasting(bytes);
    redzones_check_range(bytes, size, NULL);
}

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
    /* Through a copy, so that the traced module sees these bytes being written. */
    uint8_t file[DRIVE_MAX_SIZE];
    const uint8_t outcome = attached_drive.read(attached_drive.disk, name, file, size, drive_reply);
    memcpy(bytes, file, *size);
    return outcome;
}

uint8_t drive_write(const char *name, const uint8_t *bytes, uint16_t size)
{
    return attached_drive.write(attached_drive.disk, name, bytes, size, drive_reply);
}

void drive_end(uint8_t figure)
{
    (void)figure; /* it keeps its dashes */
}
