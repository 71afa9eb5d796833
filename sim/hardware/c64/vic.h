/*
 * The VIC-II: a 6569 (PAL) or a 6567R8 (NTSC). It needs no processor.
 *
 * Time is a clock of cycles, and clock 0 is the first cycle of raster line 0. Every call names the
 * clock at which it happens, which never goes back. Nothing is done between calls: each one first
 * catches up, and the chip's own work in a cycle comes before the processor's access in it.
 *
 * Alone it keeps the registers, the raster interrupt and the stolen cycles. Given memory, it also
 * fetches as the beam moves, finds collisions, and can draw a picture.
 */
#ifndef SIM_HARDWARE_C64_VIC_H
#define SIM_HARDWARE_C64_VIC_H

#include "formats/picture.h"
#include "hardware/c64/clock.h"
#include "hardware/c64/vic_lines.h"

enum {
    VIC_ADDRESS_COUNT = 0x40, /* the registers repeat after this many */
    /* No picture shows this line or those next to it, so one that is read here is a whole scan. */
    VIC_BLANK_LINE = 14
};

/* What the chip sees, by pages of 256 bytes. Call vic_run before changing it or its contents. */
struct vic_memory {
    const uint8_t *pages[BANK_SIZE / 256];
    const uint8_t *colours[SCREEN_SIZE / 256];
    const uint8_t *first_bytes; /* the first two, which may lie under the processor's port */
    bool has_character_rom;     /* at $1000 */
};

/* One sprite's DMA. Lines count from clock 0, and name the line that shows what was fetched. */
struct vic_sprite_dma {
    uint64_t end;  /* the first line after its latest showing */
    uint64_t next; /* the first line of its next, if the registers stay as they are */
    uint64_t late; /* a first line whose start only the second of the two checks saw */
    uint64_t line; /* the line that the next two are true of */
    uint8_t offset;
    bool advances; /* the Y expansion flip-flop: the next line has the next row */
};

struct vic_sprite_shifter {
    uint32_t bits;
    uint8_t colour;      /* of the last pixel: 0 to 3 */
    bool repeats_pixel;  /* the next is the second of a wide pixel */
    bool repeats_colour; /* the next bit is the second of a multicolour pair */
};

/* A row of a sprite on its way out of the shift register. The first pixel is the top bit. */
struct vic_sprite_row {
    int32_t start; /* in pixels from the line's beginning */
    uint8_t sprite;
    uint64_t high; /* the two bits that choose each pixel's colour */
    uint64_t low;
    struct vic_sprite_shifter shifter; /* as it was at `start` */
};

/* A sprite's 24 bits, which can each be shown once. */
struct vic_sprite_data {
    uint32_t earlier;
    uint32_t latest;
    uint64_t fetched_at;
    /* With no DMA its first and last bytes are $FF, or what the processor puts on the chip's bus.
     */
    uint8_t stray_bytes[2];
    uint8_t idle_byte; /* between them, as it was then */
    uint64_t stray_at[2];
};

/* What the graphics sequencer was given in each column of this line. */
struct vic_cells {
    uint8_t bits[SCREEN_COLUMNS];
    uint8_t codes[SCREEN_COLUMNS];
    uint8_t colours[SCREEN_COLUMNS];
    uint8_t scrolls[SCREEN_COLUMNS];
    uint8_t code_before; /* the last cell of an earlier line, which colours the gap on the left */
    uint8_t colour_before;
};

/* All that only matters once the chip has memory. */
struct vic_display {
    uint64_t clock; /* the first cycle that is still to come */
    uint64_t line_start;
    uint16_t raster;

    uint16_t counter; /* VC, VCBASE, VMLI and RC in the chip's literature */
    uint16_t counter_base;
    uint8_t index;
    uint8_t shown_index; /* as `index`, for the pixels: the upper and lower borders hold it at 0 */
    uint8_t row;
    bool is_idle;
    uint8_t bad_since; /* the cycle from which this line has been bad, or UINT8_MAX */
    uint8_t codes[SCREEN_COLUMNS];
    uint8_t colours[SCREEN_COLUMNS];
    uint64_t control_changed_at;
    uint8_t control_before;

    bool is_vertical_border;
    bool wants_vertical_border;
    bool is_border;
    int32_t border_ends; /* the pixels of this line between which there is no border */
    int32_t border_begins;

    int32_t drawn;       /* pixels of this line */
    uint8_t mode;        /* as the pixels see it, some time after the registers */
    bool has_pairs;      /* multicolour, later still */
    int32_t pairs_since; /* the pixel of this line at which a mode began to make pairs, or 0 */
    bool pairs_restarted;
    struct vic_cells cells;

    uint8_t sprites_shown;
    uint8_t sprites_shown_before; /* until the check near this line's end */
    uint8_t sprites_shifting;
    uint8_t sprites_unfetched; /* since that check */
    uint64_t fetched_line;     /* which shows what they fetch */
    struct vic_sprite_data sprite_data[SPRITE_COUNT];
    struct vic_sprite_row sprite_rows[SPRITE_COUNT];
};

struct vic {
    enum model model;
    uint8_t line_cycles;
    uint8_t sprite_cycle; /* of a line: the first check for a sprite's start */
    uint16_t lines;
    uint32_t scan_cycles;
    uint8_t registers[VIC_ADDRESS_COUNT]; /* VIC_INTERRUPT and the read-only ones hold state */

    uint64_t irq_at;     /* since when it has asserted IRQ, or CLOCK_NEVER */
    uint64_t next_event; /* IRQ is not asserted before this */
    uint64_t next_stall; /* no cycle is stolen before this */
    uint64_t next_raster_match;
    uint64_t next_light_pen;
    uint64_t light_pen_ready_at;

    uint64_t bad_line_at;       /* the first stolen cycle of the current or next bad line */
    uint64_t display_fixed_to;  /* until here, the next member stands in for the register's bit */
    bool was_display_on;        /* on line 48 */
    uint8_t sprites_fetching;   /* on the current line */
    uint32_t sprite_stalls;     /* a bit for each cycle that they steal, from sprite_cycle on */
    uint8_t sprite_stall_count; /* of those bits */
    uint64_t sprites_change_at; /* those three hold until here */
    uint64_t sprite_changes[SPRITE_COUNT]; /* the line on which each next begins or ends */
    struct vic_sprite_dma sprites[SPRITE_COUNT];
    int32_t sprite_pixels[SPRITE_COUNT]; /* of a line: where the X counter matches each one's X */

    const struct vic_memory *memory; /* or NULL */
    struct picture *picture;         /* or NULL */
    /* The low four bits of the processor's next opcode, which a late bad line takes as a colour. */
    uint8_t stray_colour;
    struct vic_display display;
};

void vic_power_on(struct vic *vic, enum model model);

/* Both may be NULL. Given first or after NULL, memory has its effect from the next line on. */
void vic_attach(struct vic *vic, uint64_t clock, const struct vic_memory *memory,
                struct picture *picture);

/* For a plain bank of BANK_SIZE bytes, and SCREEN_SIZE bytes of colour RAM. */
void vic_map(struct vic_memory *memory, const uint8_t *bank, const uint8_t *colours);

/* Up to and including that cycle. A picture's row is complete once the next line has begun. */
void vic_run(struct vic *vic, uint64_t clock);

/* Returns false if it changed nothing. */
bool vic_store(struct vic *vic, uint64_t clock, uint8_t reg, uint8_t value);
uint8_t vic_load(struct vic *vic, uint64_t clock, uint8_t reg);
uint8_t vic_peek(struct vic *vic, uint64_t clock, uint8_t reg); /* clears nothing */

/* Reads from now until the clock returned give what one just gave, and change nothing. */
uint64_t vic_stable_until(const struct vic *vic, uint64_t clock, uint8_t reg);

/* Whether a chip with no memory needs to hear of writes to this register. */
bool vic_times_by(uint8_t reg);
bool vic_reads_as_written(uint8_t reg);

void vic_set_light_pen(struct vic *vic, uint64_t clock, bool is_low);

/* The first cycle, from `clock` on, in which a processor can read. It can write in any. */
uint64_t vic_stall(struct vic *vic, uint64_t clock);

/* The same, but it may put off the fetches. No memory may change before the next vic_stall. */
uint64_t vic_stall_end(struct vic *vic, uint64_t clock);

/* How many cycles of first to end - 1 a processor cannot read in. It runs through them. */
uint64_t vic_stolen(struct vic *vic, uint64_t first, uint64_t end);

/* The byte that it fetched in this cycle, which a read of nothing finds. It needs memory. */
uint8_t vic_bus_value(struct vic *vic, uint64_t clock);

/* Lines since clock 0. Each branch is a multiplication. */
static inline uint64_t vic_lines_at(const struct vic *vic, uint64_t clock)
{
    return vic->model == MODEL_PAL ? clock / model_timing(MODEL_PAL).cycles_per_line
                                   : clock / model_timing(MODEL_NTSC).cycles_per_line;
}

static inline uint16_t vic_raster_of(const struct vic *vic, uint64_t lines)
{
    return (uint16_t)(vic->model == MODEL_PAL ? lines % model_timing(MODEL_PAL).lines
                                              : lines % model_timing(MODEL_NTSC).lines);
}

static inline uint64_t vic_scan_start(const struct vic *vic, uint64_t clock)
{
    return clock - (vic->model == MODEL_PAL ? clock % model_frame_cycles(MODEL_PAL)
                                            : clock % model_frame_cycles(MODEL_NTSC));
}

/* The raster counter. It goes back to 0 one cycle late. */
static inline uint16_t vic_raster(const struct vic *vic, uint64_t clock)
{
    const uint64_t within = clock - vic_scan_start(vic, clock);
    return (uint16_t)(within == 0 ? vic->lines - 1U : vic_lines_at(vic, within));
}

/* The first clock after this one at which the raster counter changes to `line`. */
static inline uint64_t vic_next_line(const struct vic *vic, uint64_t clock, uint32_t line)
{
    const uint64_t at = vic_scan_start(vic, clock) + line * vic->line_cycles + (line == 0);
    return at > clock ? at : at + vic->scan_cycles;
}

#endif
