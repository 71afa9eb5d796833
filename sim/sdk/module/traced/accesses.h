/* Passes the traced module's memory accesses on to twin64. */
#ifndef SIM_SDK_MODULE_TRACED_ACCESSES_H
#define SIM_SDK_MODULE_TRACED_ACCESSES_H

#include <stdbool.h>
#include <stddef.h>

#define CALLER __builtin_return_address(0)

#ifdef TWIN64_TRACED
/* Call each before the access. */
void trace_read(const void *address, size_t size, const void *caller);
void trace_write(const void *address, size_t size, const void *caller);

/* Says where the game has touched a redzone. */
void trace_overrun(const void *caller);

/* The game calls a function whose reads, and perhaps `writes`, cannot be followed. */
void trace_untraced_call(const char *function, bool writes, const void *caller);
#else
#define trace_overrun(caller) ((void)(caller))
#define trace_untraced_call(function, writes, caller) ((void)(caller))
#define trace_read(address, size, caller) ((void)(size), (void)(caller))
#define trace_write(address, size, caller) ((void)(caller))
#endif

#endif
