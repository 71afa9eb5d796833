/*
 * The cycles that the VIC-II steals. Nothing is done line by line: bad lines follow from the clock,
 * and each sprite has the lines at which its DMA ends and next begins.
 */
#include "hardware/c64/vic_parts.h"

enum {
    SPRITE_ROWS = 21,
    LAST_OFFSET = 63,
    THIRD = 43,        /* multiplying by this divides by ROW_BYTES, modulo 64 */
    TOGGLE_CYCLE = 55, /* in which a tall sprite's flip-flop turns */
    ADVANCE_CYCLE = 15 /* in which a sprite goes on to its next row */
};

static uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555U;
    bits = (bits & 0x33333333U) + (bits >> 2 & 0x33333333U);
    return ((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24;
}

static bool has_bit(uint8_t bits, uint8_t sprite)
{
    return bits >> sprite & 1;
}

/* The clock of the first check for a sprite that is to begin on this line. */
static uint64_t check_clock(const struct vic *vic, uint64_t line)
{
    return line >= CLOCK_NEVER ? CLOCK_NEVER : (line - 1) * vic->line_cycles + vic->sprite_cycle;
}

/* Only eight bits of the raster are compared with Y, on the line before the sprite's first. */
static uint64_t first_start(const struct vic *vic, uint8_t sprite, uint64_t line)
{
    if (!has_bit(vic->registers[VIC_SPRITE_ENABLE], sprite)) {
        return CLOCK_NEVER;
    }
    const uint32_t raster = vic_raster_of(vic, line - 1);
    const uint32_t y = vic->registers[VIC_SPRITE_Y + 2 * sprite];
    const bool matches_again = y + 256 >= raster && y + 256 < vic->lines;
    return line + (y >= raster ? y : matches_again ? y + 256 : y + vic->lines) - raster;
}

static void find_end(struct vic_sprite_dma *dma, bool is_tall)
{
    const uint32_t rows = ((uint32_t)(LAST_OFFSET - dma->offset) * THIRD - 1) % 64 + 1;
    dma->end = dma->line + (is_tall ? 2 * rows - dma->advances : rows);
}

static void start_sprite(struct vic *vic, uint8_t sprite)
{
    struct vic_sprite_dma *const dma = &vic->sprites[sprite];
    const bool is_tall = has_bit(vic->registers[VIC_SPRITE_TALL], sprite);
    dma->line = dma->next;
    dma->offset = 0;
    dma->advances = !is_tall || (dma->late == dma->line && vic->sprite_cycle == TOGGLE_CYCLE);
    find_end(dma, is_tall);
    dma->next = first_start(vic, sprite, dma->end);
}

void vic_change_sprites(struct vic *vic, uint64_t clock)
{
    const uint64_t line = vic_sprite_line(vic, clock);
    uint32_t fetching = vic->sprites_fetching;
    uint32_t due = 0;
    /* The first and last loops have no branch, since it would often be mispredicted. */
    for (size_t sprite = SPRITE_COUNT; sprite-- > 0;) {
        due = 2 * due + (vic->sprite_changes[sprite] <= line);
    }
    for (; due != 0; due &= due - 1) {
        const uint8_t sprite = lowest_bit(due);
        const struct vic_sprite_dma *const dma = &vic->sprites[sprite];
        while (dma->next <= line) {
            start_sprite(vic, sprite);
        }
        fetching = (fetching & ~(1U << sprite)) | (uint32_t)(line < dma->end) << sprite;
        vic->sprite_changes[sprite] = line < dma->end ? dma->end : dma->next;
    }
    uint64_t change = CLOCK_NEVER;
    for (size_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        change = clock_min(change, vic->sprite_changes[sprite]);
    }
    vic->sprite_stalls = vic_sprite_stalls((uint8_t)fetching);
    vic->sprite_stall_count = (uint8_t)count_bits(vic->sprite_stalls);
    vic->sprites_fetching = (uint8_t)fetching;
    vic->sprites_change_at = check_clock(vic, change);
}

/* The chip checks in two cycles running, so a write in the first of them is still in time. */
void vic_plan_sprites(struct vic *vic, uint64_t clock, uint8_t sprites)
{
    const uint64_t earliest = vic_sprite_line(vic, clock - 1) + 1;
    uint64_t change = CLOCK_NEVER;
    for (uint32_t rest = sprites; rest != 0; rest &= rest - 1) {
        const uint8_t sprite = lowest_bit(rest);
        struct vic_sprite_dma *const dma = &vic->sprites[sprite];
        dma->next = first_start(vic, sprite, dma->end > earliest ? dma->end : earliest);
        dma->late = check_clock(vic, dma->next) == clock ? dma->next : dma->late;
        vic->sprite_changes[sprite] = has_bit(vic->sprites_fetching, sprite) ? dma->end : dma->next;
        change = clock_min(change, vic->sprite_changes[sprite]);
    }
    vic->sprites_change_at = clock_min(vic->sprites_change_at, check_clock(vic, change));
    vic->next_stall = clock_min(vic->next_stall, vic->sprites_change_at);
}

/* In the cycle before a row's advance, it mixes the bits of the two offsets: a "sprite crunch". */
static uint8_t crunch(uint8_t offset)
{
    const uint32_t next = offset + (uint32_t)ROW_BYTES;
    return (uint8_t)(((offset & next & 0x2A) | ((offset | next) & 0x15)) + 64 - ROW_BYTES) % 64;
}

void vic_set_tall(struct vic *vic, uint64_t clock, uint8_t before)
{
    const uint8_t tall = vic->registers[VIC_SPRITE_TALL];
    const uint64_t beam_line = vic_lines_at(vic, clock);
    const uint64_t cycle = clock - beam_line * vic->line_cycles;
    const uint64_t line = beam_line + (cycle >= ADVANCE_CYCLE); /* whose advance comes next */
    const uint8_t changed = (before ^ tall) & vic->sprites_fetching;
    for (uint32_t rest = changed; rest != 0; rest &= rest - 1) {
        const uint8_t sprite = lowest_bit(rest);
        struct vic_sprite_dma *const dma = &vic->sprites[sprite];
        const bool was_tall = has_bit(before, sprite);
        if (dma->end <= line) {
            continue;
        }
        const bool advances = !was_tall || dma->advances != (line - dma->line) % 2;
        dma->offset = vic_sprite_offset(dma, was_tall, line);
        dma->line = line;
        if (!advances && cycle == ADVANCE_CYCLE - 1) {
            dma->offset = crunch(dma->offset);
        }
        dma->advances = was_tall || cycle < ADVANCE_CYCLE || cycle >= TOGGLE_CYCLE;
        find_end(dma, !was_tall);
    }
    vic_plan_sprites(vic, clock, changed);
}

static uint64_t first_bad_cycle(const struct vic *vic, uint64_t scan_start)
{
    const uint32_t line = FIRST_BAD_LINE + (vic->registers[VIC_CONTROL_Y] & CONTROL_SCROLL);
    return scan_start + line * vic->line_cycles + BAD_LINE_CYCLE;
}

/* The first stolen cycle of the bad line that holds this cycle, or of the next. */
static uint64_t find_bad_line(const struct vic *vic, uint64_t clock)
{
    const uint64_t scan = vic_scan_start(vic, clock);
    const uint64_t first = first_bad_cycle(vic, scan);
    const uint64_t row = clock < first + BAD_LINE_STALL
                             ? 0
                             : vic_lines_at(vic, clock - first - BAD_LINE_STALL) / 8 + 1;
    if (row < SCREEN_ROWS && vic_has_bad_lines(vic, scan)) {
        return first + row * 8 * vic->line_cycles;
    }
    return vic_has_bad_lines(vic, scan + vic->scan_cycles) ? first + vic->scan_cycles : CLOCK_NEVER;
}

/* A scan has bad lines if the display was on in any cycle of line 48. */
void vic_plan_bad_lines(struct vic *vic, uint64_t clock, uint8_t before)
{
    const uint64_t scan = vic_scan_start(vic, clock);
    const uint64_t line = vic_lines_at(vic, clock - scan);
    const bool was_on = before & CONTROL_Y_DISPLAY;
    if (clock >= vic->display_fixed_to && line >= FIRST_BAD_LINE + (uint64_t)!was_on) {
        vic->was_display_on = was_on;
        vic->display_fixed_to = scan + vic->scan_cycles;
    }
    vic->bad_line_at = find_bad_line(vic, clock + 1);
    vic->next_stall = clock_min(vic->next_stall, vic->bad_line_at);
}

/* Cycles since sprite_cycle last came round. */
static uint32_t sprite_phase(const struct vic *vic, uint64_t clock)
{
    return (uint32_t)(clock + vic->line_cycles - vic->sprite_cycle -
                      vic_sprite_line(vic, clock) * vic->line_cycles);
}

/* The first cycle from this one on that sprites may steal. */
static uint64_t next_sprite_stall(const struct vic *vic, uint64_t clock)
{
    if (vic->sprite_stalls == 0) {
        return vic->sprites_change_at;
    }
    const uint32_t phase = sprite_phase(vic, clock);
    if (phase < SPRITE_STALL_END && vic->sprite_stalls >> phase != 0) {
        return clock + lowest_bit(vic->sprite_stalls >> phase);
    }
    return clock_min(clock - phase + vic->line_cycles + lowest_bit(vic->sprite_stalls),
                     vic->sprites_change_at);
}

static inline uint64_t find_stall(struct vic *vic, uint64_t clock)
{
    if (clock >= vic->sprites_change_at) {
        vic_run(vic, clock);
    }
    if (clock >= vic->bad_line_at + BAD_LINE_STALL) {
        vic->bad_line_at = find_bad_line(vic, clock);
    }
    vic->next_stall = clock_min(vic->bad_line_at, next_sprite_stall(vic, clock));
    return vic->next_stall;
}

static inline __attribute__((always_inline)) uint64_t stall_end(struct vic *vic, uint64_t clock)
{
    while (find_stall(vic, clock) <= clock) {
        if (clock >= vic->bad_line_at) {
            clock = vic->bad_line_at + BAD_LINE_STALL;
            continue;
        }
        const uint32_t phase = sprite_phase(vic, clock);
        const uint32_t end = phase + lowest_bit(~vic->sprite_stalls >> phase);
        const uint64_t next = clock - phase + lowest_bit(vic->sprite_stalls) + vic->line_cycles;
        clock += end - phase;
        /* Most often the sprites have no other stall until the next line. */
        vic->next_stall = clock_min(clock_min(next, vic->sprites_change_at), vic->bad_line_at);
        if (vic->sprite_stalls >> end == 0 && vic->next_stall > clock) {
            break;
        }
    }
    return clock;
}

uint64_t vic_stall_end(struct vic *vic, uint64_t clock)
{
    return stall_end(vic, clock);
}

uint64_t vic_stall(struct vic *vic, uint64_t clock)
{
    clock = stall_end(vic, clock);
    if (vic->memory != NULL) {
        vic_fetch_through(vic, clock);
    }
    return clock;
}

/* Of the cycles of one scan before this one, if that scan has bad lines. */
static uint64_t bad_cycles_before(const struct vic *vic, uint64_t scan, uint64_t clock)
{
    const uint64_t first = first_bad_cycle(vic, scan);
    if (clock <= first) {
        return 0;
    }
    const uint64_t rows = vic_lines_at(vic, clock - first) / 8;
    const uint64_t rest = clock_min(clock - first - rows * 8 * vic->line_cycles, BAD_LINE_STALL);
    return clock_min(rows * BAD_LINE_STALL + rest, (uint64_t)SCREEN_ROWS * BAD_LINE_STALL);
}

/* Of the cycles since sprite_cycle last came round. */
static uint32_t sprite_cycles_before(const struct vic *vic, uint64_t clock)
{
    if (vic->sprite_stalls == 0) {
        return 0;
    }
    const uint64_t phase = clock_min(sprite_phase(vic, clock), SPRITE_STALL_END);
    return phase == SPRITE_STALL_END ? vic->sprite_stall_count
                                     : count_bits(vic->sprite_stalls & ((1U << phase) - 1));
}

/* Each set of sprites takes the same cycles on every line until the next set. */
static uint64_t sprite_cycles(struct vic *vic, uint64_t first, uint64_t end)
{
    uint64_t line = 0;
    uint64_t stolen = 0;
    for (uint64_t clock = first; clock <= end; clock = vic->sprites_change_at) {
        const uint64_t next_line = vic_sprite_line(vic, clock);
        stolen += clock == first ? 0 : (next_line - line) * vic->sprite_stall_count;
        line = next_line;
        if (clock == end && clock != first) {
            return stolen;
        }
        if (vic->memory != NULL) {
            vic_fetch_through(vic, clock);
        }
        vic_update_sprites(vic, clock);
        stolen -= clock == first ? sprite_cycles_before(vic, first) : 0;
    }
    return vic->sprite_stalls == 0
               ? stolen
               : stolen + (vic_sprite_line(vic, end) - line) * vic->sprite_stall_count +
                     sprite_cycles_before(vic, end);
}

uint64_t vic_stolen(struct vic *vic, uint64_t first, uint64_t end)
{
    uint64_t stolen = 0;
    if (end <= vic->next_stall) {
        return 0;
    }
    first = first > vic->next_stall ? first : vic->next_stall;
    for (uint64_t scan = vic_scan_start(vic, first); scan < end; scan += vic->scan_cycles) {
        if (vic_has_bad_lines(vic, scan)) {
            stolen += bad_cycles_before(vic, scan, end) - bad_cycles_before(vic, scan, first);
        }
    }
    stolen += sprite_cycles(vic, first, end);
    if (vic->memory != NULL) {
        vic_fetch_through(vic, end - 1);
    }
    if (end >= vic->bad_line_at + BAD_LINE_STALL) {
        vic->bad_line_at = find_bad_line(vic, end);
    }
    vic->next_stall =
        clock_min(clock_min(vic->bad_line_at, vic->sprites_change_at), next_sprite_stall(vic, end));
    vic->next_stall = vic->next_stall > end ? vic->next_stall : end;
    return stolen;
}
