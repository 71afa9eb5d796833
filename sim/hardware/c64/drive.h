/* Drive 8's DOS, as the KERNAL's calls find it. It answers at once, and runs no code of its own. */
#ifndef SIM_HARDWARE_C64_DRIVE_H
#define SIM_HARDWARE_C64_DRIVE_H

#include "formats/disk/disk.h"

enum {
    DRIVE_DEVICE = 8,
    LOAD_CHANNEL = 0,
    SAVE_CHANNEL = 1,
    COMMAND_CHANNEL = 15,
    CHANNEL_COUNT = 16,
    DRIVE_TEXT_SIZE = 64 /* of a name or a command */
};

/* As the KERNAL's status has them. */
enum serial_status {
    SERIAL_READ_TIMED_OUT = 0x02,
    SERIAL_MISMATCH = 0x10,
    SERIAL_END_OF_FILE = 0x40,
    SERIAL_NO_DEVICE = 0x80
};

/* Start it zeroed. */
struct drive {
    struct drive_channel {
        bool is_writing;
        enum d64_type type; /* of a file that is being written */
        char name[D64_NAME_SIZE];
        uint32_t next; /* to be read */
        uint32_t size;
    } channels[CHANNEL_COUNT];
    bool has_spoken;               /* until then its message is its version */
    char command[DRIVE_TEXT_SIZE]; /* so far */
    uint8_t command_size;
    /* A scratched file stays on the disk until the drive next does something else, so that a save
     * which follows replaces it in one step, and a failed save loses nothing. */
    char scratched[D64_NAME_SIZE];
    uint32_t size;
    uint8_t bytes[D64_SIZE + 1024]; /* the contents of each channel in turn */
};

static inline size_t drive_size_in_use(const struct drive *drive)
{
    return offsetof(struct drive, bytes) + drive->size;
}

/* These two return false for what only a true drive can do. The second ends what was being sent. */
bool drive_open(struct drive *drive, struct disk *disk, uint8_t channel, const char *name);
bool drive_unlisten(struct drive *drive, struct disk *disk);

void drive_close(struct drive *drive, struct disk *disk, uint8_t channel);
void drive_send(struct drive *drive, uint8_t channel, uint8_t byte);
uint8_t drive_receive(struct drive *drive, uint8_t channel, uint8_t *status);

/* Carries out a scratch that is still waiting. */
void drive_settle(struct drive *drive, struct disk *disk);

#endif
