/* The encoder for <twin64/runs.h>. */
#ifndef SIM_SDK_PACK_RUNS_H
#define SIM_SDK_PACK_RUNS_H

#include <stddef.h>
#include <stdint.h>

/* Codes a row of up to 127 tiles into `codes`, which has room for count + 2. Returns the size. */
size_t pack_runs(const uint8_t *tiles, uint8_t count, uint8_t *codes);

#endif
