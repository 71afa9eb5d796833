/*
 * The arrays of `game` and `data`, for <twin64/state.h>. With TWIN64_SANITIZE each has a gap on
 * both sides, so that AddressSanitizer catches a pointer that leaves it. Games do not include this.
 */
#ifndef TWIN64_REDZONES_H
#define TWIN64_REDZONES_H

#if defined(TWIN64_SANITIZED) && !defined(TWIN64_NO_REDZONES)
#include <stdbool.h>
#include <string.h>

/* The sanitizer works in blocks of 8 bytes. */
#define WITH_REDZONES(name, array)                \
    _Alignas(8) uint8_t redzone_before_##name[8]; \
    array _Alignas(8) uint8_t redzone_after_##name[8];

#ifndef TWIN64_TRACED
#define TWIN64_POISONS_REDZONES

/* Returns whether they were poisoned before. */
bool twin64_set_redzones(bool poisoned);

/* A game may still clear, copy or compare the whole of either struct. */
#define ACROSS_REDZONES(function, first, second, size)                                   \
    __extension__({                                                                      \
        const size_t size_ = (size);                                                     \
        const bool reopens_ =                                                            \
            (size_ == sizeof(struct game_state) || size_ == sizeof(struct game_data)) && \
            twin64_set_redzones(false);                                                  \
        __auto_type result_ = (function)(first, second, size_);                          \
        if (reopens_) {                                                                  \
            twin64_set_redzones(true);                                                   \
        }                                                                                \
        result_;                                                                         \
    })
#define memset(to, value, size) ACROSS_REDZONES(memset, to, value, size)
#define memcpy(to, from, size) ACROSS_REDZONES(memcpy, to, from, size)
#define memcmp(one, other, size) ACROSS_REDZONES(memcmp, one, other, size)
#endif
#else
#define WITH_REDZONES(name, array) array
#endif

#endif
