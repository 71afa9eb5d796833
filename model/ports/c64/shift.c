/*
 * The C64's side of shift.h. Each byte's successor is loaded before the byte is stored, in turn
 * through A and Y, so one piece of code goes either way: X says where the loads look.
 */
#include <twin64/shift.h>

enum opcode {
    LDA_ABSOLUTE_X = 0xBD,
    LDY_ABSOLUTE_X = 0xBC,
    STA_ABSOLUTE = 0x8D,
    STY_ABSOLUTE = 0x8C,
    RTS = 0x60
};

struct move {
    uint8_t load;
    const uint8_t *from;
    uint8_t store;
    uint8_t *to;
};

void shift_prepare(uint8_t *code, uint8_t *bytes, uint16_t count)
{
    register struct move *move = (struct move *)code;
    register uint8_t *byte = bytes;
    uint8_t is_in_a = 1;

    for (; count != 0; --count) {
        move->load = is_in_a ? LDY_ABSOLUTE_X : LDA_ABSOLUTE_X;
        move->from = count != 1 ? byte : code; /* the last has no successor, and loads itself */
        move->store = is_in_a ? STA_ABSOLUTE : STY_ABSOLUTE;
        move->to = byte++;
        is_in_a ^= 1;
        ++move;
    }
    move->load = RTS;
}
