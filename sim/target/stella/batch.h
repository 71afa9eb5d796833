/*
 * One run of Stella, over frames whose input is known. Its debugger cannot be stepped from outside,
 * but it runs a script, which leaves files for each frame. They are read, and removed, as they
 * come.
 */
#ifndef SIM_TARGET_STELLA_BATCH_H
#define SIM_TARGET_STELLA_BATCH_H

#include "base/process.h"
#include "formats/picture.h"
#include "subject/rom.h"

/* Stella's memory grows with its script, so a long run is a chain of batches. */
#define BATCH_MAX_FRAMES 2000

/* Frame 0 is where the batch starts, and frame n follows the nth input. */
struct batch_plan {
    const char *program;
    const struct rom *rom;
    struct buffer start; /* from the last batch's batch_finish; empty for power on */
    bool has_ram;        /* that replaces the RAM after power on */
    uint8_t ram[VCS_RAM_SIZE];
    size_t frames;
    uint8_t joy[BATCH_MAX_FRAMES + 1];
    bool has_picture[BATCH_MAX_FRAMES + 1];
};

struct batch_frame {
    uint8_t ram[VCS_RAM_SIZE];
    uint16_t scanlines;
};

/* It stays where it was opened, and so does its plan. */
struct batch {
    const struct batch_plan *plan;
    char *folder;
    uv_loop_t loop;
    struct process process;
};

/* Lines such as "80: 00 01 ... - ... 0f". Gives the first address, and `size` bytes from there. */
bool stella_parse_dump(const char *text, uint16_t *address, uint8_t *bytes, size_t size);

/* Starts Stella, and does not wait for it. */
bool batch_open(struct batch *batch, const struct batch_plan *plan, struct error *error);

/* It may be zeroed, or closed already. */
void batch_close(struct batch *batch);

/* Waits for a frame. Read each in turn, and each once. */
bool batch_read(struct batch *batch, size_t frame, struct batch_frame *result, struct error *error);

/* Of a frame that has been read, and that the plan gave a picture. */
bool batch_picture(const struct batch *batch, size_t frame, struct picture *picture,
                   struct error *error);

/* Once a frame has been read: "Stella 6.7". */
void batch_describe(const struct batch *batch, char *text, size_t size);

/* Once the last has been read: the whole machine, for the next batch to start from. */
bool batch_finish(struct batch *batch, struct buffer *machine, struct error *error);

#endif
