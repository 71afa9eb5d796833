/*
 * One saved record for each game: on drive 8, or in a folder on the PC.
 *
 * A step asks, the port serves the request between frames, and the next step finds the answer in
 * storage_reply, where it stays until the next request. On a C64 that pause lasts seconds, with no
 * interrupts and no sprites, so the frame that asks should call sound_silence. A tune of music.h
 * is muted without that. The frame that asks counts as a load (timing.h).
 *
 * A save that fails or is cut off leaves the one before it loadable.
 */
#ifndef TWIN64_STORAGE_H
#define TWIN64_STORAGE_H

#include <stdint.h>

#define STORAGE_MAX_SIZE 240
#define STORAGE_HEAD_SIZE 2 /* of a reply, before its bytes */

enum storage_status {
    STORAGE_IDLE,
    STORAGE_BUSY, /* only for the rest of the step that asked */
    STORAGE_DONE,
    STORAGE_NO_SAVE,
    STORAGE_DAMAGED, /* the newest save is not as it was written */
    STORAGE_NO_DRIVE,
    STORAGE_DRIVE_ERROR
};

struct storage_reply {
    uint8_t status; /* enum storage_status */
    uint8_t size;
    /* `size` of them: a load's record, or after STORAGE_DRIVE_ERROR the drive's reply in ASCII. */
    uint8_t bytes[STORAGE_MAX_SIZE];
};

extern struct storage_reply storage_reply;

/*
 * `name` is up to 12 capitals and digits. It and the record must stay as they are until the next
 * step, so neither may be a local variable. The record may be built in storage_reply.bytes. A frame
 * may make one request.
 */
void storage_save(const char *name, const uint8_t *record, uint8_t size);
void storage_load(const char *name);

#endif
