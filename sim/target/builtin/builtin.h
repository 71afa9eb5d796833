/*
 * The 6502 target: a game's PRG on the built-in machine. Beyond what target.h offers, a target of
 * this type can be saved, restored and watched, and knows which of its code has been reached.
 */
#ifndef SIM_TARGET_BUILTIN_BUILTIN_H
#define SIM_TARGET_BUILTIN_BUILTIN_H

#include "target/builtin/ownership.h"
#include "target/target.h"

struct builtin {
    struct target target; /* what builtin_target.open returns a pointer to */
    void *allocation;     /* that it lies in */
    struct program program;
    uint16_t first_c_code;
    uint8_t joystick_port;
    enum model model;
    struct disk fresh_disk;
    struct snapshot snapshot;
    struct picture *scan;    /* that it draws into for a scan_watcher, or NULL */
    struct machine *resting; /* a copy that holds still for a picture, or NULL */
    struct ownership ownership;
    struct machine machine; /* machine.cpu.coverage is of all runs so far, and is never restored */
};

extern const struct target_type builtin_target;

static inline struct builtin *builtin_of(struct target *target)
{
    return (struct builtin *)target;
}

/* The cycles after which a program hangs: about 20 seconds, and 5. */
enum {
    BUILTIN_START_LIMIT = 20000000,
    BUILTIN_FRAME_LIMIT = 5000000
};

/* For another program's PRG. The result is no struct builtin. */
struct target *builtin_foreign_open(const struct target_options *options, struct error *error);

/* For a game, builtin_target.open is these three: power on, the port's start-up code, and
 * game_init. */
struct builtin *builtin_new(const struct target_options *options, struct error *error);
bool builtin_boot(struct builtin *builtin, struct error *error);
bool builtin_start(struct builtin *builtin, struct error *error);

/* The whole machine between two frames, but for its disk. Plain data, which may be copied. */
struct builtin_saved {
    struct ownership_state ownership;
    struct machine_saved machine;
};

/* A few microseconds each. Any target on the same PRG can restore it, also after a fault. */
void builtin_save(const struct builtin *builtin, struct builtin_saved *saved);
void builtin_restore(struct builtin *builtin, const struct builtin_saved *saved);

#endif
