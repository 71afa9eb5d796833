/* The PC's side of unrolled.h: in place of code, the game's memory holds what to copy. */
#include <twin64/unrolled.h>

#include <string.h>

#include <twin64/port.h>

void unrolled_prepare_within(uint8_t *code, size_t room, uint8_t *to, const uint8_t *from,
                             uint16_t count)
{
    port_check(UNROLLED_SIZE(count) <= room,
               "unrolled_prepare is given more bytes to copy than the UNROLLED_SIZE of its array");
    port_check((uintptr_t)to <= (uintptr_t)from || (uintptr_t)to >= (uintptr_t)from + count,
               "an unrolled copy would write over bytes that it has yet to read");
    struct unrolled copy = {.from = from, .count = count};
    copy.to = to;
    memcpy(code, &copy, sizeof copy);
}

void unrolled_copy(const uint8_t *code)
{
    struct unrolled copy;
    memcpy(&copy, code, sizeof copy);
    port_check(copy.to != NULL, "unrolled_copy comes before its unrolled_prepare");
    if (copy.to != NULL) {
        memmove(copy.to, copy.from, copy.count);
    }
}
