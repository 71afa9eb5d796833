#include "programs.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/random.h"
#include "support/support.h"

enum {
    LOAD_ADDRESS = 0x0801,
    TURNS = 0x02, /* of the main loop, which vary what it writes */
    INTERRUPTS = 0x03,
    SEEN = 0x04,
    SPARE = 0x05,
    GRAPHICS = 0x2000,
    GRAPHICS_END = 0x4000,
    READ_LOG = 0xC000,
    INTERRUPT_LOG = 0xC100,
    ACTIONS = 400
};

struct buffer program_begin(void)
{
    static const uint8_t line[] = {0x01, 0x08, 0x0B, 0x08, 0x40, 0, 0x9E,
                                   '2',  '0',  '6',  '1',  0,    0, 0};
    struct buffer prg = {0};
    buffer_append(&prg, line, sizeof line);
    return prg;
}

uint16_t program_here(const struct buffer *prg)
{
    return (uint16_t)(LOAD_ADDRESS + prg->size - 2);
}

void program_add(struct buffer *prg, uint8_t opcode, uint32_t operand)
{
    const enum mode mode = instruction_of(opcode)->mode;
    operand -= mode == MODE_REL ? program_here(prg) + 2U : 0;
    buffer_append_number(prg, opcode | operand << 8, mode_size(mode));
}

void program_store(struct buffer *prg, uint16_t address, uint32_t value)
{
    program_add(prg, OP_lda_IMM, value);
    program_add(prg, OP_sta_ABS, address);
}

void program_write(struct buffer *prg, const char *path)
{
    struct error error;
    ck_assert_msg(file_write(path, prg->bytes, prg->size, &error), "%s", error.message);
    free(prg->bytes);
}

struct maker {
    struct buffer prg;
    struct random random;
    uint16_t read_flag; /* a subroutine */
};

#define ADD(name, operand) program_add(&maker->prg, OP_##name, operand)
#define PICK(...)        \
    ((const uint16_t[]){ \
        __VA_ARGS__}[below(maker, sizeof((uint16_t[]){__VA_ARGS__}) / sizeof(uint16_t))])

static uint32_t below(struct maker *maker, uint32_t limit)
{
    return random_below(&maker->random, limit);
}

/* Only the bits of `varied` are random, and those of `set` are set. */
static void store_varied(struct maker *maker, uint32_t address, uint32_t varied, uint32_t set)
{
    ADD(lda_ZP, TURNS);
    ADD(eor_IMM, below(maker, 256));
    ADD(and_IMM, varied);
    ADD(ora_IMM, set);
    ADD(sta_ABS, address);
}

static void write_vic(struct maker *maker)
{
    const uint32_t reg =
        below(maker, 2) ? below(maker, 0x2F) : PICK(0x11, 0x11, 0x16, 0x17, 0x18, 0x1C, 0x1D, 0x15);
    const uint32_t set = reg == 0x11 && below(maker, 8) ? 0x10 : reg == 0x1A ? 0x01 : 0;
    /* The stack and the zero page stay out of sight, and the raster interrupt keeps coming. */
    store_varied(maker, 0xD000 + reg, reg == 0x11 ? 0x7F : 0xFF, reg == 0x18 ? 0x84 : set);
}

/* No timer toggles port B: x64sc's toggle depends on when it last caught up. */
static void write_cia(struct maker *maker)
{
    const uint32_t reg = PICK(4, 5, 6, 7, 13, 14, 14, 15, 15);
    const uint32_t cia = PICK(0xDC00, 0xDD00);
    store_varied(maker, cia + reg,
                 reg == 13              ? 0x83
                 : reg == 5 || reg == 7 ? 0x0F
                 : reg == 14            ? 0x1B
                 : reg == 15            ? 0xFB
                                        : 0xFF,
                 reg == 5 || reg == 7 ? 2 : 0);
}

static void read_chip(struct maker *maker)
{
    const uint32_t address = below(maker, 4) ? PICK(0xD011, 0xD012, 0xD019, 0xD01E, 0xD01F, 0xD01E,
                                                    0xD01F, 0xDC01, 0xDC04, 0xDC06, 0xDC0D, 0xDD01,
                                                    0xDD04, 0xDD07, 0xDD0D, 0xDD0E, 0xD800, 0xDE80)
                                             : 0xD000 + below(maker, 0x400);
    ADD(lda_ABS, address);
    const uint32_t place = READ_LOG + below(maker, 256);
    ADD(adc_ABS, place);
    ADD(sta_ABS, place);
}

static void wait_for_something(struct maker *maker)
{
    const uint32_t kind = below(maker, 7);
    ADD(cli_IMPLIED, 0);
    ADD(lda_ZP, INTERRUPTS);
    ADD(sta_ZP, SEEN);
    if (kind == 5) {
        program_store(&maker->prg, 0xDD0E, 0x11);
    }
    ADD(lda_IMM, below(maker, 200));
    const uint16_t top = program_here(&maker->prg);
    if (kind < 2) {
        program_add(&maker->prg, kind == 0 ? OP_lda_ZP : OP_jsr_ABS,
                    kind == 0 ? INTERRUPTS : maker->read_flag);
        ADD(cmp_ZP, SEEN);
        ADD(beq_REL, top);
    } else if (kind == 2) {
        ADD(cmp_ABS, 0xD012);
        ADD(bcs_REL, top);
    } else if (kind == 3) {
        ADD(bit_ABS, 0xD011);
        program_add(&maker->prg, (uint8_t)PICK(OP_bmi_REL, OP_bpl_REL), top);
    } else {
        ADD(lda_ABS, kind == 5 ? 0xDD04U + below(maker, 2) : 0xD012);
        ADD(and_IMM, kind == 5 ? 0xE1 : PICK(0x07, 0x3C));
        ADD(cmp_IMM, kind == 5 ? 0x40 : 4);
        program_add(&maker->prg, kind == 5 ? OP_bcs_REL : OP_bne_REL, top);
    }
}

static void act(struct maker *maker)
{
    const uint32_t kind = below(maker, 40);
    if (kind < 14) {
        write_vic(maker);
    } else if (kind < 17) {
        write_cia(maker);
    } else if (kind < 25) {
        read_chip(maker);
    } else if (kind < 29) {
        const uint32_t address = below(maker, 4) ? GRAPHICS + below(maker, GRAPHICS_END - GRAPHICS)
                                                 : PICK(0x3FFF, 0x39FF, 0xD900);
        store_varied(maker, address, 0xFF, 0);
    } else if (kind < 31) {
        const uint8_t opcode = (uint8_t)PICK(OP_inc_ABS, OP_asl_ABS, OP_dcp_ABS);
        program_add(&maker->prg, opcode,
                    PICK(0xD019, 0xD020, 0xD021, 0xD016, 0xD003, 0xD017, 0xD01E));
    } else if (kind < 32) {
        ADD(ldx_IMM, 0x2D); /* its dummy read clears CIA 1's interrupt */
        ADD(lda_ABSX, 0xDCE0);
    } else if (kind < 33) {
        store_varied(maker, 0xDD00, below(maker, 4) == 0 ? 0x03 : 0, below(maker, 2) ? 0x07 : 0x06);
    } else if (kind < 34) {
        store_varied(maker, 0xDC03, 0x10, 0); /* which pulls the light pen's line low */
    } else if (kind < 37) {
        program_add(&maker->prg,
                    (uint8_t)PICK(OP_sei_IMPLIED, OP_cli_IMPLIED, OP_cli_IMPLIED, OP_nop_IMPLIED),
                    0);
    } else if (kind < 39) {
        ADD(ldx_IMM, 1 + below(maker, 60));
        ADD(dex_IMPLIED, 0);
        ADD(bne_REL, program_here(&maker->prg) - 1U);
    } else if (below(maker, 2)) {
        wait_for_something(maker);
    }
}

/* It keeps what it interrupted, and when. */
static uint16_t add_handler(struct maker *maker, uint16_t flags)
{
    const uint16_t start = program_here(&maker->prg);
    ADD(pha_IMPLIED, 0);
    ADD(adc_ABS, 0xD012);
    ADD(adc_ABS, flags);
    ADD(adc_ABS, flags - 9U);
    ADD(adc_ABS, INTERRUPT_LOG + flags / 256 % 2);
    ADD(sta_ABS, INTERRUPT_LOG + flags / 256 % 2);
    if (flags == 0xDC0D) {
        program_store(&maker->prg, 0xD019, 0x0F);
    }
    ADD(inc_ZP, INTERRUPTS);
    ADD(pla_IMPLIED, 0);
    ADD(rti_IMPLIED, 0);
    return start;
}

static void add_start(struct maker *maker)
{
    struct buffer *const prg = &maker->prg;
    const size_t jump = prg->size + 1;
    ADD(jmp_ABS, 0);
    const uint16_t vectors[] = {add_handler(maker, 0xDD0D), 0, add_handler(maker, 0xDC0D)};
    maker->read_flag = program_here(prg);
    ADD(inc_ZP, SPARE);
    ADD(dec_ZP, SPARE);
    ADD(lda_ZP, INTERRUPTS);
    ADD(rts_IMPLIED, 0);
    prg->bytes[jump] = (uint8_t)program_here(prg);
    prg->bytes[jump + 1] = (uint8_t)(program_here(prg) / 256);
    ADD(sei_IMPLIED, 0);
    program_store(prg, 0x0001, 0x35);
    for (uint16_t at = 0; at < 2 * COUNT_OF(vectors); ++at) {
        program_store(prg, 0xFFFA + at, (uint32_t)vectors[at / 2] >> at % 2 * 8);
    }
    program_store(prg, 0xD01A, 0x01);
    program_store(prg, 0xD011, 0x1B);
    program_store(prg, 0xD018, 0x88);
    program_store(prg, 0xDD05, 0x08);
    ADD(ldx_IMM, 0);
    const uint16_t top = program_here(prg);
    for (uint32_t page = 0; page < 4; ++page) {
        ADD(lda_ABSX, GRAPHICS + 0x1000 + 256 * page);
        ADD(sta_ABSX, 0xD800 + 256 * page);
    }
    ADD(inx_IMPLIED, 0);
    ADD(bne_REL, top);
}

struct buffer program_random(uint64_t seed)
{
    struct maker *const maker = &(struct maker){program_begin(), {seed}, 0};
    add_start(maker);
    const uint16_t top = program_here(&maker->prg);
    for (int action = 0; action < ACTIONS; ++action) {
        act(maker);
    }
    ADD(inc_ZP, TURNS);
    ADD(jmp_ABS, top);
    ck_assert_uint_le(program_here(&maker->prg), GRAPHICS);
    while (program_here(&maker->prg) < GRAPHICS_END) {
        /* A sprite's pointer leads to this data too. Sparse pixels leave some collisions out. */
        const bool is_pointer = program_here(&maker->prg) % 1024 >= 1016;
        const uint32_t bits = below(maker, 256);
        buffer_append_number(&maker->prg,
                             is_pointer                         ? bits | 0x80
                             : seed % 2 || below(maker, 8) == 0 ? bits
                                                                : 0,
                             1);
    }
    return maker->prg;
}
