/*
 * A game as the PC sees it: what a module exports to twin64. Games do not include this.
 *
 * A module has one set of statics, so twin64 loads it afresh for each run.
 */
#ifndef TWIN64_MODULE_H
#define TWIN64_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <twin64/game.h>

/* Rises whenever a struct here changes, so that an old module is refused. */
#define MODULE_VERSION 8
#define MODULE_SYMBOL "twin64_module"

enum field_kind {
    FIELD_PLAIN,
    FIELD_SPLIT,
    FIELD_DIGITS
};

/* One entry of a field list, or one member of a STRUCTS entry. */
struct field_declaration {
    const char *name;
    const char *member; /* NULL outside STRUCTS */
    enum field_kind kind;
    uint8_t width; /* bytes in one number */
    bool is_signed;
    bool is_array;
    uint32_t count;
    size_t host_offset; /* bytes from the struct's start */
    size_t host_stride; /* bytes from one element to the next; in a SPLIT, from _lo to _hi */
    uint32_t columns;   /* of an ARRAY_2D, whose `count` is of all its rows; else 0 */
};

/* Takes a field list entry by entry. */
struct field_reader {
    void (*field)(struct field_reader *reader, const struct field_declaration *field);
    void (*show)(struct field_reader *reader, const char *name, uint32_t count);
};

/* What <twin64/define.h> makes of a game's lists. */
struct module_game {
    const char *summary;
    void *state;
    void *spare_state; /* room for a copy of it */
    void *data;
    size_t state_size;
    size_t data_size;
    bool has_redzones;
    void (*list_state)(struct field_reader *reader);
    void (*list_data)(struct field_reader *reader);
    const char *const *derived_names; /* ends with NULL */
    const char *const *verdict_names; /* ends with NULL; "fold" is last if there is one */
    void (*derive)(int64_t *values);
    void (*verdict)(int64_t *values);
    const char *(*broken_invariant)(void); /* the condition's text, or NULL */
    uint8_t joystick_port;                 /* the first player's */
    uint8_t inputs;                        /* enum inputs */
    const struct game_timing *timing;
    uint8_t (*prompt)(void);         /* NULL without INPUTS_TEXT */
    const uint8_t *(*printed)(void); /* NULL if the game has no GAME_PRINTED */
    word_source *words;              /* or NULL */
    const char *const *moves;        /* ends with NULL */
    const char *const *position;     /* ends with NULL */
    uint8_t (*gives_up)(void);       /* or NULL */
};

extern const struct module_game module_game;

/* twin64's side of the drive_ functions in port.h. */
struct module_drive {
    void *disk;
    uint8_t (*read)(void *disk, const char *name, uint8_t *bytes, uint16_t *size, char *reply);
    uint8_t (*write)(void *disk, const char *name, const uint8_t *bytes, uint16_t size,
                     char *reply);
};

enum machine_kind {
    MACHINE_C64,
    MACHINE_VCS /* the Atari 2600: NTSC, one joystick, and no keyboard, disk or self-grading form */
};

enum draw_mode {
    DRAW_SKIPPED, /* for a search that rolls `game` back, which a draw could not follow */
    DRAW_UNSEEN,  /* game_draw runs, but nobody reads the picture, so its timing is not checked */
    DRAW_SEEN
};

enum frame_phase {
    PHASE_NONE,
    PHASE_STEP,
    PHASE_DRAW
};

struct tune_program;

/* What a module calls in twin64, which fills this in. */
struct module_hooks {
    /* Abandons the call into the module. `kind` is an enum fault_kind, and `file` may be NULL. */
    void (*stop)(int kind, const char *message, const char *file, uint32_t line);
    size_t (*inflate)(uint8_t *bytes, size_t room, const uint8_t *packed, size_t packed_size);

    /* Runs a routine of the tune on twin64's 6502. Returns what went wrong, or NULL. */
    const char *(*call_tune)(const struct tune_program *program, uint16_t routine, uint8_t a,
                             void (*write_chip)(uint16_t address, uint8_t value));

    /* Only the traced module calls these. `code` is the address of what makes the access. */
    void (*begin_phase)(enum frame_phase phase);
    void (*read)(const void *address, size_t size, const void *code);
    void (*write)(const void *address, size_t size, const void *code);
    void (*touch_c64_address)(uint16_t address, const void *code); /* just before it crashes */
    void (*overrun)(const void *code);                             /* may be why it stops */
    void (*call_untraced)(const char *function, const void *code); /* one of the C library's */
    bool traces_derived;                                           /* after each step */
};

struct c64_view;
struct vcs_view;
struct pack;
struct cJSON;

/* The game, and the PC's stand-in for its machine. A fault is a sentence; NULL means none. */
struct module {
    uint32_t version;
    const struct module_game *game;
    enum machine_kind machine;
    const struct c64_view *c64; /* NULL on another machine */
    const struct vcs_view *vcs; /* likewise */
    bool has_bitmap;
    struct module_hooks *hooks;
    const char *source_folder; /* reports show paths from here */
    /* The game's own packer, or NULL for the generic one. Fills `data`. */
    void (*pack)(struct pack *pack, const struct cJSON *root);
    /* `grading` is a block as grade.h describes, which then supplies the input, or NULL. */
    const char *(*power_on)(bool ntsc, enum draw_mode draws, const uint8_t *grading,
                            const struct module_drive *drive);
    /* Serves the last step's request for storage, if there was one, and then plays a frame. */
    const char *(*frame)(const struct game_input *frame_input);
    /* What that frame was told by storage, or NULL if it had asked for nothing. */
    const struct storage_reply *const *served;
    void (*check_redzones)(void); /* stops if a frame has written one; may be NULL */
    void (*clean_up)(void);       /* after a frame that did not return; may be NULL */
    const uint8_t *grade_result;  /* 0 until the grading block has been played */
};

#endif
