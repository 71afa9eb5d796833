/*
 * Follows every memory access of a game's traced module, NAME.traced, to learn what game_step
 * depends on besides `game` and its input. What it learns lasts from one run of the game to the
 * next, so places are kept as offsets from the module's export.
 */
#ifndef SIM_TARGET_TRACER_H
#define SIM_TARGET_TRACER_H

#include "subject/game.h"

#define SOURCE_LINE_SIZE 256

/* Start it zeroed. One tracer at a time may be attached. */
struct tracer {
    bool traces_derived; /* what GAME_DERIVED reads counts as read by the step */
    bool only_locates;   /* a crash or an overrun, and follows no access, which is faster */
    const struct game *game;
    uint8_t *origin;       /* of offsets, in the module as it is loaded now */
    uint64_t file_address; /* of the origin, as addr2line counts */
    struct traced_byte *bytes;
    enum frame_phase phase;
    uint64_t phase_number;
    uintptr_t stack_top;

    /* The old value of each byte that has changed: in this phase, or ever if it `keeps_journal`. */
    struct journal_entry {
        int32_t offset;
        int32_t code;
        uint8_t old_value;
    } * journal;
    size_t journal_count;
    size_t journal_capacity;
    size_t phase_start;
    bool keeps_journal;

    /* Bytes outside `game` that one step has changed and another has read, in order of discovery.
     */
    int32_t *carried;
    size_t carried_count;
    size_t carried_capacity;

    bool has_conflict; /* a step has read a byte that a draw has changed */
    int32_t conflict;  /* the first such byte */
    bool has_state_writer;
    int32_t state_writer; /* the code with which a draw first changed `game` */
    bool has_raw_access;  /* to an address below $10000, which the PC does not have */
    uint16_t raw_address;
    int32_t raw_code;
    bool has_overrun;
    int32_t overrun_code;
    char untraced_function[16]; /* the first of the C library's that hid its accesses, or "" */
    int32_t untraced_code;
    bool has_lost_track; /* the game has written memory that is not the module's, such as a heap */
};

/* The game's module must be the traced one, freshly loaded. */
void tracer_attach(struct tracer *tracer, const struct game *game);
void tracer_close(struct tracer *tracer);

/* Undoes every change outside `game` since the journal had so many entries. */
void tracer_undo(struct tracer *tracer, size_t journal_count);

/* Adds the source line to a crash, an overrun or a draw's change of `game`, if it saw the cause. */
void tracer_locate(const struct tracer *tracer, struct error *error);

/* "game.c:12": where a step first read the byte at this offset. */
void tracer_reader_line(const struct tracer *tracer, int32_t offset, char line[SOURCE_LINE_SIZE]);

/* Says why a search of the states that it has seen proves nothing. False if there is no reason. */
bool tracer_describe_doubt(const struct tracer *tracer, char *text, size_t size);

/* Each gives the rule and both lines. The second fails only if there is a conflict. */
void tracer_describe_conflict(const struct tracer *tracer, char *text, size_t size);
bool tracer_check(const struct tracer *tracer, struct error *error);

#endif
