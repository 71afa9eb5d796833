#include "hardware/c64/drive.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint8_t *contents_of(struct drive *drive, uint8_t channel)
{
    uint8_t *bytes = drive->bytes;
    for (uint8_t earlier = 0; earlier < channel; ++earlier) {
        bytes += drive->channels[earlier].size;
    }
    return bytes;
}

/* Keeps the first `kept` bytes of a channel, and adds these. False if the drive has no room. */
static bool set_contents(struct drive *drive, uint8_t channel, uint32_t kept, const void *bytes,
                         size_t size)
{
    struct drive_channel *const own = &drive->channels[channel];
    uint8_t *const start = contents_of(drive, channel);
    const size_t others = drive->size - own->size;
    const size_t reserve = channel == COMMAND_CHANNEL ? 0 : DRIVE_TEXT_SIZE;
    if (size > 0 && others + kept + size + reserve > sizeof drive->bytes) {
        return false;
    }
    memmove(start + kept + size, start + own->size, others - (size_t)(start - drive->bytes));
    if (size > 0) {
        memcpy(start + kept, bytes, size);
    }
    own->size = (uint32_t)(kept + size);
    own->next = 0;
    drive->size = (uint32_t)(others + own->size);
    return true;
}

static void reply(struct drive *drive, const char *text, int count)
{
    char line[DRIVE_TEXT_SIZE];
    drive->has_spoken = true;
    set_contents(drive, COMMAND_CHANNEL, 0, line,
                 (size_t)snprintf(line, sizeof line, "%s,%02d,00\r", text, count % 100));
}

static void offer(struct drive *drive, uint8_t channel, const struct buffer *contents)
{
    if (!set_contents(drive, channel, 0, contents->bytes, contents->size)) {
        reply(drive, "70,NO CHANNEL", 0);
    }
}

/* Without a prefix such as "@0:", and up to a comma or an equals sign. */
static void plain_name(const char *text, char name[D64_NAME_SIZE])
{
    const char *const colon = strchr(text, ':');
    text = colon != NULL ? colon + 1 : text;
    snprintf(name, D64_NAME_SIZE, "%.*s", (int)strcspn(text, ",="), text);
}

void drive_settle(struct drive *drive, struct disk *disk)
{
    char text[DRIVE_REPLY_SIZE];
    if (drive->scratched[0] != '\0' && disk_scratch(disk, drive->scratched, text) == DRIVE_ERROR) {
        reply(drive, text, 0);
    }
    drive->scratched[0] = '\0';
}

static enum drive_outcome look_up(struct drive *drive, struct disk *disk, const char *name,
                                  const struct buffer **contents)
{
    char text[DRIVE_REPLY_SIZE] = "";
    const enum drive_outcome outcome = disk_read(disk, name, contents, text);
    reply(drive, text, 0);
    return outcome;
}

static const char *after_comma(const char *text)
{
    const char *const comma = strchr(text, ',');
    return comma != NULL ? comma + 1 : NULL;
}

static void scratch(struct drive *drive, struct disk *disk, const char *names)
{
    const struct buffer *contents = NULL;
    int count = 0;
    for (const char *text = names; text != NULL; text = after_comma(text)) {
        char pattern[D64_NAME_SIZE];
        plain_name(text, pattern);
        drive_settle(drive, disk);
        if (look_up(drive, disk, pattern, &contents) == DRIVE_ERROR) {
            return;
        }
        /* A folder may hold files that are none of the program's business. */
        if (strpbrk(pattern, "*?") != NULL && disk->path != NULL && !disk->is_image) {
            reply(drive, "26,WRITE PROTECT ON", 0);
            return;
        }
        char name[D64_NAME_SIZE];
        for (size_t n = 0; disk->image.size > 0 && d64_name(&disk->image, n, name); ++n) {
            if (d64_matches(&disk->image, n, pattern)) {
                drive_settle(drive, disk);
                memcpy(drive->scratched, name, sizeof name);
                ++count;
            }
        }
    }
    reply(drive, "01, FILES SCRATCHED", count);
}

static void rename_file(struct drive *drive, struct disk *disk, const char *names)
{
    const char *const equals = strchr(names, '=');
    const struct buffer *contents = NULL;
    char new[D64_NAME_SIZE];
    char old[D64_NAME_SIZE];
    plain_name(names, new);
    plain_name(equals != NULL ? equals + 1 : "", old);
    if (look_up(drive, disk, new, &contents) == DRIVE_OK) {
        reply(drive, "63,FILE EXISTS", 0);
    } else if (strpbrk(names, "*?") != NULL) {
        reply(drive, "33,SYNTAX ERROR", 0);
    } else if (look_up(drive, disk, old, &contents) == DRIVE_OK) {
        char text[DRIVE_REPLY_SIZE];
        if (disk_write_as(disk, new, d64_type_of(&disk->image, old), contents->bytes,
                          contents->size, text) == DRIVE_OK) {
            disk_scratch(disk, old, text);
        }
        reply(drive, text, 0);
    }
}

/* Such as the "2 0 18 1" after U1. Returns how many there are. */
static size_t read_numbers(const char *text, uint8_t numbers[4])
{
    size_t count = 0;
    for (; *text != '\0' && count < 4; ++text) {
        if (isdigit((unsigned char)*text)) {
            numbers[count] = (uint8_t)(numbers[count] * 10 + *text - '0');
            count += !isdigit((unsigned char)text[1]);
        }
    }
    return count;
}

static void read_sector(struct drive *drive, const struct disk *disk, const char *text)
{
    uint8_t numbers[4] = {0};
    const uint8_t *const sector = read_numbers(text, numbers) == 4 && disk->image.size > 0
                                      ? d64_sector(&disk->image, numbers[2], numbers[3])
                                      : NULL;
    reply(drive, sector != NULL ? "00, OK" : "66,ILLEGAL TRACK OR SECTOR", 0);
    if (sector != NULL && numbers[0] < COMMAND_CHANNEL) {
        set_contents(drive, numbers[0], 0, sector, 256);
    }
}

static bool obey(struct drive *drive, struct disk *disk, const char *command)
{
    uint8_t numbers[4] = {0};
    if (command[0] == '\0') {
        return true;
    }
    drive_settle(drive, disk);
    if (command[0] == 'S') {
        scratch(drive, disk, command);
    } else if (command[0] == 'R') {
        rename_file(drive, disk, command);
    } else if (command[0] == 'U' && (command[1] == '1' || command[1] == 'A')) {
        read_sector(drive, disk, command + 2);
    } else if (strncmp(command, "B-P", 3) == 0 && read_numbers(command, numbers) == 2) {
        struct drive_channel *const channel = &drive->channels[numbers[0] % CHANNEL_COUNT];
        channel->next = numbers[1] < channel->size ? numbers[1] : channel->size;
    } else if (command[0] == 'I' || command[0] == 'V' ||
               (command[0] == 'U' && strchr("IJ9:0", command[1]) != NULL)) {
        reply(drive, disk->condition == DISK_READY ? "00, OK" : DRIVE_NOT_READY, 0);
    } else if (strchr("MBU&NCP", command[0]) == NULL) {
        reply(drive, "31,SYNTAX ERROR", 0);
    } else {
        return false;
    }
    return true;
}

static void open_directory(struct drive *drive, struct disk *disk, uint8_t channel,
                           const char *text)
{
    const struct buffer *ignored = NULL;
    char pattern[D64_NAME_SIZE];
    plain_name(strchr(text, ':') != NULL ? text : "*", pattern);
    if (look_up(drive, disk, "", &ignored) != DRIVE_ERROR) {
        struct buffer blank = d64_format("");
        struct buffer listing = {0};
        d64_directory(disk->image.size > 0 ? &disk->image : &blank,
                      channel == LOAD_CHANNEL ? pattern : NULL, &listing);
        reply(drive, "00, OK", 0);
        offer(drive, channel, &listing);
        free(listing.bytes);
        free(blank.bytes);
    }
}

/* Whether a word after a comma begins with the letter, as in "NAME,S,W". */
static bool has_word(const char *text, char letter)
{
    return strstr(text, (char[]){',', letter, '\0'}) != NULL;
}

static void open_to_write(struct drive *drive, struct disk *disk, uint8_t channel, const char *text)
{
    struct drive_channel *const own = &drive->channels[channel];
    const struct buffer *contents = NULL;
    const bool appends = has_word(text, 'A');
    const bool replaces = text[0] == '@' || (!appends && strcmp(drive->scratched, own->name) == 0);
    if (!replaces) {
        drive_settle(drive, disk);
    }
    const enum drive_outcome found = look_up(drive, disk, own->name, &contents);
    if (own->name[0] == '\0' || strpbrk(own->name, "*?") != NULL) {
        reply(drive, "33,SYNTAX ERROR", 0);
    } else if (found == DRIVE_OK && !appends && !replaces) {
        reply(drive, "63,FILE EXISTS", 0);
    } else if (found == DRIVE_OK || (found == DRIVE_NO_FILE && !appends)) {
        reply(drive, "00, OK", 0);
        own->is_writing =
            !appends || set_contents(drive, channel, 0, contents->bytes, contents->size);
        own->type = appends               ? d64_type_of(&disk->image, own->name)
                    : has_word(text, 'U') ? D64_USR
                    : has_word(text, 'P') || (channel == SAVE_CHANNEL && !has_word(text, 'S'))
                        ? D64_PRG
                        : D64_SEQ;
    }
}

bool drive_open(struct drive *drive, struct disk *disk, uint8_t channel, const char *name)
{
    if (channel == COMMAND_CHANNEL) {
        return obey(drive, disk, name);
    }
    struct drive_channel *const own = &drive->channels[channel];
    const struct buffer *contents = NULL;
    drive_close(drive, disk, channel);
    plain_name(name + (name[0] == '@'), own->name);
    if (channel == SAVE_CHANNEL ||
        (channel != LOAD_CHANNEL && (has_word(name, 'W') || has_word(name, 'A')))) {
        open_to_write(drive, disk, channel, name);
        return true;
    }
    drive_settle(drive, disk);
    if (name[0] == '$') {
        open_directory(drive, disk, channel, name);
    } else if (name[0] == '#') {
        reply(drive, "00, OK", 0);
    } else if (look_up(drive, disk, own->name, &contents) == DRIVE_OK) {
        offer(drive, channel, contents);
    }
    return !has_word(name, 'L');
}

/* Closing the command channel closes all the others. */
void drive_close(struct drive *drive, struct disk *disk, uint8_t channel)
{
    for (uint8_t each = 0; each < COMMAND_CHANNEL; ++each) {
        struct drive_channel *const own = &drive->channels[each];
        if (each != channel && channel != COMMAND_CHANNEL) {
            continue;
        }
        if (own->is_writing) {
            char text[DRIVE_REPLY_SIZE] = "";
            disk_write_as(disk, own->name, own->type, contents_of(drive, each), own->size, text);
            reply(drive, text, 0);
            if (strcmp(drive->scratched, own->name) == 0) {
                drive->scratched[0] = '\0';
            }
        }
        own->is_writing = false;
        set_contents(drive, each, 0, NULL, 0);
    }
}

void drive_send(struct drive *drive, uint8_t channel, uint8_t byte)
{
    struct drive_channel *const own = &drive->channels[channel];
    if (channel == COMMAND_CHANNEL && drive->command_size + 1U < sizeof drive->command) {
        drive->command[drive->command_size++] = (char)byte;
    } else if (own->is_writing && !set_contents(drive, channel, own->size, &byte, 1)) {
        own->is_writing = false;
        reply(drive, "72,DISK FULL", 0);
    }
}

bool drive_unlisten(struct drive *drive, struct disk *disk)
{
    const size_t size = drive->command_size;
    drive->command[size > 0 && drive->command[size - 1] == '\r' ? size - 1 : size] = '\0';
    drive->command_size = 0;
    return obey(drive, disk, drive->command);
}

uint8_t drive_receive(struct drive *drive, uint8_t channel, uint8_t *status)
{
    struct drive_channel *const own = &drive->channels[channel];
    if (channel == COMMAND_CHANNEL && own->next == own->size) {
        reply(drive, drive->has_spoken ? "00, OK" : "73,CBM DOS V2.6 1541", 0);
    }
    if (own->is_writing || own->next == own->size) {
        *status |= SERIAL_END_OF_FILE | SERIAL_READ_TIMED_OUT;
        return '\r';
    }
    *status |= own->next + 1 == own->size ? SERIAL_END_OF_FILE : 0;
    return contents_of(drive, channel)[own->next++];
}
