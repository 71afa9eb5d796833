/* The C64's side of unpack.h. */
#include <twin64/unpack.h>

#include <twin64/timing.h>

/* From cc65's library. Its <zlib.h> is not included, since the PC's lint would read another. */
unsigned inflatemem(uint8_t *to, const uint8_t *from);

void(unpack)(uint8_t *to, const uint8_t *packed)
{
    frame_mark_load();
    inflatemem(to, packed + UNPACK_HEAD_SIZE);
}
