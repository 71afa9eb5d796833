; From RUN to the first frame. It asks nothing of the ROMs, so any set will do.

        .include "port.inc"
        .include "twin64/c_sp.inc"
        .import __BANK__, __STACKSTART__, __ZP_START__, __ZP_SIZE__
        .import __BSS_RUN__, __BSS_SIZE__, __METER_RUN__, __METER_SIZE__, __UNDER_ROM_SIZE__
        .import pushax, pusha, _c64_fill, _port_reset, tune_power_on, _game_init
        .import interrupt_find_beam, interrupt_start, frame_loop
        .forceimport port_batch         ; which only twin64 calls
        .export __STARTUP__ : absolute = 1
        .export _is_ntsc, _c64_bank, _c64_screen, _c64_screen2, _c64_charset, _c64_shapes
        .export _c64_bitmap, _c64_shapes2, _c64_charset2, _c64_colour, _c64_vic, _c64_sid

; As enum bank_layout in chips.h has them.
_c64_bank       := __BANK__
_c64_bitmap     := __BANK__             ; the PRG spans it, with zeros
_c64_shapes2    := __BANK__
_c64_charset2   := __BANK__ + $1800
_c64_screen     := __BANK__ + $2000
_c64_screen2    := __BANK__ + $2400
_c64_charset    := __BANK__ + $2800
_c64_shapes     := __BANK__ + $3000
_c64_vic        := $D000
_c64_sid        := $D400
_c64_colour     := $D800

.macro  clear first, size
        lda #<(first)
        ldx #>(first)
        jsr pushax
        lda #0
        jsr pusha
        lda #<(size)
        ldx #>(size)
        jsr _c64_fill
.endmacro

        .segment "BSS"
_is_ntsc:       .res 1

        .segment "LOADADDR"
        .addr $0801

        .segment "STARTUP"
        .addr basic_end
        .word 64
        .byte $9E, "2061", 0            ; SYS 2061
basic_end:
        .word 0

start:  sei
        cld
        ldx #$FF
        txs
        lda #$7F
        sta CIA1_INTERRUPT
        sta CIA2_INTERRUPT
        bit CIA1_INTERRUPT
        bit CIA2_INTERRUPT
        lda #BANKS_RAM_AND_IO
        sta CPU_PORT

        lda #0
        sta CIA1_DIRECTION_A
        sta CIA1_DIRECTION_B
        ldx #<__ZP_SIZE__
@zero_page:
        sta <(__ZP_START__ - 1),x
        dex
        bne @zero_page
        lda #<__STACKSTART__
        sta c_sp
        lda #>__STACKSTART__
        sta c_sp + 1

        clear _c64_vic, $2F             ; which also blanks the screen until all is ready
        clear _c64_sid, $19
        clear __BSS_RUN__, __BSS_SIZE__
        clear __METER_RUN__ + __METER_SIZE__, __UNDER_ROM_SIZE__
        clear _c64_screen, $2000
        lda #<ignore_restore_key        ; only now, since bank 3 has the vectors
        sta NMI_VECTOR
        lda #>ignore_restore_key
        sta NMI_VECTOR + 1

        lda CIA2_DIRECTION_A
        ora #3
        sta CIA2_DIRECTION_A
        lda CIA2_PORT_A
        and #$FC
        ora #<(3 - __BANK__ / $4000)
        sta CIA2_PORT_A

        jsr detect_model
        jsr interrupt_find_beam
        jsr _port_reset
        jsr tune_power_on
        jsr _game_init
        jsr interrupt_start
        jmp frame_loop

; The last raster line is 311 on PAL, and 261 or 262 on NTSC.
detect_model:
@before_256:
        bit VIC_CONTROL_Y
        bpl @before_256
@from_256:
        bit VIC_CONTROL_Y
        bmi @from_256
@again_before_256:
        bit VIC_CONTROL_Y
        bpl @again_before_256
        ldx #0
@highest:
        txa
        ldx VIC_RASTER
        bit VIC_CONTROL_Y
        bmi @highest
        cmp #<288
        bcs @pal
        inc _is_ntsc
@pal:   rts

ignore_restore_key:
        rti
