/* Where Stella is on this machine. */
#ifndef SIM_TARGET_STELLA_FIND_H
#define SIM_TARGET_STELLA_FIND_H

#include "base/error.h"

#ifdef __APPLE__
#define STELLA_CAN_RUN false
#else
#define STELLA_CAN_RUN true
#endif

/* The Stella to run: the one named, or that of TWIN64_STELLA, or the one on PATH. */
char *stella_find(const char *program, struct error *error);

#endif
