/* The C64's side of unrolled.h. */
#include <twin64/unrolled.h>

enum opcode {
    LDA_ABSOLUTE = 0xAD,
    STA_ABSOLUTE = 0x8D,
    RTS = 0x60
};

struct move {
    uint8_t load;
    const uint8_t *from;
    uint8_t store;
    uint8_t *to;
};

void unrolled_prepare(uint8_t *code, uint8_t *to, const uint8_t *from, uint16_t count)
{
    register struct move *move = (struct move *)code;

    for (; count != 0; --count) {
        move->load = LDA_ABSOLUTE;
        move->from = from++;
        move->store = STA_ABSOLUTE;
        move->to = to++;
        ++move;
    }
    move->load = RTS;
}
