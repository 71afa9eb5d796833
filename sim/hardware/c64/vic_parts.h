/* What the VIC-II's files share. */
#ifndef SIM_HARDWARE_C64_VIC_PARTS_H
#define SIM_HARDWARE_C64_VIC_PARTS_H

#include "hardware/c64/vic.h"

enum vic_interrupt {
    VIC_IRQ_RASTER = 0x01,
    VIC_IRQ_HIT_BACKGROUND = 0x02,
    VIC_IRQ_HIT_SPRITE = 0x04,
    VIC_IRQ_LIGHT_PEN = 0x08,
    VIC_IRQ_HITS = VIC_IRQ_HIT_BACKGROUND | VIC_IRQ_HIT_SPRITE
};

enum vic_mode {
    VIC_MODE_MULTICOLOUR = 1,
    VIC_MODE_BITMAP = 2,
    VIC_MODE_EXTENDED = 4
};

enum {
    REFRESH_CYCLE = 10, /* the first of five */
    COUNTER_CYCLE = 13,
    MATRIX_CYCLE = 14,   /* the first of 40 that fetch a code and its colour */
    GRAPHICS_CYCLE = 15, /* the first of 40 that fetch pixels */
    ROW_CYCLE = 57,
    NOT_BAD = UINT8_MAX,
    ROW_BYTES = 3, /* of a sprite */
    IDLE_ADDRESS = 0x3FFF,
    /* Pixels count from the line's cycle 0, and each is drawn in the cycle after its own. */
    FIRST_CELL_PIXEL = 128,
    FIRST_PICTURE_PIXEL = 96,
    X_ZERO_PIXEL = FIRST_CELL_PIXEL - SPRITE_LEFT,
    NO_PIXEL = 1000
};

/* vic.c */
void vic_raise(struct vic *vic, uint8_t interrupt, uint64_t clock);

/* vic_timing.c. The last three are for a register that has just been written. */
void vic_change_sprites(struct vic *vic, uint64_t clock);
void vic_plan_sprites(struct vic *vic, uint64_t clock, uint8_t sprites);
void vic_set_tall(struct vic *vic, uint64_t clock, uint8_t before);
void vic_plan_bad_lines(struct vic *vic, uint64_t clock, uint8_t before);

static inline void vic_update_sprites(struct vic *vic, uint64_t clock)
{
    if (clock >= vic->sprites_change_at) {
        vic_change_sprites(vic, clock);
    }
}

/* Of the row that a sprite shows on this line, within its shape. */
static inline uint8_t vic_sprite_offset(const struct vic_sprite_dma *dma, bool is_tall,
                                        uint64_t line)
{
    const uint64_t lines = line - dma->line;
    return (dma->offset + ROW_BYTES * (is_tall ? (lines + dma->advances) / 2 : lines)) % 64;
}

/* The line whose sprite data is being fetched, or was last. */
static inline uint64_t vic_sprite_line(const struct vic *vic, uint64_t clock)
{
    return vic_lines_at(vic, clock + vic->line_cycles - vic->sprite_cycle);
}

/* The cycle, counted from the start of the line before, in which a sprite's pointer is fetched. */
static inline uint32_t vic_pointer_cycle(const struct vic *vic, uint32_t sprite)
{
    return vic->sprite_cycle + (uint32_t)BUS_TAKEOVER + 2 * sprite;
}

static inline bool vic_has_bad_lines(const struct vic *vic, uint64_t clock)
{
    return clock < vic->display_fixed_to ? vic->was_display_on
                                         : vic->registers[VIC_CONTROL_Y] & CONTROL_Y_DISPLAY;
}

static inline uint8_t vic_mode_of(const struct vic *vic)
{
    return (uint8_t)((vic->registers[VIC_CONTROL_Y] >> 4 & (VIC_MODE_BITMAP | VIC_MODE_EXTENDED)) |
                     (vic->registers[VIC_CONTROL_X] >> 4 & VIC_MODE_MULTICOLOUR));
}

static inline uint8_t lowest_bit(uint64_t bits)
{
    return (uint8_t)__builtin_ctzll(bits);
}

/* vic_fetch.c */
void vic_fetch_through(struct vic *vic, uint64_t clock);

/* vic_dma.c */
void vic_check_sprites(struct vic *vic); /* in the cycle of the first one's pointer */
void vic_fetch_sprites(struct vic *vic); /* up to the display's clock */
void vic_note_access(struct vic *vic, uint64_t clock, uint8_t value); /* to any register */

static inline uint8_t vic_fetch(const struct vic *vic, uint32_t address)
{
    return address < 2 ? vic->memory->first_bytes[address]
                       : vic->memory->pages[address / 256][address % 256];
}

static inline uint32_t vic_screen_address(const struct vic *vic)
{
    return vic->registers[VIC_MEMORY] / 16U * SCREEN_SIZE;
}

static inline const uint8_t *vic_sprite_pointers(const struct vic *vic)
{
    const uint32_t first = vic_screen_address(vic) + SCREEN_SPRITE_POINTERS;
    return vic->memory->pages[first / 256] + first % 256;
}

/* Twice the sprite whose fetch this cycle of a line is, plus 1 for its second cycle; or more. */
static inline uint32_t vic_sprite_slot(const struct vic *vic, uint32_t cycle)
{
    return cycle + (cycle < REFRESH_CYCLE ? vic->line_cycles : 0U) - vic_pointer_cycle(vic, 0);
}

/* vic_sprites.c. Rows are those with pixels from `first` to `end`, in their order of priority.
 * Those of sprites that are not `wanted` may be left out. */
size_t vic_shift_sprites(struct vic *vic, int32_t first, int32_t end, uint8_t wanted,
                         struct vic_sprite_row rows[2 * SPRITE_COUNT]);
void vic_place_sprites(struct vic *vic, uint8_t sprites); /* whose X has just been written */
bool vic_pass_sprites(struct vic *vic); /* false if the rest of the line needs to be drawn */
void vic_reshape_sprites(struct vic *vic, uint8_t reg, uint8_t value); /* stores it too */
uint64_t vic_next_sprite_pixel(const struct vic *vic, uint64_t clock);

/* The sprites that may have pixels on the rest of the current line. */
static inline uint8_t vic_line_sprites(const struct vic_display *display)
{
    return display->sprites_shown | display->sprites_shown_before | display->sprites_shifting;
}

/* Those of them whose pixels could set another bit in a collision register. */
static inline uint8_t vic_may_collide_anew(const struct vic *vic)
{
    const uint8_t sprites = vic_line_sprites(&vic->display);
    const bool are_several = (sprites & (sprites - 1)) != 0;
    return are_several && sprites & ~vic->registers[VIC_SPRITE_HIT_SPRITE]
               ? sprites
               : sprites & (uint8_t)~vic->registers[VIC_SPRITE_HIT_BACKGROUND];
}

/* vic_draw.c. Draws the current line up to a pixel, and finds the collisions there. */
void vic_draw_to(struct vic *vic, int32_t end);

/* The picture's row for the current line, or NULL. */
static inline uint8_t *vic_picture_row(const struct vic *vic)
{
    if (vic->picture == NULL) {
        return NULL;
    }
    const uint32_t top = picture_line(vic->model, 0);
    const uint32_t raster = vic->display.raster;
    const uint32_t y = raster >= top ? raster - top : raster + vic->lines - top;
    return y < vic->picture->height ? vic->picture->pixels[y] : NULL;
}

#endif
