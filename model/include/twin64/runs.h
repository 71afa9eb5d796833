/*
 * Run-length coded rows of tiles.
 *
 *   RUNS_REPEAT + n, tile   n equal tiles
 *   n, tiles...             n tiles as they are
 *   0                       the row ends
 */
#ifndef TWIN64_RUNS_H
#define TWIN64_RUNS_H

enum runs_codes {
    RUNS_REPEAT = 0x80,
    RUNS_COUNT = 0x7F
};

#endif
