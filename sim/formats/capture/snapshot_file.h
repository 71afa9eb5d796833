/* A snapshot that VICE saved (.vsf): a header, and then a named module for each part. */
#ifndef SIM_FORMATS_CAPTURE_SNAPSHOT_FILE_H
#define SIM_FORMATS_CAPTURE_SNAPSHOT_FILE_H

#include "formats/capture/dump.h"

#define SNAPSHOT_FILE_MAX_SIZE (64 << 20) /* with room for the largest RAM expansions */

bool snapshot_file_is_one(const uint8_t *bytes, size_t size);

/* Its 64 KiB of RAM. The chips' modules change with VICE's version, and are left alone. */
bool snapshot_file_read_memory(const struct buffer *file, struct dump *dump, struct error *error);

/* These point into the file. */
struct snapshot_memories {
    const uint8_t *ram;
    const uint8_t *expansion_registers;
    const uint8_t *expansion;
};

/* Of a machine whose RAM expansion has at least that many bytes. */
bool snapshot_file_find_memories(const struct buffer *file, size_t expansion_size,
                                 struct snapshot_memories *memories, struct error *error);

/* The low 32 bits of the count of cycles since power on. */
bool snapshot_file_read_clock(const struct buffer *file, uint32_t *clock, struct error *error);

#endif
