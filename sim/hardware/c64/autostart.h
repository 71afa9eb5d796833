/* Starting a PRG as a user would: wait for READY, load it, and type RUN. */
#ifndef SIM_HARDWARE_C64_AUTOSTART_H
#define SIM_HARDWARE_C64_AUTOSTART_H

#include "hardware/c64/machine.h"

enum {
    BASIC_START = 0x0801,
    KERNAL_SCREEN = 0x0400,
    KEY_COUNT = 0xC6,
    KEY_BUFFER = 0x0277,
    KEY_BUFFER_SIZE = 10
};

/*
 * Runs a machine that has just been switched on, by whole scans, until BASIC waits for a command.
 * Then it puts the PRG in RAM as LOAD"NAME",8,1 would, and RUN among the waiting keys. So another
 * C64 that runs as many scans from its reset, and is given the same RAM, has the same start.
 */
bool autostart(struct machine *machine, const struct buffer *prg, uint32_t *scans,
               struct error *error);

/* The row of the KERNAL's screen on which this text, in capitals, is last seen; or -1. */
int autostart_find_text(const struct machine *machine, const char *text);

#endif
