/* Disk images. The bytes are laid over a good image from its directory's track on. */
#include <stdlib.h>

#include "formats/disk/disk.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    enum {
        DIRECTORY_TRACK = 0x16500
    };
    uint8_t *const image = d64_format("FUZZ").bytes;
    for (size_t at = 0; at < size && at < D64_SIZE; ++at) {
        image[(DIRECTORY_TRACK + at) % D64_SIZE] = bytes[at];
    }
    struct disk disk;
    if (disk_open(&disk, fuzz_file("disk.d64", image, D64_SIZE), &error)) {
        char reply[DRIVE_REPLY_SIZE];
        char name[D64_NAME_SIZE];
        const struct buffer *contents = NULL;
        d64_name(&disk.image, 0, name);
        disk_read(&disk, "*", &contents, reply);
        disk_write(&disk, name, image, 600, reply);
        disk_close(&disk);
    }
    free(image);
    return 0;
}
