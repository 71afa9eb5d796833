/* The KERNAL's calls that the port makes for storage, served as a ROM and drive 8 would. */
#ifndef SIM_TARGET_BUILTIN_KERNAL_H
#define SIM_TARGET_BUILTIN_KERNAL_H

#include "formats/disk/disk.h"
#include "hardware/cpu/cpu.h"

#define KERNAL_NAME_SIZE 32

struct kernal_channel {
    bool is_open;
    uint8_t file;  /* the number that the program knows it by */
    uint16_t next; /* in bytes */
    uint16_t size;
    uint8_t bytes[2 * DRIVE_MAX_SIZE];
};

/* Start it zeroed. */
struct kernal {
    uint8_t file; /* these three from SETLFS and SETNAM */
    uint8_t channel;
    char name[KERNAL_NAME_SIZE];

    struct kernal_channel data;
    struct kernal_channel command;
    bool listens_to_command;
    char scratched[KERNAL_NAME_SIZE]; /* the file that the next save may replace */
};

/* Serves the call at the program counter, and returns from it. False if it is not modelled. */
bool kernal_serve(struct kernal *kernal, struct cpu *cpu, struct disk *disk);

#endif
