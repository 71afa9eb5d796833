/*
 * The VIC-II as the processor feels it: the raster counter, its interrupt, and the cycles that bad
 * lines and sprites steal. The picture is sim/hardware/video's business.
 *
 * The beam's place follows from the clock, which starts at the top of a scan. Nothing is done cycle
 * by cycle: the processor runs to `next_event`, and vic_catch_up then adds what was stolen.
 */
#ifndef SIM_TARGET_BUILTIN_VIC_H
#define SIM_TARGET_BUILTIN_VIC_H

#include <stdbool.h>

#include <twin64/chips.h>

#include "base/model.h"

#define VIC_NEVER UINT64_MAX

/* Times are by the processor's clock. */
struct vic {
    uint32_t line_cycles;
    uint32_t scan_cycles;
    uint32_t sprite_cycle; /* of a line, at which the processor first gives way to sprite 0 */

    uint8_t control_y;
    uint16_t irq_line;
    bool is_irq_latched;
    bool is_irq_enabled;
    bool was_display_on; /* at this scan's first bad line, which decides until `display_fixed_to` */
    uint64_t display_fixed_to;

    uint8_t sprites_on;
    uint8_t sprites_tall;
    uint8_t sprite_y[SPRITE_COUNT];
    uint64_t sprite_end[SPRITE_COUNT]; /* of the fetches of its latest showing */
    uint32_t fetch_cycles;             /* a bit for each still to be stolen, from `next_fetch` */

    uint64_t next_irq;
    uint64_t next_bad_line;
    uint64_t next_sprite_line;
    uint64_t next_fetch;
    uint64_t next_event; /* the first of those four */
};

void vic_power_on(struct vic *vic, enum model model);

/* Each of these returns the clock, later by whatever has been stolen. */
uint64_t vic_catch_up(struct vic *vic, uint64_t clock);

/* For a processor that does nothing from `clock` until the raster interrupt's line comes round. */
uint64_t vic_skip_to_irq(struct vic *vic, uint64_t clock);

/* Only once it has caught up. It needs to hear only of the registers that vic_heeds. */
uint64_t vic_store(struct vic *vic, uint64_t clock, uint8_t reg, uint8_t value);
bool vic_heeds(uint8_t reg);

/* `written` is the last value stored there. False for what is not modelled. */
bool vic_load(const struct vic *vic, uint64_t clock, uint8_t reg, uint8_t written, uint8_t *value);
bool vic_reads_as_written(uint8_t reg);

static inline bool vic_raises_irq(const struct vic *vic)
{
    return vic->is_irq_latched && vic->is_irq_enabled;
}

#endif
