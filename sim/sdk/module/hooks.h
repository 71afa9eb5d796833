/* The module's side of struct module_hooks, for the frame loops of both machines. */
#ifndef SIM_SDK_MODULE_HOOKS_H
#define SIM_SDK_MODULE_HOOKS_H

#include <twin64/module.h>

#include "base/fault.h"

extern struct module_hooks module_hooks;

#ifdef TWIN64_TRACED
/* Says whose memory accesses follow. */
void trace_phase(enum frame_phase phase);

/* Evaluates the expressions that twin64 may ask for between frames, to trace what they read. */
void trace_expressions(void);
#else
#define trace_phase(phase) ((void)0)
#define trace_expressions() ((void)0)
#endif

#endif
