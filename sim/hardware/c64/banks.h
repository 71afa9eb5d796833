/*
 * The processor's port, and the RAM, ROMs and I/O that it chooses among.
 *
 * The fast path sees one flat memory, and copying 20 KiB at every switch would be slow. So a page
 * that can be switched starts closed: it holds its RAM, and is guarded, and each access finds what
 * is really there. A page that is used often is opened: what the processor should see is copied in,
 * and the guard is lifted. A switch closes only the pages that are open.
 */
#ifndef SIM_HARDWARE_C64_BANKS_H
#define SIM_HARDWARE_C64_BANKS_H

#include <stdbool.h>
#include <stdint.h>

enum bus_address {
    PORT_DIRECTION = 0x0000,
    PORT_LINES = 0x0001,
    BASIC_ROM = 0xA000,
    IO_AREA = 0xD000,
    SID_AREA = 0xD400,
    VERDICT_PORT = 0xD7FF, /* where test programs write their result; a mirror of the SID */
    COLOUR_RAM = 0xD800,
    CIA_1 = 0xDC00,
    CIA_2 = 0xDD00,
    EXPANSION_AREA = 0xDE00,
    KERNAL_ROM = 0xE000,
    KERNAL_CALLS = 0xFF81,
    KERNAL_CALLS_END = 0xFFF6
};

enum {
    ROM_SIZE = 0x2000,
    IO_SIZE = 0x1000,
    SWITCHED_PAGES = 0x60 /* from BASIC_ROM on */
};

struct roms {
    uint8_t kernal[ROM_SIZE];
    uint8_t basic[ROM_SIZE];
    uint8_t characters[IO_SIZE];
};

enum view {
    VIEW_RAM,
    VIEW_ROM,
    VIEW_IO
};

struct banks {
    uint8_t direction;
    uint8_t output;
    uint8_t charge;        /* what each line was last driven to, which an unconnected one keeps */
    uint64_t fades_at[2];  /* for lines 6 and 7 */
    uint8_t under_port[2]; /* RAM, which a write to the port fills with what is on the bus */
    uint8_t views[16];     /* enum view, for each 4 KiB */
    uint16_t open[16];     /* for each 4 KiB, a bit for each page */
    uint8_t uses[SWITCHED_PAGES]; /* of a closed page */
    uint8_t video_bytes[256];     /* enum video_bytes, for each page */
    uint32_t video_choice;        /* what those were last marked for */
    uint8_t vic_bank;
    uint8_t io[IO_SIZE];                      /* colour RAM and the last writes, while closed */
    uint8_t hidden_ram[SWITCHED_PAGES * 256]; /* under an open page of ROM or I/O */
};

struct machine;

void banks_power_on(struct machine *machine);
void banks_write_port(struct machine *machine, uint16_t address, uint8_t value);
void banks_fade_port(struct machine *machine); /* when the clock reaches a `fades_at` */

/* Counts an access by way of the bus, and may open the page. */
void banks_use(struct machine *machine, uint16_t address);

/* If I/O is switched in, opens the pages with the VIC-II's and the SID's registers and colour RAM.
 */
void banks_open_io(struct machine *machine);

/* After the VIC-II gets or loses its memory, or a restore. */
void banks_refresh(struct machine *machine);

/* After a write that may change what the VIC-II fetches. */
void banks_update_video(struct machine *machine);

/* A write to RAM that is guarded, perhaps because the VIC-II must see what was there first. */
void banks_write_ram(struct machine *machine, uint16_t address, uint8_t value);

static inline enum view banks_view(const struct banks *banks, uint16_t address)
{
    return (enum view)banks->views[address / 0x1000];
}

static inline bool banks_is_open(const struct banks *banks, uint16_t address)
{
    return banks->open[address / 0x1000] >> address / 256 % 16 & 1;
}

#endif
