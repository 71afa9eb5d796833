#include "module/redzones.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "module/guarded.h"
#include "module/hooks.h"
#include "module/libc/checked.h"
#include "module/traced/accesses.h"

#define CANARIES UINT64_C(0xB7B7B7B7B7B7B7B7) /* a byte that games seldom write */

struct guarded_struct redzones_guarded[STRUCT_COUNT];

static void add_extents(struct field_reader *reader, const struct field_declaration *field)
{
    struct guarded_struct *const whole = (struct guarded_struct *)reader;
    struct extent *const next = whole->extents + whole->extent_count;
    const size_t start = field->host_offset;
    if (whole->extent_count > 0 && start < next[-1].end) {
        return; /* a later member of a STRUCTS */
    }
    if (field->kind == FIELD_SPLIT) {
        const size_t high = start + field->host_stride;
        next[0] = (struct extent){field->name, "_lo", start, start + field->count, 1};
        next[1] = (struct extent){field->name, "_hi", high, high + field->count, 1};
        ++whole->extent_count;
    } else if (field->is_array) {
        *next = (struct extent){field->name, "", start, start + field->host_stride * field->count,
                                field->host_stride};
    } else {
        *next = (struct extent){field->name, "", start, start + field->width,
                                field->kind == FIELD_DIGITS};
    }
    ++whole->extent_count;
}

static void skip_entry(struct field_reader *reader, const char *name, uint32_t count)
{
    (void)reader, (void)name, (void)count;
}

static void add_redzone(struct guarded_struct *whole, size_t start, size_t size)
{
    for (size_t at = start; at < start + size; ++at) {
        const size_t offset = at - at % sizeof(uint64_t);
        if (whole->word_count == 0 || whole->words[whole->word_count - 1].offset != offset) {
            whole->words[whole->word_count++] = (struct canary_word){offset, 0};
        }
        ((uint8_t *)&whole->words[whole->word_count - 1].mask)[at - offset] = 0xFF;
    }
}

/* The traced module's memcpy would take these for the game's accesses. */
typedef uint64_t aliased_word __attribute__((may_alias));

static aliased_word *word_at(const struct guarded_struct *whole, const struct canary_word *word)
{
    return (aliased_word *)(whole->bytes + word->offset);
}

static void fill_canaries(const struct guarded_struct *whole)
{
    for (size_t at = 0; at < whole->word_count; ++at) {
        const struct canary_word *const word = &whole->words[at];
        *word_at(whole, word) = (*word_at(whole, word) & ~word->mask) | (CANARIES & word->mask);
    }
}

static void guard(struct guarded_struct *whole, const char *name, void *bytes, size_t size,
                  void (*list)(struct field_reader *reader))
{
    *whole =
        (struct guarded_struct){{add_extents, skip_entry},
                                name,
                                bytes,
                                .extents = malloc(size * sizeof *whole->extents),
                                .room = calloc(size, sizeof *whole->room),
                                .words = malloc(size / sizeof(uint64_t) * sizeof *whole->words)};
    if (whole->extents == NULL || whole->room == NULL || whole->words == NULL) {
        abort();
    }
    list(&whole->reader);
    for (size_t nth = 0; nth < whole->extent_count; ++nth) {
        const struct extent extent = whole->extents[nth];
        add_redzone(whole, extent.start - extent.redzone, extent.redzone);
        add_redzone(whole, extent.end, extent.redzone);
        for (size_t at = extent.start; at < extent.end; ++at) {
            whole->room[at] = (uint16_t)(extent.end - at);
        }
    }
    fill_canaries(whole);
    whole->size = size;
}

void redzones_begin(const struct module_game *game)
{
    if (game->has_redzones) {
        guard(&redzones_guarded[STATE], "game", game->state, game->state_size, game->list_state);
        guard(&redzones_guarded[DATA], "data", game->data, game->data_size, game->list_data);
    }
}

__attribute__((destructor)) static void free_tables(void)
{
    for (size_t at = 0; at < STRUCT_COUNT; ++at) {
        free(redzones_guarded[at].extents);
        free(redzones_guarded[at].room);
        free(redzones_guarded[at].words);
    }
}

/* The field that holds a byte, or whose redzone does, or else the one before it. */
static const struct extent *extent_at(const struct guarded_struct *whole, size_t offset)
{
    const struct extent *extent = whole->extents + whole->extent_count - 1;
    while (extent > whole->extents && extent->start - extent->redzone > offset) {
        --extent;
    }
    return extent;
}

static void stop_at(const struct guarded_struct *whole, size_t offset, const char *culprit,
                    const char *file, uint32_t line)
{
    const struct extent *const extent = extent_at(whole, offset);
    char message[256];
    snprintf(message, sizeof message, "stops: %s runs %s of %s.%s%s", culprit,
             offset < extent->start ? "off the start" : "past the end", whole->name, extent->name,
             extent->suffix);
    module_hooks.stop(file != NULL ? FAULT_OUT_OF_BOUNDS : FAULT_POINTER_OVERRUN, message, file,
                      line);
}

static uint64_t changed_canaries(const struct guarded_struct *whole, const struct canary_word *word)
{
    return (*word_at(whole, word) ^ CANARIES) & word->mask;
}

static void check_canaries(const struct guarded_struct *whole)
{
    size_t at = 0;
    while (at < whole->word_count && changed_canaries(whole, &whole->words[at]) == 0) {
        ++at;
    }
    if (at < whole->word_count) {
        const struct canary_word *const word = &whole->words[at];
        const uint64_t changed = changed_canaries(whole, word);
        size_t byte = 0;
        while (((const uint8_t *)&changed)[byte] == 0) {
            ++byte;
        }
        stop_at(whole, word->offset + byte, "a pointer", NULL, 0);
    }
}

void redzones_check_canaries(bool includes_data)
{
    check_canaries(&redzones_guarded[STATE]);
    if (includes_data) {
        check_canaries(&redzones_guarded[DATA]);
    }
}

void redzones_check_number(const void *address, size_t size, const void *caller)
{
    size_t offset = 0;
    const struct guarded_struct *const whole = struct_at((uintptr_t)address, &offset);
    if (whole == NULL) {
        return;
    }
    for (size_t at = offset; at < offset + size && at < whole->size; ++at) {
        if (whole->room[at] != 0) {
            return;
        }
    }
    trace_overrun(caller);
    stop_at(whole, offset, "a pointer", NULL, 0);
}

void redzones_check_range(const void *address, size_t size, const void *caller)
{
    size_t offset = 0;
    const struct guarded_struct *const whole = struct_at((uintptr_t)address, &offset);
    if (whole == NULL || size <= whole->room[offset] || (offset == 0 && size == whole->size)) {
        return;
    }
    for (size_t at = offset; at < offset + size; at += whole->room[at]) {
        if (at == whole->size || whole->room[at] == 0) {
            trace_overrun(caller);
            stop_at(whole, at, "a pointer", NULL, 0);
        }
    }
}

/* Never, in a game that has opted out of the sanitizer. */
static bool are_poisoned;
static bool were_poisoned; /* before a call that takes a whole struct */

#ifdef POISONS_REDZONES
static void explain_report(const char *report)
{
    (void)report;
    size_t offset = 0;
    if (struct_at((uintptr_t)__asan_get_report_address(), &offset) != NULL) {
        fputs("twin64: that access is outside an array of `game` or `data`. A game that treats "
              "either struct as plain bytes needs DEFINITIONS TWIN64_NO_REDZONES\n",
              stderr);
    }
}

void redzones_poison(bool is_poisoned)
{
    are_poisoned = is_poisoned;
    __asan_set_error_report_callback(is_poisoned ? explain_report : NULL);
    for (const struct guarded_struct *whole = redzones_guarded;
         whole < redzones_guarded + STRUCT_COUNT; ++whole) {
        if (is_poisoned) {
            ASAN_POISON_MEMORY_REGION(whole->bytes, whole->size);
            for (size_t at = 0; at < whole->extent_count; ++at) {
                const struct extent extent = whole->extents[at];
                ASAN_UNPOISON_MEMORY_REGION(whole->bytes + extent.start, extent.end - extent.start);
            }
        } else {
            ASAN_UNPOISON_MEMORY_REGION(whole->bytes, whole->size);
        }
    }
}
#endif

bool twin64_check_span(uintptr_t address, size_t size, size_t room, const char *function,
                       const char *file, uint32_t line)
{
    size_t offset = 0;
    const struct guarded_struct *const whole = struct_at(address, &offset);
    if (whole == NULL && size > room) {
        char message[128];
        snprintf(message, sizeof message,
                 "stops: %s of %u bytes runs past the end of an array with room for %u", function,
                 (unsigned)size, (unsigned)room);
        module_hooks.stop(FAULT_OUT_OF_BOUNDS, message, file, line);
    }
    if (whole == NULL || size <= whole->room[offset]) {
        return false;
    }
    if (offset != 0 || size != whole->size) {
        stop_at(whole, offset, function, file, line);
    }
    were_poisoned = are_poisoned;
    redzones_poison(false);
    redzones_check_canaries(true);
    return true;
}

void twin64_restore_redzones(void)
{
    fill_canaries(&redzones_guarded[STATE]);
    fill_canaries(&redzones_guarded[DATA]);
    redzones_poison(were_poisoned);
}
