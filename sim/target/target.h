/*
 * A target is where a subject runs: give it a frame's input, and read what it shows. A file that
 * recorded a run is a target too, which takes no input and steps from row to row.
 *
 * It opens at frame 0, just after game_init. If the program itself hangs, crashes or breaks a rule,
 * the error's status is STATUS_FAILED, its `fault` says how, and its message continues a sentence
 * that begins with the target's name. Any other status is trouble with twin64's tools or input.
 */
#ifndef SIM_TARGET_TARGET_H
#define SIM_TARGET_TARGET_H

#include <twin64/c64_view.h>
#include <twin64/vcs_view.h>

#include "base/memory.h"
#include "base/model.h"
#include "formats/disk/disk.h"
#include "formats/picture.h"
#include "subject/foreign.h"
#include "subject/game.h"
#include "target/asking.h"

struct drawing;
struct input_plan;
struct interrupt_log;
struct message;
struct recording;
struct tracer;

/* All of a C64 that can be read from outside, between two instructions. */
struct machine_view {
    /* With the processor's port in its first two bytes. If it is followed, only what is shown. */
    uint8_t ram[C64_MEMORY_SIZE];
    uint8_t colours[SCREEN_SIZE];
    uint8_t vic[VIC_REGISTER_COUNT];
    uint8_t sid[SID_REGISTER_COUNT]; /* as last written */
    uint8_t cias[2][16];
    uint16_t pc;
    uint8_t registers[5]; /* A, X, Y, S and the flags */
    uint64_t clock;       /* cycles since its reset */
};

/* What a program that twin64 did not build has said of itself. */
struct foreign_verdict {
    bool has_status; /* it has written to $D7FF, where 0 is a pass */
    uint8_t status;
    uint8_t grade; /* what C64_VERDICT holds */
};

static inline bool verdict_has_grade(const struct foreign_verdict *verdict)
{
    return verdict->grade == GRADE_PASS || verdict->grade == GRADE_FAIL;
}

#define MARK_BY_INTERRUPT 0x01 /* it last wrote that byte of memory, or that chip's register */

/* What following a foreign program through a frame has shown. */
struct step_notes {
    bool is_in_interrupt;               /* at its end */
    uint16_t sound[SID_REGISTER_COUNT]; /* a checksum of what it wrote there, outside interrupts */
    const struct interrupt_log *interrupts; /* of the whole run; or NULL */
};

/* What a target shows after a frame. It is valid until the next step. */
struct snapshot {
    /* A game's own build gives all its state. Any other subject gives its schema's values. */
    const uint8_t *state;  /* an image, as game/layout.h has it */
    const int64_t *values; /* NO_VALUE for any that it lacks on this frame */

    /* At most one of these three is filled. */
    struct c64_view c64;           /* only if the target was opened to draw */
    struct vcs_view vcs;           /* for an Atari 2600 game */
    const struct drawing *drawing; /* as much of a C64's display as a map or a dump covers */

    /* Of a foreign program: the first if it was opened to draw, the second if frames are scans. */
    const struct machine_view *machine;
    const struct foreign_verdict *verdict;
    const uint8_t *character_rom; /* or NULL */

    /* Of one that was opened to be followed. */
    const uint8_t *marks; /* by address */
    const struct step_notes *notes;

    bool has_cycles;
    uint32_t cycles; /* this frame's cost, by the port's meter */
    bool is_late;    /* as timing.h has it */
    bool is_load;    /* the game marked it as one */
};

/* Of a run so far. */
struct frame_counts {
    uint64_t late;
    uint64_t first_late;
    uint64_t loads;
};

static inline void frame_counts_add(struct frame_counts *counts, uint64_t frame, bool is_late,
                                    bool is_load)
{
    counts->first_late = is_late && counts->late == 0 ? frame : counts->first_late;
    counts->late += is_late;
    counts->loads += is_load;
}

/* What a self-grading program made of itself. */
struct grade {
    uint8_t result; /* GRADE_PASS or GRADE_FAIL */
    uint8_t border;
    int32_t values[GRADE_MAX_VALUES];
    bool has_meter;
    uint32_t frames;
    uint32_t worst;
    uint32_t median;
    uint32_t wrong_bank; /* the first frame that the VIC-II showed from another bank, or 0 */
    struct frame_counts counts;
};

struct target_options {
    /* The subject. Beside a foreign program or a file, a game only names and types the fields. */
    struct game *game;             /* or NULL */
    const struct foreign *foreign; /* or NULL */
    const char *prg_path;          /* another build of the game, or NULL */

    enum model model;
    bool draws;            /* false if only the state will be read, which may be faster */
    bool counts_cycles;    /* of a foreign program, which has no meter of its own */
    bool skips_draws;      /* the host does not even run game_draw: only for rollback.h */
    struct tracer *tracer; /* which follows the host, in its traced module; or NULL */
    bool is_followed;      /* a foreign program, instruction by instruction: see builtin/watch.h */
    bool checks_faults;    /* of one that is */
    struct known_faults *known_faults; /* that those checks pass over; or NULL */
    uint16_t blamed_address; /* whose last writer is noted, with the last read of a clock; or 0 */
    uint16_t blamed_pointer; /* a sprite's, whose last writer is noted too; or 0 */
    uint32_t longest_delay;  /* if not 0, it is held up at random, by so many cycles */
    bool delays_interrupts;  /* as well */
    const struct target_options *other_build; /* that fuzz compares it with; or NULL */
    bool is_against_vice;         /* the built-in machine takes on the quirks of a headless VICE */
    uint32_t *vice_version;       /* then: which VICE sets as it opens, such as 0x0307 for 3.7 */
    const struct buffer *grading; /* from grading.h: runs the self-grading form; or NULL */
    struct disk *disk;            /* what is in drive 8, or NULL for a fresh, empty disk */
    bool saves;                   /* to that disk; otherwise target_open gives it a copy */

    const char *emulator; /* the VICE to run, or NULL to find it */
    const char *stella;   /* likewise */
    const char *roms;     /* a folder of ROMs, or NULL to find them */
    bool true_drive;      /* emulate a 1541's own processor, from the user's ROM */
    size_t jobs;          /* the cores that one target may use; 0 is one */

    /* What will be asked of it, for a target that must know beforehand. */
    const struct input_plan *plan;
    uint64_t picture_interval; /* in frames, or 0 */
};

/* Of the program that these options run. */
enum subject_kind subject_kind_of(const struct target_options *options);
const char *subject_name_of(const struct target_options *options);
uint8_t subject_inputs_of(const struct target_options *options); /* enum inputs */

#define TARGET_MAX_EMULATORS 8

/* How many are to share the options' plan, if each is to have at least so many frames. */
size_t target_count_emulators(const struct target_options *options, uint64_t frames_each);

/* Is shown each scan of a C64 game as the beam reaches line 251, while the game runs freely. */
struct scan_watcher {
    /* `draws` is the low byte of the count of those that have begun. */
    void (*see)(struct scan_watcher *watcher, const struct picture *scan, uint8_t draws);
    uint64_t clock; /* of the scan that it sees, on the built-in machine */
    bool is_on;     /* in the next step. The first scan after it has been off is not whole */
};

struct target;

struct target_type {
    const char *name;
    unsigned subjects; /* the set of kinds that it runs */
    struct target *(*open)(const struct target_options *options, struct error *error);
    bool (*step)(struct target *target, const struct game_input *frame_input, struct error *error);
    const struct snapshot *(*read)(struct target *target, struct error *error);
    void (*close)(struct target *target);

    /* Each of the rest may be NULL. */

    /* The picture of the last frame drawn, once a whole scan has shown it. */
    bool (*picture)(struct target *target, struct picture *picture, struct error *error);
    /* In place of steps, for a target opened with `grading`: plays the script to its grade. If
     * the game fails on the way, grade->frames still says how far it came. */
    bool (*grade)(struct target *target, struct grade *grade, struct error *error);
    /* All that has changed since it was opened, but for a game's disk, and its `frame`. The bytes
     * serve only the target that gave them, which takes them off the message. */
    void (*save)(const struct target *target, struct buffer *to);
    void (*restore)(struct target *target, struct message *from);
    /* For a target that plays many frames at once: takes the input of a step that is still to
     * come. Returns the frame that it must be stepped to before it takes more, or 0. */
    uint64_t (*queue)(struct target *target, const struct game_input *frame_input);
};

/* The first member of each target's own struct. */
struct target {
    const struct target_type *type;
    char description[256]; /* what ran, for reports: "VICE 3.7.1 x64sc with Open ROMs" */
    struct schema schema;  /* the game's, unless the target sets another */
    enum model model;
    uint64_t frame;              /* that it shows */
    struct recording *recording; /* NULL unless it is a file: see file.h */
    struct buffer left_out;      /* a list of what it has or does that no snapshot shows */
    struct disk *own_disk;
    struct asking asking;              /* of a foreign program */
    struct scan_watcher *scan_watcher; /* the caller's, for steps and pictures; or NULL */
};

extern const struct target_type host_target;
extern const struct target_type vice_target;
extern const struct target_type vice_fast_target; /* the state alone, many frames to each stop */
extern const struct target_type stella_target;

/* So many steps of the host on one input, at less cost. Returns how many did not fail. */
uint64_t host_hold(struct target *target, const struct game_input *frame_input, uint64_t frames,
                   struct error *error);

/*
 * Fails if a pointer had left an array by that frame, and gives the first on which one did. A write
 * stops the host by itself, but a read only gives it a value that a C64 does not have.
 */
bool host_check_pointers(struct target *host, uint64_t *frame, struct error *error);

bool host_has_saved(const struct target *host);

/*
 * A target that can run this subject. Beside the targets' own names, "emulator" is the real
 * emulator of its machine, and NULL is the fastest target that is not the host.
 */
const struct target_type *target_find(const struct target_options *options, const char *name,
                                      struct error *error);

/* The target of that name, whatever it runs; or NULL. */
const struct target_type *target_named(const char *name);

struct target *target_open(const struct target_type *type, const struct target_options *options,
                           struct error *error);
void target_close(struct target *target); /* it may be NULL */

static inline bool target_step(struct target *target, const struct game_input *frame_input,
                               struct error *error)
{
    ++target->frame;
    return target->type->step(target, frame_input, error);
}

/* The value of each column of the schema. They may be put in `room`, which has a place for each. */
const int64_t *snapshot_values(const struct snapshot *snapshot, const struct schema *schema,
                               int64_t *room, struct error *error);

#endif
