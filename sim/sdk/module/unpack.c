/* The PC's side of unpack.h. */
#include <twin64/unpack.h>

#include <string.h>

#include <twin64/timing.h>

#include "module/hooks.h"
#include "module/machine.h"

void unpack_within(uint8_t *to, size_t room, const uint8_t *packed)
{
    /* Through a copy, so that the traced module and the sanitizer see `to` being written. */
    uint8_t plain[UINT16_MAX];
    const size_t packed_size = (size_t)(packed[0] | packed[1] << 8);
    const size_t size = (size_t)(packed[2] | packed[3] << 8);
    frame_mark_load();
    if (size == 0 || packed_size <= UNPACK_HEAD_SIZE ||
        module_hooks.inflate(plain, size, packed + UNPACK_HEAD_SIZE,
                             packed_size - UNPACK_HEAD_SIZE) != size) {
        machine_set_fault("unpack is given an array that is not packed: its name ends in _packed");
    } else if (size > room) {
        machine_set_fault("unpack has %u bytes for an array with room for %u", (unsigned)size,
                          (unsigned)room);
    } else {
        memcpy(to, plain, size);
    }
}
