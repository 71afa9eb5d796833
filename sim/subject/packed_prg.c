#include "subject/packed_prg.h"

#include <string.h>

#include "base/model.h"

#include "formats/deflate.h"

/* Offsets in the file, as unpacker.s has them. */
enum {
    LOAD_ADDRESS = 0x0801,
    SIGNATURE = 17,
    PACKED_SIZE = 21,
    HEADER_END = 23
};

bool packed_prg_is(const struct buffer *prg)
{
    return prg->size > HEADER_END && memcmp(prg->bytes + SIGNATURE, "T64Z", 4) == 0;
}

bool packed_prg_make(struct buffer *packed, const struct buffer *head, const struct buffer *plain,
                     struct error *error)
{
    *packed = (struct buffer){0};
    if (!packed_prg_is(head) || number_at(plain->bytes, 2) != LOAD_ADDRESS) {
        return FAIL(error, STATUS_BAD_INPUT, "only a PRG that loads at $0801 can be packed");
    }
    const size_t head_size = head->size - number_at(head->bytes + PACKED_SIZE, 2);
    buffer_append(packed, head->bytes, head_size);
    deflate_append(packed, plain->bytes + 2, plain->size - 2);
    packed->bytes[PACKED_SIZE] = (uint8_t)(packed->size - head_size);
    packed->bytes[PACKED_SIZE + 1] = (uint8_t)((packed->size - head_size) >> 8);
    return LOAD_ADDRESS + packed->size - 2 <= C64_VIC ||
           FAIL(error, STATUS_BAD_INPUT, "the packed PRG would load over the chips at $D000");
}

bool packed_prg_unpack(struct buffer *plain, const struct buffer *packed, struct error *error)
{
    const size_t size = number_at(packed->bytes + PACKED_SIZE, 2);
    *plain = (struct buffer){memory_new(C64_MEMORY_SIZE, 1), 2, C64_MEMORY_SIZE};
    memcpy(plain->bytes, packed->bytes, 2);
    if (size < packed->size - HEADER_END) {
        plain->size += deflate_unpack(plain->bytes + 2, C64_MEMORY_SIZE - LOAD_ADDRESS,
                                      packed->bytes + packed->size - size, size);
    }
    return plain->size > 2 || FAIL(error, STATUS_BAD_INPUT, "is cut off or damaged");
}
