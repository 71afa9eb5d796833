#include "target/roms.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "hardware/cpu/instruction.h"

enum {
    SPARE_ROOM = 0xF700, /* in the free KERNALs of 2021 to 2025 */
    SPARE_SIZE = 128
};

/* Points $F3 at the colours of the screen line that $D1 points at. */
static const uint8_t update_colour_pointer[] = {
    OP_lda_ZP, 0xD2,      OP_and_IMM, 0x03,      OP_ora_IMM, 0xD8,          OP_sta_ZP,
    0xF4,      OP_lda_ZP, 0xD1,       OP_sta_ZP, 0xF3,       OP_rts_IMPLIED};

/* Takes the first key of the buffer at $0277 into A and Y. There are $C6 of them. */
static const uint8_t read_key[] = {OP_sei_IMPLIED, OP_ldy_ABS, 0x77, 0x02, OP_ldx_IMM, 0xF7,
                                   /* With X from -9 to -1, the other nine move down. */
                                   OP_lda_ABSX, 0x81, 0x01, OP_sta_ABSX, 0x80, 0x01, OP_inx_IMPLIED,
                                   OP_bne_REL, 0xF7, OP_dec_ZP, 0xC6, OP_cli_IMPLIED,
                                   OP_clc_IMPLIED, OP_tya_IMPLIED, OP_rts_IMPLIED};

/* The free KERNAL restores the registers at the end of its IRQ handler. */
static const uint8_t leave_nmi[] = {OP_jmp_ABS, 0x81, 0xEA};

static const struct entry_point {
    uint16_t address;
    uint8_t found[2]; /* there in the free KERNAL, which is how that is recognised */
    /* Its own code around the address, which ends in a jump or a return and is moved away. */
    uint16_t moved;
    uint8_t moved_size;
    const uint8_t *code;
    uint8_t size;
} entry_points[] = {
    {0xEA24, {0xC4, 0xA7}, 0xEA15, 28, update_colour_pointer, sizeof update_colour_pointer},
    {0xE5B4, {0xA9, 0x14}, 0xE5B1, 24, read_key, sizeof read_key},
    {0xFEBC, {0x02, 0xE6}, 0xFEB9, 7, leave_nmi, sizeof leave_nmi}};

/* Its code for files on the serial bus, which is at other addresses in each release. */
static const struct repair {
    uint8_t found[5];
    uint8_t offset;
    uint8_t size;
    uint8_t code[25];
} repairs[] = {
    /* CHKIN refuses the file numbered 1. */
    {{OP_lda_ABSY, 0x59, 0x02, OP_cmp_IMM, 0x01}, 4, 1, {0x00}},
    /* CHKIN and CHKOUT send the file's number, and not its secondary address. */
    {{OP_lda_ABSY, 0x59, 0x02, OP_ora_IMM, 0x60}, 1, 1, {0x6D}},
    /* CIOUT holds a byte back at $95, but it is sent from $A4. */
    {{OP_pha_IMPLIED, OP_lda_ZP, 0x94, OP_bne_REL, 0x07}, 10, 1, {0xA4}},
    /* CLOSE never reaches the drive. This does LISTEN, SECOND and UNLSN, and goes on as it did. */
    {{OP_lda_ABSY, 0x6D, 0x02, OP_cmp_IMM, 0x60},
     3,
     22,
     {OP_bmi_REL,  20,   OP_lda_ABSY, 0x63,       0x02, OP_jsr_ABS,    0xB1, 0xFF,
      OP_lda_ABSY, 0x6D, 0x02,        OP_and_IMM, 0x0F, OP_ora_IMM,    0xE0, OP_jsr_ABS,
      0x93,        0xFF, OP_jsr_ABS,  0xAE,       0xFF, OP_nop_IMPLIED}}};

static void repair_files(uint8_t *kernal)
{
    for (const struct repair *repair = repairs; repair < repairs + COUNT_OF(repairs); ++repair) {
        for (size_t at = 0; at + repair->offset + sizeof repair->code <= ROM_SIZE; ++at) {
            if (memcmp(kernal + at, repair->found, sizeof repair->found) == 0) {
                memcpy(kernal + at + repair->offset, repair->code, repair->size);
            }
        }
    }
}

static bool is_free_kernal(const uint8_t *kernal)
{
    bool is_known =
        memcmp(kernal + SPARE_ROOM % ROM_SIZE, (uint8_t[SPARE_SIZE]){0}, SPARE_SIZE) == 0;
    for (size_t at = 0; at < COUNT_OF(entry_points); ++at) {
        const struct entry_point *const entry = &entry_points[at];
        is_known &= memcmp(kernal + entry->address % ROM_SIZE, entry->found, 2) == 0;
    }
    return is_known;
}

/* Copies code to `*spare`, and leaves a jump to it at `from`. */
static void divert(uint8_t *kernal, uint16_t from, const uint8_t *code, uint8_t size,
                   uint16_t *spare)
{
    memcpy(kernal + *spare % ROM_SIZE, code, size);
    memcpy(kernal + from % ROM_SIZE,
           (uint8_t[]){OP_jmp_ABS, (uint8_t)*spare, (uint8_t)(*spare >> 8)}, 3);
    *spare += size;
}

static bool read_rom(const char *path, uint8_t *rom, size_t size, struct error *error)
{
    struct buffer file;
    const bool ok = file_read(path, size, &file, error);
    if (ok) {
        memcpy(rom, file.bytes, file.size);
        free(file.bytes);
    } else {
        error->status = STATUS_NO_TOOL;
    }
    return ok;
}

static bool read_kernal(uint8_t *kernal, const struct vice_files *files, bool *is_free,
                        struct error *error)
{
    if (!read_rom(files->roms[ROM_KERNAL], kernal, ROM_SIZE, error)) {
        return false;
    }
    *is_free = is_free_kernal(kernal);
    uint16_t spare = SPARE_ROOM;
    for (size_t at = 0; *is_free && at < COUNT_OF(entry_points); ++at) {
        const struct entry_point *const entry = &entry_points[at];
        divert(kernal, entry->moved, kernal + entry->moved % ROM_SIZE, entry->moved_size, &spare);
        divert(kernal, entry->address, entry->code, entry->size, &spare);
    }
    if (*is_free) {
        repair_files(kernal);
    }
    return true;
}

bool roms_read(struct roms *roms, const struct vice_files *files, struct error *error)
{
    bool is_free = false;
    return read_kernal(roms->kernal, files, &is_free, error) &&
           read_rom(files->roms[ROM_BASIC], roms->basic, sizeof roms->basic, error) &&
           read_rom(files->roms[ROM_CHARGEN], roms->characters, sizeof roms->characters, error);
}

bool roms_write_kernal(struct vice_files *files, const char *folder, struct error *error)
{
    uint8_t kernal[ROM_SIZE];
    bool is_free = false;
    const bool ok = read_kernal(kernal, files, &is_free, error);
    if (!is_free) {
        return ok;
    }
    files->repaired_kernal = memory_printf("%s/kernal", folder);
    return file_write(files->repaired_kernal, kernal, sizeof kernal, error);
}
