/* A 2600 game's 4K ROM, and the addresses in it that twin64 reads, patches and stops at. */
#ifndef SIM_SUBJECT_ROM_H
#define SIM_SUBJECT_ROM_H

#include "subject/game.h"

enum vcs_memory {
    VCS_RAM = 0x80,
    VCS_RAM_SIZE = 128,
    VCS_ROM = 0xF000,
    VCS_ROM_SIZE = 4096
};

/* model/ports/vcs/frame.s says what each is. The first four are in RAM. */
enum rom_label {
    ROM_STATE,
    ROM_FRAMES,
    ROM_GRANTED,
    ROM_SPARE,
    ROM_FRAME_END,
    ROM_DATA,
    ROM_SIZES,
    ROM_LABEL_COUNT
};

struct rom {
    uint8_t bytes[VCS_ROM_SIZE];
    uint16_t at[ROM_LABEL_COUNT];
};

/*
 * Reads the game's own ROM, or the one at `path`, with its labels from beside it. It keeps the data
 * that it was built with, unless the game was opened with a data file.
 */
bool rom_read(struct rom *rom, const struct game *game, const char *path, struct error *error);

#endif
