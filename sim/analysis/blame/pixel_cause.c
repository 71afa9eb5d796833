/*
 * It logs the frame's writes to all that the VIC-II reads. Then it puts each value that the beam
 * can have found into the host's finished frame, in turn, and sees whether that gives the wrong
 * pixel.
 */
#include "analysis/blame/pixel_cause.h"

#include <stdlib.h>
#include <string.h>

#include "hardware/video/video.h"
#include "target/builtin/builtin.h"
#include "target/playback.h"

enum {
    FIRST_PIXEL_CYCLE = 13, /* of a line: when the picture's left edge is drawn */
    ROW_LINES = 8           /* a row's cells are fetched up to so long before they are shown */
};

/* All that the host's picture is made from, in one block. */
struct image {
    uint8_t bank[BANK_SIZE];
    uint8_t colour[SCREEN_SIZE];
    uint8_t vic[VIC_REGISTER_COUNT];
    struct raster_lists raster;
};

struct logged_write {
    uint64_t clock;
    uint64_t frame;
    uint16_t address;
    uint8_t before;
    uint8_t after;
};

struct search {
    struct observer observer;
    struct scan_watcher watcher;
    const struct wrong_pixels *wrong;
    struct builtin *builtin;
    struct image image;
    struct port_owned owned;
    uint32_t places[C64_MEMORY_SIZE]; /* of each watched address in the image, plus 1 */
    uint8_t values[C64_MEMORY_SIZE];
    struct logged_write *log;
    size_t count;
    size_t capacity;
    uint32_t scans;    /* that have shown the frame */
    uint64_t scan_end; /* of the wrong one, or 0 */
    struct picture picture;
};

static void see_write(struct observer *observer, const struct machine *machine, uint16_t address)
{
    struct search *const search = (struct search *)observer;
    const uint8_t value = machine->cpu.state.memory[address];
    if (search->places[address] != 0 && search->scan_end == 0) {
        search->log =
            memory_grow(search->log, &search->capacity, search->count + 1, sizeof *search->log);
        search->log[search->count++] =
            (struct logged_write){machine->cpu.state.clock, search->builtin->target.frame, address,
                                  search->values[address], value};
        search->values[address] = value;
    }
}

static void see_scan(struct scan_watcher *watcher, const struct picture *scan, uint8_t draws)
{
    struct search *const search =
        (struct search *)((char *)watcher - offsetof(struct search, watcher));
    const struct wrong_pixels *const wrong = search->wrong;
    if (draws == (uint8_t)wrong->frame && search->scans++ == wrong->scan &&
        scan->pixels[wrong->y][wrong->x] == wrong->colours[1]) {
        search->scan_end = watcher->clock;
    }
}

/* `owned` marks those that the port writes, or is NULL. */
static void watch(struct search *search, size_t first, size_t size, size_t place,
                  const uint8_t *owned)
{
    struct cpu *const cpu = &search->builtin->machine.cpu;
    for (size_t at = 0; at < size; ++at) {
        search->places[first + at] = owned == NULL || !owned[at] ? (uint32_t)(place + at + 1) : 0;
        search->values[first + at] = cpu->state.memory[first + at];
    }
    cpu_guard(cpu, (uint16_t)first, size, GUARD_WATCHED);
}

/* Once the host has played the frame, and before the 6502 does. */
static void begin_log(struct search *search, const struct c64_view *host)
{
    struct image *const image = &search->image;
    const uint16_t *const at = search->builtin->program.at;
    const size_t first = BANK_FIRST_OF(host->has_bitmap);
    const size_t ready = offsetof(struct raster_lists, ready);
    memcpy(image->bank, host->bank, sizeof image->bank);
    memcpy(image->colour, host->colour, SCREEN_CELLS);
    memcpy(image->vic, host->vic, sizeof image->vic);
    image->raster = *host->raster;
    search->owned = *host->owned;
    watch(search, at[PORT_BANK] + first, BANK_END - first, first, NULL);
    watch(search, at[PORT_BANK] + BANK_SCREEN, SCREEN_SIZE, BANK_SCREEN, host->owned->cells);
    watch(search, at[PORT_BANK] + BANK_SCREEN2, SCREEN_SIZE, BANK_SCREEN2, host->owned->cells);
    watch(search, C64_COLOUR, SCREEN_CELLS, offsetof(struct image, colour), NULL);
    watch(search, C64_VIC, VIC_REGISTER_COUNT, offsetof(struct image, vic), host->owned->vic);
    watch(search, at[PORT_RASTER] + ready, 1, offsetof(struct image, raster) + ready, NULL);
    machine_observe(&search->builtin->machine, &search->observer);
    search->builtin->target.scan_watcher = &search->watcher;
}

/* To the end of the wrong scan, which may come in the next frame's step or after the last. */
static bool replay(struct search *search, struct playback *playback)
{
    struct target *const target = &search->builtin->target;
    struct error error;
    if (search->wrong->frame == 0) {
        begin_log(search, &playback->target->type->read(playback->target, &error)->c64);
    }
    while (search->scan_end == 0 && playback->frame <= search->wrong->frame) {
        const bool has_input = playback_next(playback, &error);
        if (has_input && playback->frame == search->wrong->frame) {
            begin_log(search, &playback->target->type->read(playback->target, &error)->c64);
        }
        if (!has_input) {
            target->type->picture(target, &search->picture, &error);
        }
        if (!has_input || !target_step(target, playback->input, &error)) {
            break;
        }
    }
    return search->scan_end != 0;
}

/* 2 if the host's frame has the wrong pixel with this value in it, 1 if it has some other, or 0. */
static int try_value(struct search *search, uint16_t address, uint8_t value)
{
    const struct wrong_pixels *const wrong = search->wrong;
    struct image *const image = &search->image;
    const struct c64_view view = {image->bank, image->colour, image->vic, .raster = &image->raster,
                                  .has_bitmap = true};
    uint8_t *const byte = (uint8_t *)image + search->places[address] - 1;
    const uint8_t hosts = *byte;
    struct error error;
    *byte = value;
    const bool is_drawn =
        value != hosts && video_render(&view, search->builtin->model, &search->picture, &error);
    *byte = hosts;
    const uint8_t colour = search->picture.pixels[wrong->y][wrong->x];
    return !is_drawn ? 0 : (colour != wrong->colours[0]) + (colour == wrong->colours[1]);
}

static struct difference describe(const struct search *search, uint16_t address, uint8_t found)
{
    const size_t place = search->places[address] - 1;
    const uint8_t hosts = ((const uint8_t *)&search->image)[place];
    struct differences named = {0};
    if (place >= offsetof(struct image, raster)) {
        differences_add(&named, PART_RASTER, offsetof(struct raster_lists, ready), hosts, found,
                        "the raster list");
        return named.kept[0];
    }
    /* The comparer has a name for each of the others. */
    static const uint8_t sid[SID_REGISTER_COUNT];
    struct image *const changed = memory_new(1, sizeof *changed);
    *changed = search->image;
    ((uint8_t *)changed)[place] = found;
    const struct image *const images[] = {&search->image, changed};
    struct c64_view views[2];
    for (size_t side = 0; side < 2; ++side) {
        views[side] = (struct c64_view){
            images[side]->bank,    images[side]->colour,    images[side]->vic, sid,
            &images[side]->raster, .owned = &search->owned, .has_bitmap = true};
    }
    compare_c64s(&views[0], &views[1], &named);
    free(changed);
    return named.kept[0];
}

/* A write is suspect for its own value if it came before the beam, or else for the one before. */
static bool choose_write(struct search *search, struct pixel_cause *cause)
{
    const struct vic *const vic = &search->builtin->machine.state.vic;
    const uint64_t scan_start = search->scan_end - vic->scan_cycles;
    const uint64_t line_start =
        vic_next_line(vic, scan_start - vic->line_cycles, search->wrong->line);
    const uint64_t beam = line_start + FIRST_PIXEL_CYCLE + search->wrong->x / 8U;
    const uint64_t fetch = beam - (uint64_t)ROW_LINES * vic->line_cycles;
    const uint16_t ready =
        (uint16_t)(search->builtin->program.at[PORT_RASTER] + offsetof(struct raster_lists, ready));
    int best = 0;
    /* First those before the beam, latest first, and then those after it, earliest first. */
    for (size_t n = 0; n < 2 * search->count && best < 2; ++n) {
        const bool is_too_late = n >= search->count;
        const struct logged_write *const write =
            &search->log[is_too_late ? n - search->count : search->count - 1 - n];
        const uint8_t found = is_too_late ? write->before : write->after;
        const bool is_suspect =
            is_too_late ? write->clock >= fetch || write->address == ready : write->clock <= beam;
        const int score = is_suspect ? try_value(search, write->address, found) : 0;
        if (score > best) {
            best = score;
            *cause = (struct pixel_cause){describe(search, write->address, found), write->frame,
                                          write->clock, vic_raster(vic, write->clock), is_too_late};
        }
    }
    return best > 0;
}

bool pixel_cause_find(const struct wrong_pixels *wrong, const struct target_options *options,
                      const struct input_plan *plan, struct pixel_cause *cause)
{
    struct error error;
    struct playback playback;
    if (!playback_open_on(&playback, &host_target, options, plan, &error)) {
        return false;
    }
    struct search *const search = memory_new(1, sizeof *search);
    struct target *const target = target_open(&builtin_target, options, &error);
    search->observer.write = see_write;
    search->watcher = (struct scan_watcher){see_scan, .is_on = true};
    search->wrong = wrong;
    search->builtin = builtin_of(target);
    const bool ok = target != NULL && replay(search, &playback) && choose_write(search, cause);
    target_close(target);
    playback_close(&playback);
    free(search->log);
    free(search);
    return ok;
}
