/* Where things lie on a 1541's disk, for the files that read one. */
#ifndef SIM_FORMATS_DISK_D64_LAYOUT_H
#define SIM_FORMATS_DISK_D64_LAYOUT_H

#include "formats/disk/d64.h"

enum {
    TRACKS = 35, /* that the BAM covers */
    MAX_TRACKS = 42,
    DIRECTORY_TRACK = 18,
    SECTOR_SIZE = 256,
    SECTOR_DATA = 254, /* after the link to the next sector */
    INTERLEAVE = 10,   /* as the drive's own DOS has it */
    NAME_SIZE = 16,
    PADDING = 0xA0,
    BAM_NAME = 0x90,
    ENTRY_SIZE = 32,
    ENTRY_TYPE = 2,
    ENTRY_FIRST = 3,
    ENTRY_NAME = 5,
    ENTRY_BLOCKS = 30,
    ENTRIES_IN_SECTOR = SECTOR_SIZE / ENTRY_SIZE,
    MAX_ENTRIES = 144,
    MAX_SECTORS = D64_MAX_SIZE / (SECTOR_SIZE + 1),
    HEADER_VERSION = 2,
    TYPE_MASK = 0x07,
    TYPE_CLOSED = 0x80,
    TYPE_PRG = 0x82
};

uint8_t *d64_entry(const struct buffer *image, size_t n);
void d64_read_chain(const struct buffer *image, const uint8_t *link, struct buffer *contents);
uint32_t d64_free_blocks(const struct buffer *image);
bool d64_entry_matches(const uint8_t *entry, const char *pattern, bool has_wildcards);

#endif
