/* The PC's side of shift.h: in place of code, the game's memory holds what to move. */
#include <twin64/shift.h>

#include <string.h>

void shift_prepare(uint8_t *code, uint8_t *bytes, uint16_t count)
{
    struct shift shift = {.count = count};
    shift.bytes = bytes;
    memcpy(code, &shift, sizeof shift);
}

void shift_run(const uint8_t *code, uint8_t source, uint8_t first)
{
    struct shift shift;
    memcpy(&shift, code, sizeof shift);
    memmove(shift.bytes + 1, shift.bytes + source, shift.count - 1U);
    shift.bytes[0] = first;
}
