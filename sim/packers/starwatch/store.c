/* The one block that texts, pictures, actions and sounds share. */
#include <string.h>

#include "packer.h"

uint16_t store_append(struct world *world, const cJSON *item, const uint8_t *bytes, size_t size)
{
    const size_t offset = world->store_size;
    if (size > STORE_SIZE - offset) {
        pack_fail(world->pack, item,
                  "the world is too big for the machine: with this, its packed pictures, actions, "
                  "sounds and texts pass %d bytes",
                  STORE_SIZE);
    }
    memcpy(data.store + offset, bytes, size);
    world->store_size += size;
    return (uint16_t)offset;
}
