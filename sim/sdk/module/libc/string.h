#include_next <string.h>

#ifndef SIM_SDK_MODULE_LIBC_STRING_H
#define SIM_SDK_MODULE_LIBC_STRING_H

#include "checked.h"

/*
 * The struct separates the arguments, which may hold commas of their own. __typeof__ shows a linter
 * the call as it was written.
 */
#define TWIN64_CHECKED(function, first_type, second_type, check_second, ...)                       \
    __extension__({                                                                                \
        const struct {                                                                             \
            first_type first;                                                                      \
            second_type second;                                                                    \
            size_t size;                                                                           \
        } call_ = {__VA_ARGS__};                                                                   \
        const int whole_structs_ = TWIN64_CHECK(function, first) + check_second(function, second); \
        __typeof__((function)(__VA_ARGS__)) result_ =                                              \
            (function)(call_.first, call_.second, call_.size);                                     \
        if (whole_structs_ != 0) {                                                                 \
            twin64_restore_redzones();                                                             \
        }                                                                                          \
        result_;                                                                                   \
    })
#define TWIN64_CHECK(function, argument)                                                  \
    twin64_check_span((uintptr_t)call_.argument, call_.size, TWIN64_ROOM(call_.argument), \
                      #function, __FILE__, __LINE__)
#define TWIN64_SKIP(function, argument) 0

#define TWIN64_CHECKED_STRING(function, start, ...)                              \
    __extension__({                                                              \
        const struct {                                                           \
            char *to;                                                            \
            const char *from;                                                    \
        } call_ = {__VA_ARGS__};                                                 \
        twin64_check_span((uintptr_t)call_.to, (start) + strlen(call_.from) + 1, \
                          TWIN64_ROOM(call_.to), #function, __FILE__, __LINE__); \
        (function)(call_.to, call_.from);                                        \
    })

#undef strcat
#undef strcpy
#undef strncpy
#undef memset
#undef memcpy
#undef memmove
#undef memcmp
#define memset(...) TWIN64_CHECKED(memset, void *, int, TWIN64_SKIP, __VA_ARGS__)
#define memcpy(...) TWIN64_CHECKED(memcpy, void *, const void *, TWIN64_CHECK, __VA_ARGS__)
#define memmove(...) TWIN64_CHECKED(memmove, void *, const void *, TWIN64_CHECK, __VA_ARGS__)
#define memcmp(...) TWIN64_CHECKED(memcmp, const void *, const void *, TWIN64_CHECK, __VA_ARGS__)
#define strcat(...) TWIN64_CHECKED_STRING(strcat, strlen(call_.to), __VA_ARGS__)
#define strcpy(...) TWIN64_CHECKED_STRING(strcpy, 0, __VA_ARGS__)
#define strncpy(...) TWIN64_CHECKED(strncpy, char *, const char *, TWIN64_SKIP, __VA_ARGS__)

#ifdef TWIN64_TRACED
#undef bzero
#undef strcasecmp
#undef strncasecmp
#undef strncat
#undef strpbrk
#undef strrchr
#undef strstr
#define bzero(...) TWIN64_WRITES(bzero, __VA_ARGS__)
#define strncat(...) TWIN64_WRITES(strncat, __VA_ARGS__)
#define strtok(...) TWIN64_WRITES(strtok, __VA_ARGS__)
#define strxfrm(...) TWIN64_WRITES(strxfrm, __VA_ARGS__)
#define strcasecmp(...) TWIN64_READS(strcasecmp, __VA_ARGS__)
#define strcoll(...) TWIN64_READS(strcoll, __VA_ARGS__)
#define strcspn(...) TWIN64_READS(strcspn, __VA_ARGS__)
#define strdup(...) TWIN64_READS(strdup, __VA_ARGS__)
#define strncasecmp(...) TWIN64_READS(strncasecmp, __VA_ARGS__)
#define strpbrk(...) TWIN64_READS(strpbrk, __VA_ARGS__)
#define strrchr(...) TWIN64_READS(strrchr, __VA_ARGS__)
#define strspn(...) TWIN64_READS(strspn, __VA_ARGS__)
#define strstr(...) TWIN64_READS(strstr, __VA_ARGS__)
#endif

#endif
