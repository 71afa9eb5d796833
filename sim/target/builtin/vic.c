#include "target/builtin/vic.h"

/* Cycles of a line count from 0. The VIC asks for the bus three cycles before it needs it. */
enum {
    FIRST_BAD_LINE = 0x30,
    LAST_BAD_LINE = 0xF7,
    BAD_LINE_FROM = 11,
    BAD_LINE_TO = 54,
    SPRITE_FETCH = 0x1F, /* a bit for each cycle; each sprite's begin two after the last one's */
    SPRITE_LINES = 21,
    IRQ_DELAY = 2, /* an instruction that ends sooner after the line's start does not see it */
    CONTROL_Y_LINE_256 = 0x80,
    IRQ_RASTER = 0x01,
    IRQ_ANY = 0x80
};

static uint64_t earlier(uint64_t one, uint64_t other)
{
    return one < other ? one : other;
}

static uint32_t place_in_scan(const struct vic *vic, uint64_t clock)
{
    return (uint32_t)(clock % vic->scan_cycles);
}

static uint32_t line_at(const struct vic *vic, uint64_t clock)
{
    return place_in_scan(vic, clock) / vic->line_cycles;
}

/* The first time from `clock` on that the beam is there. */
static uint64_t next_time_at(const struct vic *vic, uint64_t clock, uint32_t line, uint32_t cycle)
{
    const uint32_t wanted = line * vic->line_cycles + cycle;
    const uint32_t now = place_in_scan(vic, clock);
    return wanted >= vic->scan_cycles
               ? VIC_NEVER
               : clock - now + wanted + (wanted < now ? vic->scan_cycles : 0);
}

static uint64_t next_bad_line(const struct vic *vic, uint64_t clock)
{
    uint32_t line = line_at(vic, clock + vic->line_cycles - 1 - BAD_LINE_FROM);
    line += (vic->control_y - line) & CONTROL_SCROLL;
    if (line < FIRST_BAD_LINE || line > LAST_BAD_LINE) {
        line = FIRST_BAD_LINE + (vic->control_y & CONTROL_SCROLL);
    }
    return next_time_at(vic, clock, line, BAD_LINE_FROM);
}

static uint64_t next_sprite_cycle(const struct vic *vic, uint64_t clock)
{
    const uint32_t cycle = (uint32_t)(clock % vic->line_cycles);
    return clock - cycle + vic->sprite_cycle + (cycle > vic->sprite_cycle ? vic->line_cycles : 0);
}

/* Only eight bits of the line are compared, so a low y matches twice in a scan. */
static uint64_t next_showing(const struct vic *vic, uint64_t clock, uint8_t sprite)
{
    const uint32_t y = vic->sprite_y[sprite];
    return vic->sprites_on >> sprite & 1
               ? earlier(next_time_at(vic, clock, y, vic->sprite_cycle),
                         next_time_at(vic, clock, y + 256, vic->sprite_cycle))
               : VIC_NEVER;
}

static void show_sprite(struct vic *vic, uint64_t clock, uint8_t sprite)
{
    if (vic->sprite_end[sprite] <= clock) {
        const uint32_t lines = (uint32_t)SPRITE_LINES << (vic->sprites_tall >> sprite & 1);
        vic->sprite_end[sprite] = clock + lines * vic->line_cycles;
    }
}

static void plan_fetches(struct vic *vic, uint64_t from, uint32_t cycles)
{
    const int gap = cycles != 0 ? __builtin_ctz(cycles) : 0;
    vic->fetch_cycles = cycles >> gap;
    vic->next_fetch = cycles != 0 ? from + (uint64_t)gap : VIC_NEVER;
}

static void begin_sprite_line(struct vic *vic)
{
    const uint64_t now = vic->next_sprite_line;
    const uint8_t line = (uint8_t)line_at(vic, now);
    uint32_t cycles = 0;
    for (uint8_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        if (vic->sprite_y[sprite] == line && vic->sprites_on >> sprite & 1) {
            show_sprite(vic, now, sprite);
        }
        cycles |= vic->sprite_end[sprite] > now ? (uint32_t)SPRITE_FETCH << 2 * sprite : 0;
    }
    plan_fetches(vic, now, cycles);
    vic->next_sprite_line = cycles != 0 ? now + vic->line_cycles : VIC_NEVER;
    for (uint8_t sprite = 0; cycles == 0 && sprite < SPRITE_COUNT; ++sprite) {
        vic->next_sprite_line = earlier(vic->next_sprite_line, next_showing(vic, now + 1, sprite));
    }
}

static bool is_display_on(const struct vic *vic, uint64_t clock)
{
    return clock < vic->display_fixed_to ? vic->was_display_on : vic->control_y & CONTROL_Y_DISPLAY;
}

static void find_next_event(struct vic *vic)
{
    vic->next_event = earlier(earlier(vic->next_irq, vic->next_bad_line),
                              earlier(vic->next_sprite_line, vic->next_fetch));
}

/* Returns the cycles that it steals. */
static uint32_t take_event(struct vic *vic)
{
    const uint64_t now = vic->next_event;
    uint32_t stolen = 0;
    if (now == vic->next_fetch) {
        stolen = (uint32_t)__builtin_ctz(~vic->fetch_cycles);
        plan_fetches(vic, now + stolen, vic->fetch_cycles >> stolen);
    } else if (now == vic->next_sprite_line) {
        begin_sprite_line(vic);
    } else if (now == vic->next_bad_line) {
        stolen = is_display_on(vic, now) ? BAD_LINE_TO - BAD_LINE_FROM : 0;
        vic->next_bad_line = next_bad_line(vic, now + 1);
    } else {
        vic->is_irq_latched = true;
        vic->next_irq += vic->scan_cycles;
    }
    find_next_event(vic);
    return stolen;
}

uint64_t vic_catch_up(struct vic *vic, uint64_t clock)
{
    while (vic->next_event <= clock) {
        clock += take_event(vic);
    }
    return clock;
}

/* All that matters of the lines passed over is which sprites began in them. */
uint64_t vic_skip_to_irq(struct vic *vic, uint64_t clock)
{
    const uint64_t irq = vic->next_irq;
    const uint64_t last_line = irq - vic->line_cycles;
    if (irq > clock + vic->line_cycles) {
        for (uint8_t sprite = 0; vic->next_sprite_line < last_line && sprite < SPRITE_COUNT;
             ++sprite) {
            for (uint64_t at = next_showing(vic, vic->next_sprite_line, sprite); at < last_line;
                 at = next_showing(vic, at + 1, sprite)) {
                show_sprite(vic, at, sprite);
            }
        }
        if (vic->next_sprite_line < last_line) {
            vic->next_sprite_line = next_sprite_cycle(vic, last_line);
        }
        if (vic->next_bad_line < irq) {
            vic->next_bad_line = next_bad_line(vic, irq);
        }
        plan_fetches(vic, 0, 0);
        find_next_event(vic);
    }
    uint64_t free_from = irq;
    while (vic->next_event <= free_from) {
        const uint64_t at = vic->next_event;
        const uint64_t end = at + take_event(vic);
        free_from = end > free_from ? end : free_from;
    }
    return free_from;
}

void vic_power_on(struct vic *vic, enum model model)
{
    *vic = (struct vic){.line_cycles = model_timing(model).cycles_per_line,
                        .scan_cycles = model_frame_cycles(model),
                        .sprite_cycle = model == MODEL_PAL ? 54 : 55,
                        .next_irq = IRQ_DELAY,
                        .next_sprite_line = VIC_NEVER,
                        .next_fetch = VIC_NEVER};
    vic->next_bad_line = next_bad_line(vic, 0);
    find_next_event(vic);
}

/* Naming the line that the beam is on raises the interrupt at once. */
static void set_irq_line(struct vic *vic, uint64_t clock, uint32_t line)
{
    if (line != vic->irq_line) {
        vic->irq_line = (uint16_t)line;
        vic->is_irq_latched |= line == line_at(vic, clock - IRQ_DELAY);
        vic->next_irq = next_time_at(vic, clock + 1, line, IRQ_DELAY);
    }
}

/* A new fine scroll can make a bad line of what is left of this one. */
static uint64_t set_control_y(struct vic *vic, uint64_t clock, uint8_t value)
{
    const uint32_t line = line_at(vic, clock);
    const uint32_t cycle = place_in_scan(vic, clock) - line * vic->line_cycles;
    if (line > FIRST_BAD_LINE) {
        vic->was_display_on = is_display_on(vic, clock);
        vic->display_fixed_to = next_time_at(vic, clock, 0, 0);
    }
    vic->control_y = value;
    vic->next_bad_line = next_bad_line(vic, clock + 1);
    set_irq_line(vic, clock, vic->irq_line % 256U + (value & CONTROL_Y_LINE_256) * 2U);
    const bool is_bad = cycle >= BAD_LINE_FROM && cycle < BAD_LINE_TO &&
                        next_bad_line(vic, clock - cycle) < clock + 1 && is_display_on(vic, clock);
    return is_bad ? clock - cycle + BAD_LINE_TO : clock;
}

static void set_for_sprites(struct vic *vic, uint64_t clock, uint8_t *reg, uint8_t value)
{
    if (*reg != value) {
        *reg = value;
        vic->next_sprite_line = next_sprite_cycle(vic, clock + 1);
    }
}

bool vic_heeds(uint8_t reg)
{
    return (reg < VIC_SPRITE_X_HIGH && reg % 2 == VIC_SPRITE_Y) || reg == VIC_CONTROL_Y ||
           reg == VIC_RASTER || reg == VIC_SPRITE_ENABLE || reg == VIC_SPRITE_TALL ||
           reg == VIC_INTERRUPT || reg == VIC_INTERRUPT_ENABLE;
}

uint64_t vic_store(struct vic *vic, uint64_t clock, uint8_t reg, uint8_t value)
{
    if (reg == VIC_INTERRUPT) {
        vic->is_irq_latched &= !(value & IRQ_RASTER);
    } else if (reg == VIC_INTERRUPT_ENABLE) {
        vic->is_irq_enabled = value & IRQ_RASTER;
    } else if (reg == VIC_RASTER) {
        set_irq_line(vic, clock, (vic->irq_line & 256U) + value);
    } else if (reg == VIC_CONTROL_Y) {
        clock = set_control_y(vic, clock, value);
    } else if (reg == VIC_SPRITE_TALL) {
        vic->sprites_tall = value;
    } else if (reg == VIC_SPRITE_ENABLE) {
        set_for_sprites(vic, clock, &vic->sprites_on, value);
    } else if (vic_heeds(reg)) {
        set_for_sprites(vic, clock, &vic->sprite_y[reg / 2], value);
    }
    find_next_event(vic);
    return clock;
}

bool vic_reads_as_written(uint8_t reg)
{
    return reg <= VIC_SPRITE_X_HIGH || reg == VIC_SPRITE_ENABLE || reg == VIC_SPRITE_TALL ||
           (reg >= VIC_SPRITE_BEHIND && reg <= VIC_SPRITE_WIDE);
}

/* The read was in the cycle before `clock`. Bits that do not exist read as 1. */
bool vic_load(const struct vic *vic, uint64_t clock, uint8_t reg, uint8_t written, uint8_t *value)
{
    switch (reg) {
    case VIC_CONTROL_Y:
        *value = (uint8_t)(written % 128U | line_at(vic, clock - 1) / 256 << 7);
        return true;
    case VIC_RASTER:
        *value = (uint8_t)line_at(vic, clock - 1);
        return true;
    case VIC_CONTROL_X:
        *value = written | 0xC0;
        return true;
    case VIC_MEMORY:
        *value = written | 0x01;
        return true;
    case VIC_INTERRUPT:
        *value = (uint8_t)(0x70 | vic->is_irq_latched | (vic_raises_irq(vic) ? IRQ_ANY : 0));
        return true;
    default:
        *value = vic_reads_as_written(reg) ? written : written | 0xF0;
        return vic_reads_as_written(reg) || reg == VIC_INTERRUPT_ENABLE || reg >= VIC_BORDER;
    }
}
