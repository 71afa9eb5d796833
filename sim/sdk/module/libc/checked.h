/*
 * This folder comes first on a game's include path. Each header includes the C library's own, and
 * then puts macros in the place of some of its functions. These are what the macros call.
 */
#ifndef SIM_SDK_MODULE_LIBC_CHECKED_H
#define SIM_SDK_MODULE_LIBC_CHECKED_H

#include <stddef.h>
#include <stdint.h>

/* The bytes from a pointer to the end of its variable, if the compiler can tell; else SIZE_MAX. */
#if __has_builtin(__builtin_dynamic_object_size)
#define TWIN64_ROOM(pointer) __builtin_dynamic_object_size(pointer, 0)
#else
#define TWIN64_ROOM(pointer) __builtin_object_size(pointer, 0)
#endif

/*
 * Stops the game if the bytes run out of that room, or out of a field of `game` or `data`. True if
 * they are all of either struct: that is allowed, and twin64_restore_redzones must follow it.
 */
_Bool twin64_check_span(uintptr_t address, size_t size, size_t room, const char *function,
                        const char *file, uint32_t line);
void twin64_restore_redzones(void);

/*
 * The C library is not traced. module/traced has what games mostly use of it. For the rest of what
 * cc65 also has, the traced module tells twin64 of the call, so that no proof rests on it.
 */
void twin64_note_untraced(const char *function, _Bool writes);
#define TWIN64_READS(function, ...) (twin64_note_untraced(#function, 0), (function)(__VA_ARGS__))
#define TWIN64_WRITES(function, ...) (twin64_note_untraced(#function, 1), (function)(__VA_ARGS__))

#endif
