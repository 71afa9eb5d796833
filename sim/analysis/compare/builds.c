#include "analysis/compare/builds.h"

#include <string.h>

#include "base/text.h"
#include "hardware/c64/banks.h"
#include "target/machine_view.h"

enum {
    EXTENDS_COLOUR = 0x40,
    CHARACTER_ROM = 0x1000 /* in banks 0 and 2 */
};

enum area_kind {
    AREA_SCREEN,
    AREA_GRAPHICS,
    AREA_SPRITES
};

struct pair {
    const struct snapshot *sides[2];
    struct differences *found;
    bool has_left_out;
};

static bool is_character_rom(uint32_t address)
{
    return address % (2 * BANK_SIZE) / 0x1000 == CHARACTER_ROM / 0x1000;
}

/* Whether two bytes are a difference that counts. */
static bool differ(struct pair *pair, uint8_t ours, uint8_t theirs, uint32_t one, uint32_t other)
{
    const bool is_timed = ours != theirs && (is_by_interrupt(pair->sides[0], one) ||
                                             is_by_interrupt(pair->sides[1], other));
    pair->has_left_out |= is_timed;
    return ours != theirs && !is_timed;
}

static void locate(struct difference *added, uint32_t array, uint32_t one, uint32_t other)
{
    if (added != NULL) {
        added->array = array;
        added->addresses[0] = (uint16_t)one;
        added->addresses[1] = (uint16_t)other;
    }
}

/* Rows of `width` bytes, which are named as "glyph 3 line 5" by `words`. */
struct block {
    enum area_kind kind;
    uint32_t starts[2];
    uint32_t first;
    uint32_t end;
    uint32_t width;
    const char *words[2];
    uint16_t pointers[2]; /* as in struct difference */
};

static void compare_block(struct pair *pair, const struct block *block)
{
    const uint8_t *const ours = pair->sides[0]->machine->ram + block->starts[0];
    const uint8_t *const theirs = pair->sides[1]->machine->ram + block->starts[1];
    if (memcmp(ours + block->first, theirs + block->first, block->end - block->first) == 0) {
        return;
    }
    for (uint32_t at = block->first; at < block->end; ++at) {
        if (differ(pair, ours[at], theirs[at], block->starts[0] + at, block->starts[1] + at)) {
            struct difference *const added = differences_add(
                pair->found, PART_BANK, at, ours[at], theirs[at], "%s %u %s %u", block->words[0],
                (unsigned)(at / block->width), block->words[1], (unsigned)(at % block->width));
            locate(added, block->kind, block->starts[0] + at, block->starts[1] + at);
            if (added != NULL) {
                memcpy(added->pointers, block->pointers, sizeof added->pointers);
            }
        }
    }
}

/* Only the glyphs that are on the screen: the rest of their memory may hold code. */
static void compare_graphics(struct pair *pair)
{
    const struct machine_view *const views[] = {pair->sides[0]->machine, pair->sides[1]->machine};
    const bool is_bitmap = view_has_bitmap(views[0]);
    struct block block = {AREA_GRAPHICS,
                          {view_graphics(views[0]).first, view_graphics(views[1]).first},
                          .end = BITMAP_SIZE,
                          .width = GLYPH_SIZE,
                          .words = {is_bitmap ? "bitmap cell" : "glyph", "line"}};
    if (is_bitmap != view_has_bitmap(views[1])) {
        return; /* the register that says so is the difference */
    }
    if (is_bitmap) {
        compare_block(pair, &block);
    } else if (is_character_rom(block.starts[0]) || is_character_rom(block.starts[1])) {
        if (block.starts[0] % BANK_SIZE != block.starts[1] % BANK_SIZE ||
            is_character_rom(block.starts[0]) != is_character_rom(block.starts[1])) {
            locate(differences_add(pair->found, PART_VIC, VIC_MEMORY, block.starts[0],
                                   block.starts[1], "character set's address"),
                   0, C64_VIC + VIC_MEMORY, C64_VIC + VIC_MEMORY);
        }
    } else if (memcmp(views[0]->ram + block.starts[0], views[1]->ram + block.starts[1],
                      CHARSET_SIZE) != 0) {
        bool is_seen[256] = {0};
        const uint8_t *const screen = views[0]->ram + view_screen(views[0]);
        for (size_t cell = 0; cell < SCREEN_CELLS; ++cell) {
            const uint8_t glyph =
                screen[cell] & (views[0]->vic[VIC_CONTROL_Y] & EXTENDS_COLOUR ? 63 : 255);
            if (!is_seen[glyph]) {
                is_seen[glyph] = true;
                block.first = glyph * (uint32_t)GLYPH_SIZE;
                block.end = block.first + GLYPH_SIZE;
                compare_block(pair, &block);
            }
        }
    }
}

static void compare_sprite(struct pair *pair, uint32_t sprite)
{
    char name[] = "sprite 0 row";
    name[strlen("sprite ")] = (char)('0' + sprite);
    struct block block = {AREA_SPRITES, .end = SHAPE_SIZE - 1, .width = 3, .words = {name, "byte"}};
    for (size_t side = 0; side < 2; ++side) {
        const struct machine_view *const view = pair->sides[side]->machine;
        const uint32_t pointer = view_sprite_pointer(view, sprite);
        block.starts[side] = view_sprite_shape(view, sprite);
        if (!(view->vic[VIC_SPRITE_ENABLE] >> sprite & 1) || is_character_rom(block.starts[side])) {
            return;
        }
        if (is_by_interrupt(pair->sides[side], pointer)) {
            pair->has_left_out = true;
            return;
        }
        block.pointers[side] = (uint16_t)pointer;
    }
    if (block.starts[0] == block.starts[1]) {
        block.pointers[0] = block.pointers[1] = 0;
    }
    compare_block(pair, &block);
}

/* With a split screen, which memory is shown depends on where the beam is. */
static bool show_other_splits(struct pair *pair)
{
    const struct machine_view *const ours = pair->sides[0]->machine;
    const struct machine_view *const theirs = pair->sides[1]->machine;
    const uint32_t addresses[] = {C64_VIC + VIC_MEMORY, C64_VIC + VIC_CONTROL_Y, CIA_2};
    const uint8_t changes[] = {ours->vic[VIC_MEMORY] ^ theirs->vic[VIC_MEMORY],
                               (ours->vic[VIC_CONTROL_Y] ^ theirs->vic[VIC_CONTROL_Y]) & 0x60,
                               (ours->cias[1][0] ^ theirs->cias[1][0]) & 3};
    bool is_split = false;
    for (size_t at = 0; at < COUNT_OF(addresses); ++at) {
        is_split |= changes[at] != 0 && !differ(pair, changes[at], 0, addresses[at], addresses[at]);
    }
    return is_split;
}

static void compare_chips(struct pair *pair)
{
    const struct machine_view *const ours = pair->sides[0]->machine;
    const struct machine_view *const theirs = pair->sides[1]->machine;
    const bool has_same_colours = memcmp(ours->colours, theirs->colours, SCREEN_CELLS) == 0;
    for (uint32_t cell = 0; !has_same_colours && cell < SCREEN_CELLS; ++cell) {
        const uint32_t at = C64_COLOUR + cell;
        if (differ(pair, ours->colours[cell], theirs->colours[cell], at, at)) {
            locate(differences_add(pair->found, PART_COLOUR, cell, ours->colours[cell],
                                   theirs->colours[cell], "colour row %u col %u",
                                   (unsigned)cell / SCREEN_COLUMNS,
                                   (unsigned)cell % SCREEN_COLUMNS),
                   0, at, at);
        }
    }
    for (uint32_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        const uint8_t bits = reg == VIC_MEMORY ? 0 : vic_bits[reg];
        if (differ(pair, ours->vic[reg] & bits, theirs->vic[reg] & bits, C64_VIC + reg,
                   C64_VIC + reg)) {
            locate(differences_add(pair->found, PART_VIC, reg, ours->vic[reg] & bits,
                                   theirs->vic[reg] & bits, "VIC $D0%02X", (unsigned)reg),
                   0, C64_VIC + reg, C64_VIC + reg);
        }
    }
    for (uint32_t reg = 0; reg < SID_REGISTER_COUNT; ++reg) {
        const uint16_t sums[] = {pair->sides[0]->notes->sound[reg],
                                 pair->sides[1]->notes->sound[reg]};
        struct difference *added = NULL;
        if (differ(pair, ours->sid[reg], theirs->sid[reg], C64_SID + reg, C64_SID + reg)) {
            added = differences_add(pair->found, PART_SID, reg, ours->sid[reg], theirs->sid[reg],
                                    "SID $D4%02X", (unsigned)reg);
        } else if (sums[0] != sums[1]) {
            added = differences_add(pair->found, PART_SID, reg, sums[0], sums[1],
                                    "checksum of the frame's writes to SID $D4%02X", (unsigned)reg);
        }
        locate(added, 0, C64_SID + reg, C64_SID + reg);
    }
}

void builds_compare(struct builds *builds, const struct snapshot *const sides[2],
                    struct differences *found)
{
    struct pair logged = {{sides[0], sides[1]}, found, false};
    struct pair graphics = logged;
    builds_compare_variables(builds, sides, found);
    if (show_other_splits(&graphics)) {
        ++builds->frames_without_screen;
    } else {
        compare_block(&logged, &(struct block){
                                   AREA_SCREEN,
                                   {view_screen(sides[0]->machine), view_screen(sides[1]->machine)},
                                   .end = SCREEN_CELLS,
                                   .width = SCREEN_COLUMNS,
                                   .words = {"screen row", "col"}});
        compare_graphics(&graphics);
        for (uint32_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
            compare_sprite(&graphics, sprite);
        }
    }
    compare_chips(&logged);
    builds->has_left_out |= logged.has_left_out;
    builds->has_left_out_graphics |= graphics.has_left_out;
}

/* Its variables are too many to list. */
void builds_add_scope(const struct builds *builds, uint64_t frames, struct scope *scope)
{
    const size_t count = builds->paired_count;
    const size_t lone = builds->schemas[0].count + builds->schemas[1].count - 2 * count;
    const uint64_t without = builds->frames_without_screen;
    scope_add(scope, without == 0 ? EVERY_FRAME : frames - (without < frames ? without : frames),
              "screen, graphics, sprites");
    scope_add(scope, EVERY_FRAME, "colours, video registers, sound");
    if (count > 0) {
        scope_add(scope, EVERY_FRAME, "%zu number%s in variables", count, plural_of(count));
    } else {
        scope_add(scope, 0, "variables, since none has a known type in both (build with -g)");
    }
    if (count > 0 && lone > 0) {
        scope_add(scope, 0, "%zu that only one build has", lone);
    }
    if (builds->has_left_out_graphics) {
        scope_add(scope, 0, "graphics and sprite shapes that an interrupt wrote or chose");
    }
}
