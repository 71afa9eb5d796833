/* Disk images. The bytes are laid over a good image from its directory's track on. */
#include "formats/disk/disk.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    enum {
        DIRECTORY_TRACK = 0x16500
    };
    static uint8_t image[D64_SIZE];
    d64_format(image, "FUZZ");
    for (size_t at = 0; at < size && at < D64_SIZE; ++at) {
        image[(DIRECTORY_TRACK + at) % D64_SIZE] = bytes[at];
    }
    struct disk disk;
    if (disk_open(&disk, fuzz_file("disk.d64", image, D64_SIZE), &error)) {
        char reply[DRIVE_REPLY_SIZE];
        disk_write(&disk, disk.count > 0 ? disk.files[0].name : "NEW", image, 600, reply);
        disk_close(&disk);
    }
    return 0;
}
