/* The VIC-II's registers and interrupts. */
#include "hardware/c64/vic_parts.h"

enum {
    RASTER_HIGH = 0x80, /* in VIC_CONTROL_Y */
    IRQ_ASSERTED = 0x80 /* in VIC_INTERRUPT */
};

static uint32_t compared_line(const struct vic *vic)
{
    return vic->registers[VIC_RASTER] + 2U * (vic->registers[VIC_CONTROL_Y] & RASTER_HIGH);
}

static uint64_t next_match(const struct vic *vic, uint64_t clock)
{
    const uint32_t line = compared_line(vic);
    return line < vic->lines ? vic_next_line(vic, clock, line) : CLOCK_NEVER;
}

/* The first clock at which one of these interrupts may be raised. */
static uint64_t next_interrupt(const struct vic *vic, uint64_t clock, uint8_t interrupts)
{
    uint64_t next = interrupts & VIC_IRQ_RASTER ? vic->next_raster_match : CLOCK_NEVER;
    if (interrupts & VIC_IRQ_LIGHT_PEN) {
        next = clock_min(next, vic->next_light_pen);
    }
    if ((interrupts & VIC_IRQ_HIT_SPRITE && vic->registers[VIC_SPRITE_HIT_SPRITE] == 0) ||
        (interrupts & VIC_IRQ_HIT_BACKGROUND && vic->registers[VIC_SPRITE_HIT_BACKGROUND] == 0)) {
        next = clock_min(next, vic_next_sprite_pixel(vic, clock));
    }
    return next;
}

static void plan_event(struct vic *vic, uint64_t clock)
{
    vic->next_event = vic->irq_at != CLOCK_NEVER
                          ? CLOCK_NEVER
                          : next_interrupt(vic, clock, vic->registers[VIC_INTERRUPT_ENABLE]);
}

void vic_power_on(struct vic *vic, enum model model)
{
    const struct model_timing timing = model_timing(model);
    *vic = (struct vic){.model = model,
                        .line_cycles = (uint8_t)timing.cycles_per_line,
                        .sprite_cycle = vic_sprite_cycle(model),
                        .lines = timing.lines,
                        .scan_cycles = model_frame_cycles(model),
                        .irq_at = CLOCK_NEVER,
                        .next_event = CLOCK_NEVER,
                        .next_stall = CLOCK_NEVER,
                        .next_raster_match = 1,
                        .next_light_pen = CLOCK_NEVER,
                        .bad_line_at = CLOCK_NEVER,
                        .sprites_change_at = CLOCK_NEVER};
    for (size_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        vic->sprites[sprite].next = vic->sprite_changes[sprite] = CLOCK_NEVER;
    }
    vic_place_sprites(vic, UINT8_MAX);
}

static void begin_display(struct vic *vic, uint64_t clock)
{
    const uint64_t line = vic_lines_at(vic, clock);
    vic->display = (struct vic_display){.clock = clock + 1,
                                        .line_start = line * vic->line_cycles,
                                        .raster = vic_raster_of(vic, line),
                                        .row = 7,
                                        .is_idle = true,
                                        .bad_since = NOT_BAD,
                                        .is_vertical_border = true,
                                        .wants_vertical_border = true,
                                        .is_border = true,
                                        .border_ends = NO_PIXEL,
                                        .border_begins = NO_PIXEL,
                                        .mode = vic_mode_of(vic),
                                        .has_pairs = vic_mode_of(vic) & VIC_MODE_MULTICOLOUR,
                                        .sprites_shown = vic->sprites_fetching,
                                        .sprites_unfetched = vic->sprites_fetching,
                                        .fetched_line = vic_sprite_line(vic, clock)};
}

void vic_attach(struct vic *vic, uint64_t clock, const struct vic_memory *memory,
                struct picture *picture)
{
    vic_run(vic, clock);
    if (vic->memory == NULL) {
        begin_display(vic, clock);
    }
    if (picture != NULL) {
        picture_begin_c64(picture, vic->model);
    }
    vic->memory = memory;
    vic->picture = picture;
    plan_event(vic, clock);
}

void vic_map(struct vic_memory *memory, const uint8_t *bank, const uint8_t *colours)
{
    for (size_t page = 0; page < COUNT_OF(memory->pages); ++page) {
        memory->pages[page] = bank + 256 * page;
    }
    for (size_t page = 0; page < COUNT_OF(memory->colours); ++page) {
        memory->colours[page] = colours + 256 * page;
    }
    memory->first_bytes = bank;
    memory->has_character_rom = false;
}

void vic_raise(struct vic *vic, uint8_t interrupt, uint64_t clock)
{
    vic->registers[VIC_INTERRUPT] |= interrupt;
    if (vic->registers[VIC_INTERRUPT_ENABLE] & interrupt) {
        vic->irq_at = clock_min(vic->irq_at, clock);
    }
}

/* Up to so many pixels past those that the chip has drawn by the end of this cycle. */
static void draw(struct vic *vic, uint64_t clock, int32_t ahead)
{
    if (vic->memory != NULL) {
        if (ahead == 8) {
            vic_fetch_through(vic, clock + 1);
        }
        vic_draw_to(vic, 8 * (int32_t)(clock - vic->display.line_start) + ahead);
    }
}

/* It latches once in a scan, and not on the last line. */
static void latch_light_pen(struct vic *vic, uint64_t clock)
{
    if (clock < vic->light_pen_ready_at) {
        return;
    }
    vic->light_pen_ready_at = vic_next_line(vic, clock, 0);
    const uint16_t raster = vic_raster(vic, clock);
    const int32_t cycle = (int32_t)(clock - vic_lines_at(vic, clock) * vic->line_cycles);
    if (raster == vic->lines - 1 && cycle > 0) {
        return;
    }
    const bool is_pal = vic->model == MODEL_PAL;
    const bool is_at_top = raster == 0 && cycle == 1;
    const int32_t x = 8 * (cycle - (!is_pal && cycle > 61)) - X_ZERO_PIXEL;
    vic->registers[VIC_LIGHT_PEN_X] =
        (uint8_t)((x >= 0 ? x : x + (is_pal ? 504 : 512)) / 2 + (is_at_top ? 5 : 2));
    vic->registers[VIC_LIGHT_PEN_Y] = (uint8_t)raster;
    vic_raise(vic, VIC_IRQ_LIGHT_PEN, clock);
}

void vic_set_light_pen(struct vic *vic, uint64_t clock, bool is_low)
{
    vic_run(vic, clock);
    vic->next_light_pen = is_low ? vic_next_line(vic, clock, 0) : CLOCK_NEVER;
    if (is_low) {
        latch_light_pen(vic, clock + 1);
    }
    plan_event(vic, clock);
}

static __attribute__((noinline)) void run_to_events(struct vic *vic, uint64_t clock)
{
    if (vic->memory != NULL) {
        vic_fetch_through(vic, clock);
        if (vic->registers[VIC_INTERRUPT_ENABLE] & VIC_IRQ_HITS) {
            draw(vic, clock, 0);
        }
    }
    vic_update_sprites(vic, clock);
    if (clock >= vic->next_raster_match) {
        vic_raise(vic, VIC_IRQ_RASTER, vic->next_raster_match);
        vic->next_raster_match = next_match(vic, clock);
    }
    if (clock >= vic->next_light_pen) {
        latch_light_pen(vic, vic->next_light_pen);
        vic->next_light_pen = vic_next_line(vic, clock, 0);
    }
    if (clock >= vic->next_event) {
        plan_event(vic, clock);
    }
}

void vic_run(struct vic *vic, uint64_t clock)
{
    if (vic->memory != NULL || clock >= vic->sprites_change_at || clock >= vic->next_raster_match ||
        clock >= vic->next_light_pen || clock >= vic->next_event) {
        run_to_events(vic, clock);
    }
}

/* The interrupt comes when the counter and the register begin to match. */
static void compare_raster(struct vic *vic, uint64_t clock, uint32_t line_before)
{
    if (compared_line(vic) != line_before) {
        const bool begins = vic_raster(vic, clock + 1) == compared_line(vic) &&
                            vic_raster(vic, clock) != line_before;
        vic->next_raster_match = begins ? clock + 1 : next_match(vic, clock + 1);
    }
}

/* A new mode reaches the pixels a bit at a time, during the next cycle. */
static void change_mode(struct vic *vic, uint64_t clock)
{
    struct vic_display *const display = &vic->display;
    const uint8_t before = display->mode;
    const uint8_t mode = vic_mode_of(vic);
    if (vic->memory == NULL || mode == before) {
        return;
    }
    draw(vic, clock, 4);
    display->mode = mode | (before & (uint8_t)~VIC_MODE_MULTICOLOUR);
    if (display->has_pairs && mode & ~before & VIC_MODE_BITMAP) {
        display->pairs_since = display->drawn;
        display->pairs_restarted = false;
    }
    draw(vic, clock, 6);
    display->mode = mode;
    draw(vic, clock, 7);
    display->has_pairs = mode & VIC_MODE_MULTICOLOUR;
    if (mode & ~before & VIC_MODE_MULTICOLOUR) {
        display->pairs_since = display->drawn;
        display->pairs_restarted = true;
    }
}

static void write_control_y(struct vic *vic, uint64_t clock, uint8_t value)
{
    const uint8_t before = vic->registers[VIC_CONTROL_Y];
    const uint32_t line_before = compared_line(vic);
    vic->registers[VIC_CONTROL_Y] = value;
    vic->display.control_before = before;
    vic->display.control_changed_at = clock;
    compare_raster(vic, clock, line_before);
    vic_plan_bad_lines(vic, clock, before);
    change_mode(vic, clock);
}

static void write_interrupts(struct vic *vic, uint64_t clock, uint8_t reg, uint8_t value)
{
    draw(vic, clock, 0);
    vic->registers[reg] =
        (uint8_t)((reg == VIC_INTERRUPT ? vic->registers[reg] & ~value : value) & 15);
    const bool asserts = vic->registers[VIC_INTERRUPT] & vic->registers[VIC_INTERRUPT_ENABLE];
    vic->irq_at = asserts ? clock_min(vic->irq_at, clock) : CLOCK_NEVER;
}

static void change_register(struct vic *vic, uint64_t clock, uint8_t reg, uint8_t value)
{
    const uint8_t before = vic->registers[reg];
    const uint32_t line_before = compared_line(vic);
    switch (reg) {
    case VIC_CONTROL_Y:
        write_control_y(vic, clock, value);
        break;
    case VIC_RASTER:
        vic->registers[reg] = value;
        compare_raster(vic, clock, line_before);
        break;
    case VIC_SPRITE_ENABLE:
        vic->registers[reg] = value;
        vic_plan_sprites(vic, clock, before ^ value);
        break;
    case VIC_SPRITE_TALL:
        vic->registers[reg] = value;
        vic_set_tall(vic, clock, before);
        break;
    case VIC_CONTROL_X:
    case VIC_MEMORY:
        vic->registers[reg] = value;
        change_mode(vic, clock);
        break;
    case VIC_SPRITE_MULTICOLOUR:
    case VIC_SPRITE_WIDE:
        draw(vic, clock, reg == VIC_SPRITE_WIDE ? 6 : 7);
        vic_reshape_sprites(vic, reg, value);
        break;
    case VIC_LIGHT_PEN_X:
    case VIC_LIGHT_PEN_Y:
    case VIC_SPRITE_HIT_SPRITE:
    case VIC_SPRITE_HIT_BACKGROUND:
        break;
    default:
        if (reg < VIC_SPRITE_X_HIGH && reg % 2 == VIC_SPRITE_Y) {
            vic->registers[reg] = value;
            vic_plan_sprites(vic, clock, (uint8_t)(1 << reg / 2));
        } else {
            draw(vic, clock, reg >= VIC_BORDER ? 1 : reg == VIC_SPRITE_BEHIND ? 6 : 8);
            vic->registers[reg] = value;
            vic_place_sprites(vic, reg < VIC_SPRITE_X_HIGH    ? (uint8_t)(1 << reg / 2)
                                   : reg == VIC_SPRITE_X_HIGH ? before ^ value
                                                              : 0);
        }
    }
}

bool vic_store(struct vic *vic, uint64_t clock, uint8_t reg, uint8_t value)
{
    reg %= VIC_ADDRESS_COUNT;
    const bool is_interrupt = reg == VIC_INTERRUPT || reg == VIC_INTERRUPT_ENABLE;
    if (vic->memory != NULL) {
        vic_note_access(vic, clock, value);
    }
    if (!is_interrupt && vic->registers[reg] == value) {
        return false;
    }
    if (reg >= VIC_BORDER && vic->picture == NULL) {
        vic->registers[reg] = value; /* a colour matters only to a picture */
        return true;
    }
    vic_run(vic, clock);
    if (is_interrupt) {
        write_interrupts(vic, clock, reg, value);
    } else {
        change_register(vic, clock, reg, value);
    }
    plan_event(vic, clock);
    return true;
}

bool vic_times_by(uint8_t reg)
{
    return reg < VIC_SPRITE_X_HIGH
               ? reg % 2 == VIC_SPRITE_Y
               : reg == VIC_CONTROL_Y || reg == VIC_RASTER || reg == VIC_SPRITE_ENABLE ||
                     reg == VIC_SPRITE_TALL || reg == VIC_INTERRUPT || reg == VIC_INTERRUPT_ENABLE;
}

bool vic_reads_as_written(uint8_t reg)
{
    return reg <= VIC_SPRITE_X_HIGH || reg == VIC_SPRITE_ENABLE || reg == VIC_SPRITE_TALL ||
           (reg >= VIC_SPRITE_BEHIND && reg <= VIC_SPRITE_WIDE);
}

uint8_t vic_peek(struct vic *vic, uint64_t clock, uint8_t reg)
{
    reg %= VIC_ADDRESS_COUNT;
    const uint8_t *const held = &vic->registers[reg];
    switch (reg) {
    case VIC_CONTROL_Y:
        return (uint8_t)((*held & ~RASTER_HIGH) | (vic_raster(vic, clock) / 2 & RASTER_HIGH));
    case VIC_RASTER:
        return (uint8_t)vic_raster(vic, clock);
    case VIC_CONTROL_X:
        return *held | 0xC0;
    case VIC_MEMORY:
        return *held | 0x01;
    case VIC_INTERRUPT_ENABLE:
        return *held | 0xF0;
    case VIC_INTERRUPT:
    case VIC_LIGHT_PEN_X:
    case VIC_LIGHT_PEN_Y:
    case VIC_SPRITE_HIT_SPRITE:
    case VIC_SPRITE_HIT_BACKGROUND:
        vic_run(vic, clock);
        draw(vic, clock, 0);
        return (uint8_t)(*held | (reg != VIC_INTERRUPT         ? 0
                                  : vic->irq_at != CLOCK_NEVER ? 0x70 | IRQ_ASSERTED
                                                               : 0x70));
    default:
        return reg >= VIC_REGISTER_COUNT ? 0xFF : reg >= VIC_BORDER ? *held | 0xF0 : *held;
    }
}

uint8_t vic_load(struct vic *vic, uint64_t clock, uint8_t reg)
{
    reg %= VIC_ADDRESS_COUNT;
    const uint8_t value = vic_peek(vic, clock, reg);
    if (vic->memory != NULL) {
        vic_note_access(vic, clock, value);
    }
    if (reg == VIC_SPRITE_HIT_SPRITE || reg == VIC_SPRITE_HIT_BACKGROUND) {
        /* It is still being cleared during the next cycle, whose collisions are lost. */
        vic->registers[reg] = UINT8_MAX;
        draw(vic, clock, 8);
        vic->registers[reg] = 0;
        plan_event(vic, clock);
    }
    return value;
}

uint64_t vic_stable_until(const struct vic *vic, uint64_t clock, uint8_t reg)
{
    switch (reg % VIC_ADDRESS_COUNT) {
    case VIC_CONTROL_Y:
        return vic_next_line(vic, clock, vic_raster(vic, clock) < 256 ? 256 : 0);
    case VIC_RASTER:
        return vic_next_line(vic, clock, vic_raster_of(vic, vic_raster(vic, clock) + 1U));
    case VIC_INTERRUPT:
        return next_interrupt(vic, clock, (uint8_t)~vic->registers[VIC_INTERRUPT]);
    case VIC_LIGHT_PEN_X:
    case VIC_LIGHT_PEN_Y:
        return vic->next_light_pen;
    case VIC_SPRITE_HIT_SPRITE:
    case VIC_SPRITE_HIT_BACKGROUND:
        return clock;
    default:
        return CLOCK_NEVER;
    }
}
