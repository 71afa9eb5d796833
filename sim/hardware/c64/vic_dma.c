/* The VIC-II's fetches of sprite data. */
#include "hardware/c64/vic_parts.h"

void vic_note_access(struct vic *vic, uint64_t clock, uint8_t value)
{
    const uint32_t slot =
        vic_sprite_slot(vic, (uint32_t)(clock - vic_lines_at(vic, clock) * vic->line_cycles));
    if (slot < 2 * SPRITE_COUNT) {
        vic->display.sprite_data[slot / 2].stray_bytes[slot % 2] = value;
        vic->display.sprite_data[slot / 2].stray_at[slot % 2] = clock;
        vic->display.sprite_data[slot / 2].idle_byte = vic_fetch(vic, IDLE_ADDRESS);
    }
}

/* What a sprite with no DMA last took, in the cycle `clock` and the next. */
static uint32_t idle_bits(const struct vic *vic, const struct vic_sprite_data *data, uint64_t clock)
{
    const uint32_t left = data->stray_at[0] == clock ? data->stray_bytes[0] : UINT8_MAX;
    const uint32_t right = data->stray_at[1] == clock + 1 ? data->stray_bytes[1] : UINT8_MAX;
    const bool is_noted = data->stray_at[0] == clock || data->stray_at[1] == clock + 1;
    return left << 16 | (uint32_t)(is_noted ? data->idle_byte : vic_fetch(vic, IDLE_ADDRESS)) << 8 |
           right;
}

/* A shape lies within one page. Only the first may lie under the processor's port. */
static inline uint32_t fetch_row(const struct vic *vic, uint32_t shape, uint32_t offset)
{
    const uint32_t first = shape * SHAPE_SIZE;
    if (shape != 0 && offset <= SHAPE_SIZE - ROW_BYTES) {
        const uint8_t *const row = vic->memory->pages[first / 256] + first % 256 + offset;
        return (uint32_t)row[0] << 16 | (uint32_t)row[1] << 8 | row[2];
    }
    return (uint32_t)vic_fetch(vic, first + offset) << 16 |
           (uint32_t)vic_fetch(vic, first + (offset + 1) % SHAPE_SIZE) << 8 |
           vic_fetch(vic, first + (offset + 2) % SHAPE_SIZE);
}

void vic_fetch_sprites(struct vic *vic)
{
    struct vic_display *const display = &vic->display;
    const uint64_t line = display->fetched_line;
    const uint64_t first_pointer = (line - 1) * vic->line_cycles + vic_pointer_cycle(vic, 0);
    const uint32_t due = (1U << clock_min((display->clock - first_pointer) / 2, SPRITE_COUNT)) - 1;
    const uint8_t *const pointers = vic_sprite_pointers(vic);
    for (uint32_t rest = display->sprites_unfetched & due; rest != 0; rest &= rest - 1) {
        const uint8_t sprite = lowest_bit(rest);
        struct vic_sprite_data *const data = &display->sprite_data[sprite];
        const bool is_tall = vic->registers[VIC_SPRITE_TALL] >> sprite & 1;
        data->earlier = data->latest;
        data->latest = fetch_row(vic, pointers[sprite],
                                 vic_sprite_offset(&vic->sprites[sprite], is_tall, line));
        data->fetched_at = first_pointer + 1 + 2U * sprite;
        if (sprite == 0 && vic->sprites[0].late == line) {
            data->latest |= 0xFF0000; /* the processor still has the bus for its first byte */
        }
    }
    display->sprites_unfetched &= (uint8_t)~due;
}

/* A sprite whose DMA has begun is shown if Y still matches. Until its fetch, it has idle bytes. */
void vic_check_sprites(struct vic *vic)
{
    struct vic_display *const display = &vic->display;
    display->sprites_unfetched = vic->sprites_fetching;
    display->fetched_line = vic_lines_at(vic, display->line_start) + 1;
    display->sprites_shown &= vic->sprites_fetching;
    for (uint32_t rest = vic->sprites_fetching & vic->registers[VIC_SPRITE_ENABLE] &
                         ~(uint32_t)display->sprites_shown;
         rest != 0; rest &= rest - 1) {
        const uint8_t sprite = lowest_bit(rest);
        struct vic_sprite_data *const data = &display->sprite_data[sprite];
        if (vic->registers[VIC_SPRITE_Y + 2 * sprite] != (uint8_t)display->raster) {
            continue;
        }
        display->sprites_shown |= (uint8_t)(1 << sprite);
        if (data->fetched_at + vic->line_cycles < display->line_start + vic_pointer_cycle(vic, 0)) {
            data->latest = idle_bits(
                vic, data, display->line_start - vic->line_cycles + vic_pointer_cycle(vic, sprite));
        }
    }
}
