/*
 * Whole files on drive 8, by the calls that work under both Commodore's KERNAL and the free one.
 * Under the free one only SAVE sends data intact, and a command goes as the name in an OPEN.
 */
#include <string.h>

#include <twin64/port.h>

#include "kernal.h"
#include "meter.h"

enum {
    DATA_CHANNEL = 2,
    COMMAND_CHANNEL = 15,
    LOAD_ADDRESS_SIZE = 2
};

char drive_reply[DRIVE_REPLY_SIZE];

static void set_name(const char *before, const char *name)
{
    memcpy(kernal_name, before, strlen(before) + 1);
    memcpy(kernal_name + strlen(before), name, strlen(name) + 1);
}

static uint8_t reply_is(const char *code)
{
    return drive_reply[0] == code[0] && drive_reply[1] == code[1];
}

/* Sends kernal_name as a command, if it is not empty, and reads the reply. Leaves the channel open.
 */
static uint8_t ask_drive(void)
{
    static uint8_t length;
    static uint8_t letter;
    static uint8_t commas;

    if (kernal_open(COMMAND_CHANNEL) != KERNAL_OK ||
        kernal_listen_to(COMMAND_CHANNEL) != KERNAL_OK) {
        return DRIVE_ABSENT;
    }
    /* The track and sector after the second comma differ from drive to drive, and are left out. */
    length = commas = 0;
    do {
        letter = kernal_read();
        commas += letter == ',';
        if (commas < 2 && letter >= ' ' && length < DRIVE_REPLY_SIZE - 1) {
            drive_reply[length] = (char)letter;
            ++length;
        }
    } while (kernal_status() == 0);
    drive_reply[length] = '\0';
    kernal_stop_listening();
    if (length < 2) {
        return DRIVE_ABSENT;
    }
    /* With no disk a 1541 finds no sync mark, and may say that instead of what other drives do. */
    if (reply_is("21")) {
        memcpy(drive_reply, DRIVE_NOT_READY, sizeof DRIVE_NOT_READY);
    }
    /* A file that was never closed is one whose save was cut off. */
    if (reply_is("62") || reply_is("60")) {
        return DRIVE_NO_FILE;
    }
    return drive_reply[0] < '2' ? DRIVE_OK : DRIVE_ERROR;
}

static uint8_t command(const char *letters, const char *name)
{
    static uint8_t outcome;

    set_name(letters, name);
    outcome = ask_drive();
    kernal_close(COMMAND_CHANNEL);
    return outcome;
}

/* Byte by byte, since LOAD would let a long file run over whatever lies beyond. */
static uint16_t read_data(uint8_t *bytes)
{
    static uint16_t count;
    static uint8_t byte;

    if (kernal_listen_to(DATA_CHANNEL) != KERNAL_OK) {
        return 0;
    }
    for (count = 0; count < LOAD_ADDRESS_SIZE + DRIVE_MAX_SIZE && kernal_status() == 0; ++count) {
        byte = kernal_read();
        if (count >= LOAD_ADDRESS_SIZE) {
            bytes[count - LOAD_ADDRESS_SIZE] = byte;
        }
    }
    kernal_stop_listening();
    return count < LOAD_ADDRESS_SIZE ? 0 : count - LOAD_ADDRESS_SIZE;
}

void drive_begin(void)
{
    kernal_begin();
}

uint8_t drive_read(const char *name, uint8_t *bytes, uint16_t *size)
{
    static uint8_t outcome;

    set_name("0:", name);
    outcome = DRIVE_ABSENT;
    if (kernal_open(DATA_CHANNEL) == KERNAL_OK) {
        set_name("", "");
        outcome = ask_drive();
    }
    *size = outcome == DRIVE_OK ? read_data(bytes) : 0;
    /* In this order, since closing the command channel closes every file in the drive. */
    kernal_close(DATA_CHANNEL);
    kernal_close(COMMAND_CHANNEL);
    return outcome;
}

/* Scratched first: a 1541's own save-with-replace can damage a disk. */
uint8_t drive_write(const char *name, const uint8_t *bytes, uint16_t size)
{
    static uint8_t outcome;

    outcome = command("S0:", name);
    if (outcome == DRIVE_ABSENT || outcome == DRIVE_ERROR) {
        return outcome;
    }
    memcpy((uint8_t *)DRIVE_LOAD_ADDRESS, bytes, size); /* NOLINT(performance-no-int-to-ptr) */
    set_name("0:", name);
    if (kernal_save(size) == KERNAL_NO_DEVICE) {
        return DRIVE_ABSENT;
    }
    outcome = command("", "");
    return outcome == DRIVE_NO_FILE ? DRIVE_ERROR : outcome;
}

void drive_end(uint8_t figure)
{
    static uint8_t digits[FIGURE_STORAGE_WIDTH];
    static uint8_t place;

    kernal_end();
    for (place = FIGURE_STORAGE_WIDTH; place != 0; meter_cycles /= 10) {
        --place;
        digits[place] = (uint8_t)('0' + meter_cycles % 10);
    }
    figure_show(figure, digits);
}
