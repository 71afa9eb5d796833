; See kernal.h. The serial bus is timed by the processor, so sprites are off while it is in use.

        .include "port.inc"
        .import meter_reset, meter_read, tune_swap_low
        .export _kernal_name, _kernal_begin, _kernal_end, _kernal_open, _kernal_listen_to
        .export _kernal_save, _kernal_read, _kernal_status, _kernal_stop_listening, _kernal_close

BANKS_KERNAL_AND_IO = $36
VIC_SPRITE_ENABLE   = $D015
KERNAL_NMI      = $0318
STATUS          = $90
SAVE_FROM       = $FB                   ; a pointer that the KERNAL leaves to programs
SAVE_BUFFER     = $0400                 ; DRIVE_LOAD_ADDRESS in port.h
DRIVE           = 8

SETMSG  = $FF90
SETLFS  = $FFBA
SETNAM  = $FFBD
OPEN    = $FFC0
CLOSE   = $FFC3
CHKIN   = $FFC6
CLRCHN  = $FFCC
CHRIN   = $FFCF
SAVE    = $FFD8

        .segment "BSS"
_kernal_name:   .res 24
sprites_on:     .res 1

.macro  rom_in
        ldy #BANKS_KERNAL_AND_IO
        sty CPU_PORT
.endmacro

        .segment "CODE"
_kernal_begin:
        jsr tune_swap_low
        lda #0
        sta VIC_INTERRUPT_ENABLE        ; the KERNAL clears the interrupt flag as it pleases
        ldx VIC_SPRITE_ENABLE
        stx sprites_on
        sta VIC_SPRITE_ENABLE
        lda #<ignore_restore_key
        sta KERNAL_NMI
        lda #>ignore_restore_key
        sta KERNAL_NMI + 1
        jsr meter_reset
        lda #TIMER_RUN
        sta CIA2_CONTROL_A
        rom_in
        lda #0
        jsr SETMSG
        jmp rom_out

_kernal_end:
        lda #0
        sta CIA2_CONTROL_A
        jsr meter_read
        jsr tune_swap_low
        lda sprites_on
        sta VIC_SPRITE_ENABLE
        lda #1
        sta VIC_INTERRUPT
        sta VIC_INTERRUPT_ENABLE
        rts

ignore_restore_key:
        rti

; A is the file's number and its channel. Leaves the ROM in.
name_file:
        rom_in
        ldx #DRIVE
        tay
        jsr SETLFS
        ldx #0
        stx STATUS
@length:
        lda _kernal_name,x
        beq @name
        inx
        bne @length
@name:  txa
        ldx #<_kernal_name
        ldy #>_kernal_name
        jmp SETNAM

_kernal_open:
        jsr name_file
        jsr OPEN
        jmp outcome

_kernal_listen_to:
        rom_in
        ldx #0
        stx STATUS
        tax
        jsr CHKIN
        jmp outcome

_kernal_save:
        pha
        lda #1
        jsr name_file
        lda #<SAVE_BUFFER
        sta SAVE_FROM
        lda #>SAVE_BUFFER
        sta SAVE_FROM + 1
        pla
        tax
        ldy #>SAVE_BUFFER
        lda #SAVE_FROM
        jsr SAVE
outcome:
        bcs rom_out
        lda #0
rom_out:
        ldy #BANKS_RAM_AND_IO
        sty CPU_PORT
        ldx #0
        rts

_kernal_read:
        rom_in
        jsr CHRIN
        jmp rom_out

_kernal_status:
        lda STATUS
        ldx #0
        rts

_kernal_stop_listening:
        rom_in
        jsr CLRCHN
        jmp rom_out

_kernal_close:
        rom_in
        jsr CLOSE
        jmp rom_out
