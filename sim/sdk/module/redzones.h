/*
 * With TWIN64_SANITIZE, <twin64/state.h> puts a redzone on each side of every array in `game` and
 * `data`. They are poisoned only while the game runs, so twin64 may still copy the structs whole.
 * Only module.c includes this.
 */
#ifndef SIM_SDK_MODULE_REDZONES_H
#define SIM_SDK_MODULE_REDZONES_H

#include <twin64/redzones.h>

#include "module/sanitizer.h"

/* They are for the game, whose structs have no size here. */
#undef memset
#undef memcpy
#undef memcmp

#if defined(TWIN64_POISONS_REDZONES) && defined(__SANITIZE_ADDRESS__)
#include <stdio.h>

#include <twin64/module.h>

static bool is_poisoned;
static uint8_t *listed_struct;

static void unpoison_field(struct field_reader *reader, const struct field_declaration *field)
{
    (void)reader;
    uint8_t *const first = listed_struct + field->host_offset;
    if (field->kind == FIELD_SPLIT) {
        __asan_unpoison_memory_region(first, field->count);
        __asan_unpoison_memory_region(first + field->host_stride, field->count);
    } else if (field->is_array) {
        __asan_unpoison_memory_region(first, field->host_stride * field->count);
    } else {
        __asan_unpoison_memory_region(first, field->width);
    }
}

static void skip_entry(struct field_reader *reader, const char *name, uint32_t count)
{
    (void)reader, (void)name, (void)count;
}

static void poison_gaps(void *whole, size_t size, void (*list)(struct field_reader *reader))
{
    listed_struct = whole;
    __asan_poison_memory_region(whole, size);
    list(&(struct field_reader){unpoison_field, skip_entry});
}

static void explain_redzone(const char *report)
{
    (void)report;
    const uintptr_t address = (uintptr_t)__asan_get_report_address();
    if (address - (uintptr_t)module_game.state < module_game.state_size ||
        address - (uintptr_t)module_game.data < module_game.data_size) {
        fputs("twin64: that access is outside an array of `game` or `data`. A game that treats "
              "either struct as plain bytes needs DEFINITIONS TWIN64_NO_REDZONES\n",
              stderr);
    }
}

bool twin64_set_redzones(bool poisoned)
{
    const bool was_poisoned = is_poisoned;
    is_poisoned = poisoned;
    __asan_set_error_report_callback(poisoned ? explain_redzone : NULL);
    __asan_unpoison_memory_region(module_game.state, module_game.state_size);
    __asan_unpoison_memory_region(module_game.data, module_game.data_size);
    if (poisoned) {
        poison_gaps(module_game.data, module_game.data_size, module_game.list_data);
        poison_gaps(module_game.state, module_game.state_size, module_game.list_state);
    }
    return was_poisoned;
}
#elif defined(TWIN64_POISONS_REDZONES) /* but this game has opted out of the sanitizer */
bool twin64_set_redzones(bool poisoned)
{
    (void)poisoned;
    return false;
}
#else
#define twin64_set_redzones(poisoned) ((void)0)
#endif

#endif
