/*
 * The KERNAL's calls that use the serial bus, served in its place at its jump table. They keep its
 * variables and its table of files as it does, so the ROM still serves every other device.
 */
#ifndef SIM_HARDWARE_C64_KERNAL_H
#define SIM_HARDWARE_C64_KERNAL_H

#include "hardware/c64/drive.h"

/* The serial bus. Start it zeroed. */
struct kernal {
    bool is_addressed; /* the drive is the talker or the listener */
    uint8_t channel;
    bool is_naming; /* what is sent is the name of a file to open */
    uint8_t name_size;
    char name[DRIVE_TEXT_SIZE];

    /* Signs of a program that drives the bus's lines itself. */
    bool has_serial_attention;
    uint32_t serial_polls;
};

struct machine;

/* Serves the call at the program counter, and returns from it. False if it is the ROM's to serve.
 */
bool kernal_serve(struct machine *machine);

#endif
