/* The VIC-II's sprite shift registers: when each begins, and which pixels come out. */
#include "hardware/c64/vic_parts.h"

enum {
    LONGEST_ROW = 64, /* pixels */
    /* A sprite's fetch stops its shift register. In pixels from the cycle of its pointer: */
    FREEZE_PIXEL = 3,       /* it repeats the pixel before */
    CLEAR_PIXEL = 10,       /* it shows no more */
    READY_PIXEL = 15,       /* it can begin again, with the new data */
    SHOWN_PIXEL = 4,        /* sprite 0's: all sprites are switched on or off */
    NTSC_REPEATED_X = 0x180 /* eight values of X come twice, to make up a line of 520 pixels */
};

/* The pixel of a line at which the X counter matches the sprite's. */
static int32_t match_pixel(const struct vic *vic, uint8_t sprite)
{
    const int32_t x = vic->registers[VIC_SPRITE_X + 2 * sprite] +
                      256 * (vic->registers[VIC_SPRITE_X_HIGH] >> sprite & 1);
    const int32_t width = 8 * vic->line_cycles;
    if (x >= width) {
        return NO_PIXEL;
    }
    /* Sprite 1 is being fetched the first time that the repeated values come. */
    const bool is_after_repeat =
        vic->model == MODEL_NTSC &&
        (sprite == 1 && x != NTSC_REPEATED_X + 7 ? x >= NTSC_REPEATED_X : x >= NTSC_REPEATED_X + 8);
    const int32_t pixel = x + X_ZERO_PIXEL + 8 * is_after_repeat;
    return pixel < width ? pixel : pixel - width;
}

void vic_place_sprites(struct vic *vic, uint8_t sprites)
{
    for (uint32_t rest = sprites; rest != 0; rest &= rest - 1) {
        vic->sprite_pixels[lowest_bit(rest)] = match_pixel(vic, lowest_bit(rest));
    }
}

/* How far it is from this pixel to the sprite's next freeze: 1 to a line's width. */
static inline int32_t pixels_to_freeze(const struct vic *vic, uint8_t sprite, int32_t pixel)
{
    const int32_t width = 8 * vic->line_cycles;
    const int32_t distance = 8 * (int32_t)vic_pointer_cycle(vic, sprite) + FREEZE_PIXEL - pixel;
    return distance <= 0 ? distance + width : distance > width ? distance - width : distance;
}

static uint64_t freeze(uint64_t plane, int32_t after)
{
    const int32_t repeats = CLEAR_PIXEL - FREEZE_PIXEL;
    const uint64_t kept = plane & ~(UINT64_MAX >> after);
    return plane >> (64 - after) & 1 ? kept | ~(UINT64_MAX >> repeats) >> after : kept;
}

static inline void freeze_row(const struct vic *vic, struct vic_sprite_row *row)
{
    const int32_t room = pixels_to_freeze(vic, row->sprite, row->start);
    if (room <= 50) {
        row->high = freeze(row->high, room);
        row->low = freeze(row->low, room);
    }
}

static uint8_t shift_pixel(const struct vic *vic, uint8_t sprite,
                           struct vic_sprite_shifter *shifter)
{
    if (!shifter->repeats_pixel) {
        const bool has_pairs = vic->registers[VIC_SPRITE_MULTICOLOUR] >> sprite & 1;
        if (!has_pairs || !shifter->repeats_colour) {
            shifter->colour = (uint8_t)(shifter->bits >> 22 & (has_pairs ? 3 : 2));
        }
        shifter->repeats_colour ^= has_pairs;
        shifter->bits <<= 1;
    }
    shifter->repeats_pixel =
        !shifter->repeats_pixel && vic->registers[VIC_SPRITE_WIDE] >> sprite & 1;
    return shifter->colour;
}

/* A row that is under way is made anew from here, pixel by pixel, unless it has frozen. */
void vic_reshape_sprites(struct vic *vic, uint8_t reg, uint8_t value)
{
    struct vic_display *const display = &vic->display;
    for (uint32_t rest = display->sprites_shifting & (vic->registers[reg] ^ value); rest != 0;
         rest &= rest - 1) {
        struct vic_sprite_row *const row = &display->sprite_rows[lowest_bit(rest)];
        if (display->drawn - row->start >= pixels_to_freeze(vic, row->sprite, row->start)) {
            continue;
        }
        for (; row->start < display->drawn; ++row->start) {
            shift_pixel(vic, row->sprite, &row->shifter);
        }
        vic->registers[reg] ^= (uint8_t)(1 << row->sprite);
        row->shifter.repeats_colour |= reg == VIC_SPRITE_MULTICOLOUR;
        struct vic_sprite_shifter shifter = row->shifter;
        for (int pixel = 0; pixel < 64; ++pixel) {
            const uint8_t colour = shift_pixel(vic, row->sprite, &shifter);
            row->high = row->high << 1 | colour / 2;
            row->low = row->low << 1 | colour % 2;
        }
        freeze_row(vic, row);
    }
    vic->registers[reg] = value;
}

/* Moves each bit n to 2n. */
static uint64_t spread_bits(uint32_t bits)
{
    uint64_t wide = bits;
    wide = (wide | wide << 16) & 0x0000FFFF0000FFFFU;
    wide = (wide | wide << 8) & 0x00FF00FF00FF00FFU;
    wide = (wide | wide << 4) & 0x0F0F0F0F0F0F0F0FU;
    wide = (wide | wide << 2) & 0x3333333333333333U;
    return (wide | wide << 1) & 0x5555555555555555U;
}

/* All at once, what shift_pixel would give. */
static struct vic_sprite_row make_row(const struct vic *vic, uint8_t sprite, int32_t pixel,
                                      uint32_t bits)
{
    const bool has_pairs = vic->registers[VIC_SPRITE_MULTICOLOUR] >> sprite & 1;
    const uint32_t high = has_pairs ? (bits & 0xAAAAAA) / 2 * 3 : bits;
    const uint32_t low = has_pairs ? (bits & 0x555555) * 3 : 0;
    struct vic_sprite_row row = {
        pixel, sprite, (uint64_t)high << 40, (uint64_t)low << 40, {.bits = bits}};
    if (vic->registers[VIC_SPRITE_WIDE] >> sprite & 1) {
        row.high = spread_bits(high) * 3 << 16;
        row.low = spread_bits(low) * 3 << 16;
    }
    freeze_row(vic, &row);
    return row;
}

static inline uint32_t *bits_at(struct vic_display *display, uint8_t sprite, int32_t pixel)
{
    struct vic_sprite_data *const data = &display->sprite_data[sprite];
    return display->line_start + (uint32_t)pixel / 8 >= data->fetched_at ? &data->latest
                                                                         : &data->earlier;
}

/* The bits that the sprite begins to show at this pixel of the current line, which uses them up. */
static uint32_t take_bits(struct vic *vic, uint8_t sprite, int32_t pixel)
{
    struct vic_display *const display = &vic->display;
    const bool is_after_check = pixel >= 8 * (int32_t)vic_pointer_cycle(vic, 0) + SHOWN_PIXEL;
    const uint8_t shown = is_after_check ? display->sprites_shown : display->sprites_shown_before;
    const int32_t frozen_for = 8 * vic->line_cycles - pixels_to_freeze(vic, sprite, pixel);
    if (!(shown >> sprite & 1) || frozen_for < READY_PIXEL - FREEZE_PIXEL) {
        return 0;
    }
    uint32_t *const slot = bits_at(display, sprite, pixel);
    const uint32_t bits = *slot;
    *slot = 0;
    return bits;
}

/* Adds what the row has from `first` to `end`, and notes whether it has more. */
static size_t add_part(struct vic *vic, const struct vic_sprite_row *row, int32_t first,
                       int32_t end, struct vic_sprite_row *part)
{
    const uint64_t past_end = end - row->start < 64 ? UINT64_MAX >> (end - row->start) : 0;
    const uint64_t within =
        ~past_end & (first > row->start ? UINT64_MAX >> (first - row->start) : UINT64_MAX);
    /* The last pixel counts too, since a change of mode can make it last longer. */
    if ((row->high | row->low) & (past_end << 1 | past_end)) {
        vic->display.sprite_rows[row->sprite] = *row;
        vic->display.sprites_shifting |= (uint8_t)(1 << row->sprite);
    }
    *part = (struct vic_sprite_row){row->start, row->sprite, row->high & within,
                                    .low = row->low & within};
    return (part->high | part->low) != 0;
}

size_t vic_shift_sprites(struct vic *vic, int32_t first, int32_t end, uint8_t wanted,
                         struct vic_sprite_row rows[2 * SPRITE_COUNT])
{
    struct vic_display *const display = &vic->display;
    const uint8_t shifting = display->sprites_shifting;
    size_t count = 0;
    display->sprites_shifting = 0;
    for (uint32_t rest = shifting | display->sprites_shown | display->sprites_shown_before;
         rest != 0; rest &= rest - 1) {
        const uint8_t sprite = lowest_bit(rest);
        if (shifting >> sprite & 1) {
            count += add_part(vic, &display->sprite_rows[sprite], first, end, rows + count);
        }
        const int32_t pixel = vic->sprite_pixels[sprite];
        const uint32_t bits = pixel >= first && pixel < end ? take_bits(vic, sprite, pixel) : 0;
        if (bits != 0 && (wanted >> sprite & 1 || pixel + LONGEST_ROW >= end)) {
            const struct vic_sprite_row row = make_row(vic, sprite, pixel, bits);
            count += add_part(vic, &row, first, end, rows + count);
        }
    }
    return count;
}

/* Most rows can set no new bit and lie clear of the fetches, so that they are only used up. */
bool vic_pass_sprites(struct vic *vic)
{
    struct vic_display *const display = &vic->display;
    if ((display->sprites_shifting | vic_may_collide_anew(vic)) != 0) {
        return false;
    }
    for (uint32_t rest = vic_line_sprites(display); rest != 0; rest &= rest - 1) {
        const uint8_t sprite = lowest_bit(rest);
        const int32_t pixel = vic->sprite_pixels[sprite];
        if (pixel < 8 * REFRESH_CYCLE || pixel + LONGEST_ROW >= 8 * vic->line_cycles) {
            return false;
        }
        if (pixel >= display->drawn && display->sprites_shown_before >> sprite & 1) {
            *bits_at(display, sprite, pixel) = 0;
        }
    }
    return true;
}

/* No sprite has a pixel drawn after this clock and before the one returned. */
uint64_t vic_next_sprite_pixel(const struct vic *vic, uint64_t clock)
{
    const struct vic_display *const display = &vic->display;
    if (vic->memory == NULL) {
        return CLOCK_NEVER;
    }
    uint64_t next = display->sprites_shifting != 0 ? clock : vic->sprites_change_at;
    for (uint32_t rest =
             vic->sprites_fetching | display->sprites_shown | display->sprites_shown_before;
         rest != 0; rest &= rest - 1) {
        const int32_t pixel = vic->sprite_pixels[lowest_bit(rest)];
        next = clock_min(next, display->line_start + (uint32_t)pixel / 8 + 1 +
                                   (pixel < display->drawn ? vic->line_cycles : 0U));
    }
    return next > clock ? next : clock + 1;
}
