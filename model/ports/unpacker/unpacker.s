; Makes a PRG unpack itself. It moves its own code, and then the packed bytes, to the top of memory,
; inflates those to $0801 with cc65's inflatemem, and starts the game as RUN would have.
; sim/subject/packed_prg.c fills in `packed_size`, and appends the bytes.

        .include "twin64/c_sp.inc"
        .import _inflatemem, __CODE_LOAD__, __HEAD_LAST__, __TOP_START__
        .importzp ptr1, ptr2

CPU_PORT        = $01
BANKS_ALL_RAM   = $34
BANKS_RAM_AND_IO = $35
NMI_VECTOR      = $FFFA
PROGRAM         = $0801
PROGRAM_ENTRY   = 2061
CODE_PAGES      = 3

        .segment "LOADADDR"
        .addr PROGRAM

        .segment "STARTUP"
        .addr basic_end
        .word 64
        .byte $9E, "2061", 0            ; SYS 2061
basic_end:
        .word 0

        jmp start
        .byte "T64Z"
packed_size:
        .word 0

start:  sei
        ldx #$FF
        txs
        inx
@code:  .repeat CODE_PAGES, page
        lda __CODE_LOAD__ + 256 * page,x
        sta __TOP_START__ + 256 * page,x
        .endrepeat
        inx
        bne @code
        .assert __HEAD_LAST__ - __CODE_LOAD__ <= 256 * CODE_PAGES, lderror, "the unpacker has outgrown CODE_PAGES"
        lda #<ignore_restore_key
        sta NMI_VECTOR
        lda #>ignore_restore_key
        sta NMI_VECTOR + 1
        lda #BANKS_ALL_RAM
        sta CPU_PORT

; By whole pages, the last first, since the two places may overlap.
        lda #<__HEAD_LAST__
        sta ptr1
        lda #>__HEAD_LAST__
        clc
        adc packed_size + 1
        sta ptr1 + 1
        ldy #0
        sty ptr2
        lda #>__TOP_START__
        sta ptr2 + 1
        ldx packed_size + 1
        inx
@page:  dec ptr2 + 1
@byte:  dey
        lda (ptr1),y
        sta (ptr2),y
        tya
        bne @byte
        dec ptr1 + 1
        dex
        bne @page
        jmp unpack

        .segment "CODE"
unpack: lda #<destination               ; the whole of the C stack is inflatemem's first argument
        sta c_sp
        lda #>destination
        sta c_sp + 1
        lda ptr2
        ldx ptr2 + 1
        jsr _inflatemem
        lda #BANKS_RAM_AND_IO           ; the port wants no ROM, and this code lies under one
        sta CPU_PORT
        jmp PROGRAM_ENTRY

destination:
        .addr PROGRAM

ignore_restore_key:
        rti
