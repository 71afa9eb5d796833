/* The C64's side of unrolled.h. */
#include <twin64/unrolled.h>

#include <twin64/chips.h>

#ifndef __CC65__
/* The linter reads this file as the PC would, where these two are macros. */
#undef unrolled_prepare
#undef unrolled_prepare_rows
void unrolled_prepare(uint8_t *code, uint8_t *to, const uint8_t *from, uint16_t count);
void unrolled_prepare_rows(uint8_t *code, uint8_t *top, uint8_t rows);
#endif

enum opcode {
    LDA_ABSOLUTE = 0xAD,
    STA_ABSOLUTE = 0x8D,
    LDA_ABSOLUTE_X = 0xBD,
    STA_ABSOLUTE_X = 0x9D,
    LDX_IMMEDIATE = 0xA2,
    DEX = 0xCA,
    BMI = 0x30,
    JMP = 0x4C,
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

/* The end of the loop over the columns, which may be too long for a branch back. */
struct loop_end {
    uint8_t count_down;
    uint8_t branch;
    uint8_t past_jump;
    uint8_t jump;
    const uint8_t *start;
    uint8_t leave;
};

void unrolled_prepare_rows(uint8_t *code, uint8_t *top, uint8_t rows)
{
    register struct move *move = (struct move *)(code + 2);
    register struct loop_end *end;

    code[0] = LDX_IMMEDIATE;
    code[1] = SCREEN_COLUMNS - 1;
    for (; rows != 0; --rows) {
        move->store = STA_ABSOLUTE_X;
        move->to = top;
        top += SCREEN_COLUMNS;
        move->load = LDA_ABSOLUTE_X;
        move->from = top;
        ++move;
    }
    end = (struct loop_end *)move;
    end->count_down = DEX;
    end->branch = BMI;
    end->past_jump = 3;
    end->jump = JMP;
    end->start = code + 2;
    end->leave = RTS;
}
