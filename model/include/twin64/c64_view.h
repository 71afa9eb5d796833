/* What a C64 holds after a frame, as the PC reads it from any target. Games do not include this. */
#ifndef TWIN64_C64_VIEW_H
#define TWIN64_C64_VIEW_H

#include <stdbool.h>
#include <stdint.h>

#include <twin64/chips.h>
#include <twin64/raster.h>

#define SID_LOG_SIZE 256

struct sid_log {
    uint16_t count;
    struct sid_event {
        uint8_t reg;
        uint8_t value;
    } writes[SID_LOG_SIZE];
};

/* What the port writes, and so no comparison may judge: 0xFF where it does, else 0. */
struct port_owned {
    uint8_t cells[SCREEN_SIZE]; /* figures, and sprite pointers that the raster list drives */
    uint8_t vic[VIC_REGISTER_COUNT];
    bool picture; /* while this frame is shown: it is a load */
};

struct c64_view {
    const uint8_t *bank;   /* BANK_SIZE bytes, valid from BANK_FIRST_OF(has_bitmap) */
    const uint8_t *colour; /* SCREEN_CELLS bytes; the high four bits are noise */
    const uint8_t *vic;    /* VIC_REGISTER_COUNT bytes; unused bits are noise */
    const uint8_t *sid;    /* SID_REGISTER_COUNT bytes, as last written */
    const struct raster_lists *raster;
    const struct sid_log *sid_log;  /* this frame's writes in order; NULL if the target has none */
    const struct port_owned *owned; /* only the host knows; NULL elsewhere */
    bool has_bitmap;
    const uint8_t *cia2; /* its first three registers, which choose the bank; NULL on the host */
    uint8_t own_bank;    /* 0-3: the one that `bank` is */
};

#endif
