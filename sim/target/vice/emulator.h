/*
 * A headless VICE that twin64 has started, with any program in it. It knows nothing of games.
 *
 * It is always stopped between calls. Queue reads and writes on `monitor`; emulator_run sends what
 * is queued before it lets the machine go.
 */
#ifndef SIM_TARGET_VICE_EMULATOR_H
#define SIM_TARGET_VICE_EMULATOR_H

#include "formats/disk/disk.h"
#include "formats/picture.h"
#include "formats/symbols/labels.h"
#include "formats/trace/sticks.h"
#include "target/vice/find.h"
#include "target/vice/monitor.h"

struct emulator_options {
    const char *program; /* as for vice_find_program */
    const char *roms;
    bool wants_speed;      /* x64 if it is there, and a quick start */
    size_t expansion_size; /* of a RAM expansion, in bytes; or 0 */
    bool wants_true_drive;
    enum model model;
    const struct buffer *prg;    /* or NULL to start none, and to leave the CIAs' clocks alone */
    uint8_t joystick_port;       /* 1 or 2 */
    bool has_joy2;               /* in the other port */
    uint16_t first_joy;          /* both joysticks, as held from power on */
    struct disk *disk;           /* NULL for a fresh one. What is saved goes there at the close */
    const struct labels *labels; /* to name the place of a hang; may be NULL */
};

/* Two bytes each, which tell a slow program from one that hangs. 0 where there are none. */
struct signs_of_life {
    uint16_t progress; /* changes now and then */
    uint16_t storage;  /* its second byte is not zero during a disk access */
};

struct emulator {
    struct emulator_options options;
    struct vice_files files;
    char *folder;
    uint16_t port; /* of its monitor */
    uv_udp_t port_lock;
    uv_loop_t loop;
    struct process process;
    struct monitor monitor;
    struct signs_of_life signs;
    struct buffer first_stop; /* as VICE describes it */
    uint16_t sticks;
    uint32_t version;      /* 0x0307 for 3.7 */
    char description[256]; /* "VICE 3.7.1 x64sc with Open ROMs" */
};

/* Starts the PRG as RUN would, and stops at `address`, now and at every later pass. */
bool emulator_open(struct emulator *emulator, const struct emulator_options *options,
                   uint16_t address, struct error *error);
void emulator_close(struct emulator *emulator);

/* The same for several, which start side by side. If one fails, all are closed. */
bool emulators_open(struct emulator *const *emulators, size_t count,
                    const struct emulator_options *options, uint16_t address, struct error *error);

/* These two queue. */
void emulator_add_stop(struct emulator *emulator, uint16_t address);
void emulator_set_joystick(struct emulator *emulator, uint16_t sticks);

/* To the next stop, which is then monitor.pc. A hang or a jam is the program's own failure. */
bool emulator_run(struct emulator *emulator, struct error *error);

/* The same, with one more stop for this run alone. */
bool emulator_run_to(struct emulator *emulator, uint16_t address, struct error *error);

/* The fault of a program that has come to its start again. */
void emulator_fail_at_restart(uint16_t pc, struct error *error);

/* The machine as a .vsf file, with no ROMs and no disks; or as that file's bytes. */
bool emulator_save_snapshot(struct emulator *emulator, const char *path, struct error *error);
bool emulator_read_snapshot(struct emulator *emulator, struct buffer *file, struct error *error);

/* The last whole scan. */
bool emulator_picture(struct emulator *emulator, struct picture *picture, struct error *error);

/* The same from a reply to MONITOR_DISPLAY_GET. False if that is not a C64's picture. */
bool emulator_cut_picture(const struct buffer *reply, enum model model, struct picture *picture);

/* The rest is in launch.c. */

#define EMULATOR_DISK_FILE "disk.d64"

/* The path of a file in its scratch folder. The caller frees it. */
char *emulator_file(const struct emulator *emulator, const char *name);

/* Starts the process, for an emulator that has its options, loop and port. */
bool emulator_launch(struct emulator *emulator, struct error *error);

/*
 * Puts the files that drive 8 needs in a scratch folder, and makes it fit to be XDG_STATE_HOME.
 * Set that: VICE 3.9 and later crash if their log has no folder there and their output is a file.
 */
bool emulator_write_drive(const struct emulator_options *options, const char *folder,
                          struct error *error);

/*
 * The words that start VICE with these ROMs and that folder's drive, for folder_free_list. They
 * name no monitor and no program: `more`, which ends with NULL, follows them.
 */
char **emulator_words(const struct emulator_options *options, const struct vice_files *files,
                      const char *folder, const char *const *more);

#endif
