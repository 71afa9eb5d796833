; The C64's side of tune.h. The file that the build writes for a tune includes this, and defines:
;
;   TUNE_INIT, TUNE_PLAY    the player's entry points
;   TUNE_REGISTERS          how many addresses from $D400 on it writes
;   tune_first, tune_last   its place
;   tune_image              its bytes, if TUNE_IS_COPIED says that the PRG loads them elsewhere
;   tune_low_count          how many addresses below $0400 it uses; tune_low_addresses lists them,
;                           low bytes first, and tune_low_values has their first contents

        .import _game_draw, _music_frame
        .export port_draw, tune_power_on, tune_swap_low
        .export _tune_init, _tune_play, _tune_registers, _tune_blocked, _tune_timer
        ; What twin64 reads.
        .export tune_first, tune_last, tune_low_addresses, tune_low_last

SID                 = $D400
SID_REGISTER_COUNT  = 25
tune_low_last       = tune_low_addresses + 2 * tune_low_count - 1

; Stands in for one of the player's stores to the SID, and leaves the registers and flags alone.
.macro  sid_store store, offset, index
        .local blocked
  .ifblank index
        store _tune_registers + offset
        php
        pha
        lda _tune_blocked + offset
        bne blocked
        pla
        store SID + offset
  .else
        store _tune_registers + offset,index
        php
        pha
        lda _tune_blocked + offset,index
        bne blocked
        pla
        store SID + offset,index
  .endif
        plp
        rts
blocked:
        pla
        plp
        rts
.endmacro

        .segment "BSS"
_tune_registers: .res TUNE_REGISTERS
_tune_timer:    .res 2

        .segment "DATA"
_tune_blocked:  .res SID_REGISTER_COUNT, 0
                .res TUNE_REGISTERS - SID_REGISTER_COUNT, 1

; Exchanges the player's low memory for the KERNAL's, which may be at the same addresses. It is among
; the variables, since it changes its own operands.
tune_swap_low:
        ldx #<tune_low_count
        beq @done
@next:  lda tune_low_addresses - 1,x
        sta @load + 1
        sta @store + 1
        lda tune_low_addresses + tune_low_count - 1,x
        sta @load + 2
        sta @store + 2
        lda tune_low_values - 1,x
@load:  ldy $FFFF
@store: sta $FFFF
        tya
        sta tune_low_values - 1,x
        dex
        bne @next
@done:  rts

        .segment "CODE"
tune_power_on:
.if TUNE_IS_COPIED
        .import pushax, _memcpy
        lda #<tune_first
        ldx #>tune_first
        jsr pushax
        lda #<tune_image
        ldx #>tune_image
        jsr pushax
        lda #<(tune_last + 1 - tune_first)
        ldx #>(tune_last + 1 - tune_first)
        jsr _memcpy
.endif
        jmp tune_swap_low

port_draw:
        jsr _game_draw
        jmp _music_frame

; The registers start as they do on the PC. A player may leave the I and D flags changed.
.macro  call_player routine
        php
        ldx #0
        ldy #0
        clc
        clv
        jsr routine
        plp
        rts
.endmacro

_tune_init:
        call_player TUNE_INIT

_tune_play:
        lda #0
        call_player TUNE_PLAY
