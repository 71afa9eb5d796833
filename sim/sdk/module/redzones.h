/*
 * Catches a pointer that leaves an array of `game` or `data`, by the redzones of <twin64/state.h>.
 *
 * A write changes the canary that fills them. A read gives the PC another value than the C64, so
 * the two diverge if it matters. The traced module then finds the line of either, since it checks
 * every access. memcpy and its kin are checked at once, through libc/string.h.
 */
#ifndef SIM_SDK_MODULE_REDZONES_H
#define SIM_SDK_MODULE_REDZONES_H

#include <twin64/module.h>

#include "module/sanitizer.h"

/* Call it before game_init. Until then, and for a game without redzones, nothing is checked. */
void redzones_begin(const struct module_game *game);

/* Each stops the game at an overrun. `caller` is the code of the access, or NULL. */
void redzones_check_canaries(bool includes_data);
void redzones_check_range(const void *address, size_t size, const void *caller);
/* A compiler may load two neighbouring fields at once, so this one stops only if it touches none.
 */
void redzones_check_number(const void *address, size_t size, const void *caller);

/* For AddressSanitizer, and only while the game runs, so that twin64 may copy the structs whole. */
#if defined(TWIN64_SANITIZED) && defined(__SANITIZE_ADDRESS__)
#define POISONS_REDZONES
void redzones_poison(bool is_poisoned);
#else
#define redzones_poison(is_poisoned) ((void)(is_poisoned))
#endif

#endif
