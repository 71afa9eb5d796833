#include "module/machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <twin64/port.h>
#include <twin64/timing.h>

#include "hardware/video/listed.h"
#include "module/bank.h"
#include "module/raster_check.h"

/* Sets of VIC-II registers. */
#define REGISTER(reg) (UINT64_C(1) << (reg))
#define REGISTERS(first, last) (REGISTER((last) + 1) - REGISTER(first))
#define READ_AS_WRITTEN                                                         \
    (REGISTERS(VIC_SPRITE_X, VIC_SPRITE_X_HIGH) | REGISTER(VIC_SPRITE_ENABLE) | \
     REGISTER(VIC_SPRITE_TALL) | REGISTERS(VIC_SPRITE_BEHIND, VIC_SPRITE_WIDE))
#define TAKE_ANY_VALUE                                                  \
    (READ_AS_WRITTEN | REGISTER(VIC_CONTROL_X) | REGISTER(VIC_MEMORY) | \
     REGISTERS(VIC_BORDER, VIC_REGISTER_COUNT - 1))
#define OF_MULTIPLEXER                                                          \
    (REGISTERS(VIC_SPRITE_X, VIC_SPRITE_X_HIGH) | REGISTER(VIC_SPRITE_ENABLE) | \
     REGISTERS(VIC_SPRITE_COLOUR, VIC_SPRITE_COLOUR + SPRITE_COUNT - 1))

_Alignas(64) uint8_t c64_colour[SCREEN_SIZE];
uint8_t twin64_vic[VIC_REGISTER_COUNT];
uint64_t twin64_vic_unchecked = TAKE_ANY_VALUE;
uint8_t raster_write_limit, raster_sprite_limit;
uint8_t frame_is_load;
struct sid_log machine_sid_log;
const char *machine_fault;

static uint8_t sid[SID_REGISTER_COUNT];
static struct port_owned owned;
static uint64_t owned_registers; /* as owned.vic has them */

static uint64_t driven; /* by the list that is playing */
static bool is_driving_sprites;
static bool is_building;  /* between raster_begin and raster_end */
static bool has_new_list; /* since the last frame's end */
static bool is_prepared;  /* the game has a GAME_PREPARE, and is not in it */

/*
 * A C64 skips a list that comes too late, and so may hold other sprites than the host once the
 * multiplexer stops. They are not compared until the game sets them.
 */
static uint64_t multiplexed;
static uint8_t multiplexed_pointers[SPRITE_COUNT];

const struct c64_view machine_view = {.bank = (const uint8_t *)&c64_bank,
                                      .colour = c64_colour,
                                      .vic = twin64_vic,
                                      .sid = sid,
                                      .raster = &raster,
                                      .sid_log = &machine_sid_log,
                                      .owned = &owned};

void machine_set_fault(const char *format, ...)
{
    static char sentence[512];
    if (machine_fault == NULL) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(sentence, sizeof sentence, format, arguments);
        va_end(arguments);
        machine_fault = sentence;
    }
}

static bool holds(uint64_t registers, uint8_t reg)
{
    return reg < VIC_REGISTER_COUNT && (registers >> reg & 1) != 0;
}

static bool may_write(uint8_t reg, uint8_t value)
{
    if (holds(TAKE_ANY_VALUE, reg) || (reg == VIC_CONTROL_Y && (value & 0x80) == 0)) {
        return true;
    }
    if (reg == VIC_CONTROL_Y) {
        machine_set_fault("the game sets bit 7 of $D011, which moves the port's raster interrupt");
    } else {
        machine_set_fault("the game writes $D0%02X, which the PC does not model", reg);
    }
    return false;
}

uint8_t vic_read(uint8_t reg)
{
    if (!holds(READ_AS_WRITTEN & ~driven, reg)) {
        machine_set_fault("the game reads $D0%02X, whose value the PC does not model", reg);
        return 0;
    }
    return twin64_vic[reg];
}

void twin64_vic_write(uint8_t reg, uint8_t value)
{
    if (!may_write(reg, value)) {
        return;
    }
    if (holds(driven, reg)) {
        machine_set_fault("the game writes $D0%02X while the raster list drives it, which is a "
                          "race on a C64: put the write in the list, at RASTER_TOP",
                          reg);
    }
    twin64_vic[reg] = value;
    multiplexed &= ~REGISTER(reg);
    twin64_vic_unchecked = TAKE_ANY_VALUE & ~driven & ~multiplexed;
}

void sid_write(uint8_t reg, uint8_t value)
{
    if (reg >= SID_REGISTER_COUNT) {
        machine_set_fault("the game writes $D4%02X, which the PC does not model", reg);
    } else if (machine_sid_log.count == SID_LOG_SIZE) {
        machine_set_fault("the game writes the SID more than %d times in a frame", SID_LOG_SIZE);
    } else {
        sid[reg] = value;
        machine_sid_log.writes[machine_sid_log.count++] = (struct sid_event){reg, value};
    }
}

/* A fill from a screen's first cell may be meant for both screens, but one from within it is not.
 */
static void check_fill(const uint8_t *screen, const uint8_t *to, uint16_t count)
{
    const size_t cell = (uintptr_t)to - (uintptr_t)screen;
    if (cell > 0 && cell < SCREEN_SIZE && cell + count > SCREEN_SIZE) {
        machine_set_fault("c64_fill of %d bytes from cell %d runs off the end of the screen", count,
                          (int)cell);
    }
}

void c64_fill(uint8_t *to, uint8_t value, uint16_t count)
{
    check_fill(c64_screen, to, count);
    check_fill(c64_screen2, to, count);
    if (machine_fault == NULL) {
        memset(to, value, count);
    }
}

void c64_copy(uint8_t *to, const uint8_t *from, uint16_t count)
{
    port_check((uintptr_t)to + count <= (uintptr_t)from || (uintptr_t)from + count <= (uintptr_t)to,
               "c64_copy is given two areas that overlap");
    memmove(to, from, count);
}

void c64_copy_down(uint8_t *to, const uint8_t *from, uint8_t count)
{
    for (size_t at = 0; at < count; ++at) {
        to[at * SCREEN_COLUMNS] = from[at];
    }
}

void port_fault(const char *sentence)
{
    machine_set_fault("%s", sentence);
}

void port_own_cell(uint16_t cell)
{
    owned.cells[cell] = 0xFF;
}

void port_show_grade(uint8_t border)
{
    twin64_vic[VIC_BORDER] = border;
    twin64_vic[VIC_CONTROL_X] = GRADED_CONTROL_X(twin64_vic[VIC_CONTROL_X]);
    twin64_vic[VIC_CONTROL_Y] = GRADED_CONTROL_Y(twin64_vic[VIC_CONTROL_Y]);
    has_new_list = true; /* raster_release_frame has changed it */
}

/* After a fault the list's places stay as they are, so that nothing is written out of bounds. */
void raster_check_call(enum raster_call call)
{
    if (call == RASTER_BEGINS && has_new_list) {
        machine_set_fault("the game begins a second raster list in one frame, over the one that "
                          "a C64 is playing");
    } else if (call == RASTER_BEGINS && is_prepared) {
        machine_set_fault("game_draw begins a raster list, and a game with GAME_PREPARE must build "
                          "its lists there");
    } else if (call != RASTER_BEGINS && !is_building) {
        machine_set_fault("the game adds to a raster list or ends it without raster_begin");
    } else if (call == RASTER_WRITES && raster_next % RASTER_LIST_SIZE == RASTER_LIST_SIZE - 1) {
        machine_set_fault("the raster list has more than %d writes", RASTER_LIST_SIZE - 1);
    } else if (call == RASTER_ADDS_SPRITE &&
               raster_next_sprite - raster_first_sprite == RASTER_SPRITES) {
        machine_set_fault("the game gives the multiplexer more than %d sprites", RASTER_SPRITES);
    } else if (call == RASTER_ENDS && raster_next_sprite != raster_first_sprite &&
               raster.sprite_count[raster_first_sprite] == RASTER_NO_SPRITES) {
        machine_set_fault("a raster list with sprites must end with multiplex_end");
    }
    if (machine_fault != NULL) {
        raster_next = 0;
        raster_next_sprite = raster_first_sprite = 0;
    }
    is_building = call != RASTER_ENDS;
    has_new_list = has_new_list || call == RASTER_ENDS;
    const uint8_t first = raster.ready ^ RASTER_LIST_SIZE;
    const bool has_room = is_building && machine_fault == NULL;
    raster_write_limit = has_room ? (uint8_t)(first + RASTER_LIST_SIZE - 1) : 0;
    raster_sprite_limit = has_room ? (uint8_t)(RASTER_SPRITES_OF(first) + RASTER_SPRITES) : 0;
}

/* Only the last eight stay in the registers. */
static void drive_sprites(void)
{
    const size_t count = listed_sprite_count(&raster);
    listed_enable_sprites(&raster, twin64_vic);
    for (size_t nth = count > SPRITE_COUNT ? count - SPRITE_COUNT : 0; nth < count; ++nth) {
        const size_t cell = SCREEN_SPRITE_POINTERS + nth % SPRITE_COUNT;
        c64_screen[cell] = c64_screen2[cell] = listed_put_sprite(&raster, nth, twin64_vic);
    }
    multiplexed = OF_MULTIPLEXER;
}

/* Leaves the registers as the list leaves them at the end of each scan. */
static void play_list(bool is_seen)
{
    is_driving_sprites = listed_has_sprites(&raster);
    uint64_t written = is_driving_sprites ? OF_MULTIPLEXER : 0;
    if (is_driving_sprites) {
        drive_sprites();
    }
    if (is_driving_sprites && is_seen) {
        memcpy(multiplexed_pointers, c64_sprite_pointers, SPRITE_COUNT);
    }
    for (size_t at = raster.ready; at < raster_next; ++at) {
        const uint8_t reg = raster.target[at];
        if (reg != RASTER_NOWHERE && may_write(reg, raster.value[at])) {
            twin64_vic[reg] = raster.value[at];
            written |= REGISTER(reg);
        }
    }
    driven = written;
    twin64_vic_unchecked = TAKE_ANY_VALUE & ~driven & ~multiplexed;
}

void machine_prepare(void (*prepare)(void))
{
    if (prepare != NULL) {
        is_prepared = false;
        prepare();
        is_prepared = true;
    }
}

static void own_pointers(bool are_driven)
{
    uint8_t *const owned_pointers = owned.cells + SCREEN_SPRITE_POINTERS;
    for (size_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        if (are_driven) {
            owned_pointers[sprite] = 0xFF;
        } else if (c64_sprite_pointers[sprite] != multiplexed_pointers[sprite] &&
                   c64_screen2[SCREEN_SPRITE_POINTERS + sprite] != multiplexed_pointers[sprite]) {
            owned_pointers[sprite] = 0;
        }
    }
}

static void own_registers(uint64_t registers)
{
    for (size_t reg = 0; registers != owned_registers && reg < VIC_REGISTER_COUNT; ++reg) {
        owned.vic[reg] = holds(registers, (uint8_t)reg) ? 0xFF : 0;
    }
    owned_registers = registers;
}

/* What the old list drives is still the port's for one more frame: it may not have played out. */
static void end_listed_frame(bool is_seen)
{
    const bool was_driving_sprites = is_driving_sprites;
    const uint64_t was_driven = driven;
    if (has_new_list) {
        has_new_list = false;
        play_list(is_seen);
    }
    bank_gather();
    if (is_seen && machine_fault == NULL) {
        own_registers(was_driven | driven | multiplexed);
        own_pointers(was_driving_sprites || is_driving_sprites);
        raster_check(twin64_vic, raster_next);
    }
}

void machine_end_frame(bool is_seen)
{
    bank_gather();
    owned.picture = frame_is_load;
    if (is_building) {
        machine_set_fault("the game begins a raster list and does not end it");
    }
    if (raster.is_on && machine_fault == NULL) {
        end_listed_frame(is_seen);
    }
}
