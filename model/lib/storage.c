/*
 * A save is two files, NAME.A and NAME.B, written in turn. The free ROMs cannot rename, so this is
 * how the older save survives an interrupted write of the newer. A file is:
 *
 *   2 bytes   a load address, which means nothing
 *   1 byte    the record's size
 *   1 byte    a sequence number, one more than the other file's
 *   ...       the record
 *   2 bytes   the size and the sequence number again
 *   2 bytes   Fletcher's sums, modulo 256, from the first size on
 */
#include <twin64/storage.h>

#include <string.h>

#include <twin64/port.h>
#include <twin64/static_locals.h>
#include <twin64/timing.h>

enum file_layout {
    FILE_SIZE = 0, /* offsets after the load address */
    FILE_SEQUENCE = 1,
    FILE_RECORD = 2,
    FILE_TAIL = 4,
    FILE_OVERHEAD = FILE_RECORD + FILE_TAIL,
    NAME_MAX_LENGTH = 12
};

enum condition {
    CONDITION_ABSENT, /* or cut off, which is to say never saved */
    CONDITION_WHOLE,
    CONDITION_DAMAGED
};

static const char *asked_name;
static const uint8_t *asked_record;
static uint8_t asked_size;

static char file_name[NAME_MAX_LENGTH + 3];
static uint8_t files[2][DRIVE_MAX_SIZE];
static uint8_t conditions[2];
/* As the head and the tail of each file have it. They differ only in a damaged one. */
static uint8_t sequences[2][2];

static void name_file(uint8_t which)
{
    strncpy(file_name, asked_name, NAME_MAX_LENGTH);
    file_name[NAME_MAX_LENGTH] = '\0';
    memcpy(file_name + strlen(file_name), which == 0 ? ".A" : ".B", 3);
}

static uint16_t checksum(const uint8_t *bytes, uint8_t size)
{
    uint8_t sum = 1;
    uint8_t sum_of_sums = 1;

    for (; size != 0; --size) {
        sum += *bytes++;
        sum_of_sums += sum;
    }
    return (uint16_t)(sum | (uint16_t)sum_of_sums << 8);
}

/* A file is cut off if it is shorter than its head says, and its end is not a tail that fits. */
static uint8_t examine(uint8_t which, uint16_t size)
{
    const uint8_t *const file = files[which];
    const uint8_t *tail;
    uint8_t record_size;

    if (size < FILE_OVERHEAD) {
        return CONDITION_ABSENT;
    }
    tail = file + size - FILE_TAIL;
    record_size = (uint8_t)(size - FILE_OVERHEAD);
    if (record_size < file[FILE_SIZE] &&
        (tail[FILE_SIZE] != record_size || tail[FILE_SEQUENCE] != file[FILE_SEQUENCE])) {
        return CONDITION_ABSENT;
    }
    sequences[which][0] = file[FILE_SEQUENCE];
    sequences[which][1] = tail[FILE_SEQUENCE];
    return record_size == file[FILE_SIZE] && record_size <= STORAGE_MAX_SIZE &&
                   checksum(file, (uint8_t)(size - 2)) == (tail[2] | (uint16_t)tail[3] << 8)
               ? CONDITION_WHOLE
               : CONDITION_DAMAGED;
}

/* Turns a drive's error into the reply. Returns 1 if there was none. */
static uint8_t succeeds(uint8_t outcome)
{
    if (outcome == DRIVE_OK || outcome == DRIVE_NO_FILE) {
        return 1;
    }
    storage_reply.status = STORAGE_NO_DRIVE;
    if (outcome == DRIVE_ERROR) {
        storage_reply.status = STORAGE_DRIVE_ERROR;
        storage_reply.size = (uint8_t)strlen(drive_reply);
        memcpy(storage_reply.bytes, drive_reply, storage_reply.size);
    }
    return 0;
}

static uint8_t read_both(void)
{
    uint8_t which;
    uint8_t outcome;
    uint16_t size;

    for (which = 0; which < 2; ++which) {
        name_file(which);
        outcome = drive_read(file_name, files[which], &size);
        if (!succeeds(outcome)) {
            return 0;
        }
        conditions[which] = outcome == DRIVE_OK ? examine(which, size) : CONDITION_ABSENT;
    }
    return 1;
}

/* The later of the two files. A damaged one counts as the later unless it shows otherwise. */
static uint8_t newest(void)
{
    uint8_t trusted;
    uint8_t older;

    if (conditions[0] == CONDITION_ABSENT || conditions[1] == CONDITION_ABSENT) {
        return conditions[1] != CONDITION_ABSENT;
    }
    trusted = conditions[0] != CONDITION_WHOLE;
    older = (uint8_t)(sequences[trusted][0] - 1);
    if (conditions[!trusted] == CONDITION_WHOLE) {
        return (uint8_t)(older - sequences[!trusted][0]) < 128 ? trusted : !trusted;
    }
    return sequences[!trusted][0] == older && sequences[!trusted][1] == older ? trusted : !trusted;
}

static void load(void)
{
    uint8_t which;

    drive_begin();
    if (read_both()) {
        which = newest();
        if (conditions[which] == CONDITION_WHOLE) {
            storage_reply.status = STORAGE_DONE;
            storage_reply.size = files[which][FILE_SIZE];
            memcpy(storage_reply.bytes, files[which] + FILE_RECORD, storage_reply.size);
        } else {
            storage_reply.status =
                conditions[which] == CONDITION_DAMAGED ? STORAGE_DAMAGED : STORAGE_NO_SAVE;
        }
    }
    drive_end(FIGURE_LOAD);
}

/* Over the file that is not the newest whole one. */
static void write_next(void)
{
    uint8_t kept;
    uint8_t *file;
    uint8_t *tail;
    uint16_t sums;

    kept = newest();
    if (conditions[kept] != CONDITION_WHOLE) {
        kept = conditions[0] != CONDITION_WHOLE;
    }
    file = files[!kept];
    tail = file + FILE_RECORD + asked_size;
    file[FILE_SIZE] = tail[FILE_SIZE] = asked_size;
    file[FILE_SEQUENCE] = conditions[kept] == CONDITION_ABSENT ? 0 : sequences[kept][0];
    tail[FILE_SEQUENCE] = ++file[FILE_SEQUENCE];
    memcpy(file + FILE_RECORD, asked_record, asked_size);
    sums = checksum(file, (uint8_t)(asked_size + FILE_OVERHEAD - 2));
    tail[2] = (uint8_t)sums;
    tail[3] = (uint8_t)(sums >> 8);
    name_file(!kept);
    if (succeeds(drive_write(file_name, file, (uint16_t)(asked_size + FILE_OVERHEAD)))) {
        storage_reply.status = STORAGE_DONE;
    }
}

static void save(void)
{
    drive_begin();
    if (read_both()) {
        write_next();
    }
    drive_end(FIGURE_SAVE);
}

static void ask(const char *name, void (*service)(void))
{
    port_check_request(name);
    frame_mark_load(); /* a C64 stops for seconds after it */
    asked_name = name;
    port_service = service;
    storage_reply.status = STORAGE_BUSY;
    storage_reply.size = 0;
}

void storage_save(const char *name, const uint8_t *record, uint8_t size)
{
    port_check(size <= STORAGE_MAX_SIZE, "a saved record is larger than STORAGE_MAX_SIZE");
    port_check_record(record, size);
    asked_record = record;
    asked_size = size > STORAGE_MAX_SIZE ? STORAGE_MAX_SIZE : size;
    ask(name, save);
}

void storage_load(const char *name)
{
    ask(name, load);
}
