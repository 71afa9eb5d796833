; The meter's clock: CIA 2's timers, chained to 32 bits. They run during a frame's span and during
; interrupts, so they count video stalls too.

        .include "port.inc"
        .export meter_reset, meter_read, _meter_cycles

        .segment "ZEROPAGE"
meter_state:            .res 1
meter_interrupts:       .res 1

        .segment "BSS"
_meter_cycles:          .res 4          ; the last frame's cost

        .segment "CODE"
meter_reset:
        lda #$FF
        .repeat 4, byte
        sta CIA2_TIMER_A + byte
        .endrepeat
        ; and on, to restart the timers

; Takes the count since the last call.
meter_read:
        sei
        .repeat 4, byte
        lda CIA2_TIMER_A + byte
        eor #$FF
        sta _meter_cycles + byte
        .endrepeat
        lda #TIMER_LOAD
        sta CIA2_CONTROL_A
        lda #TIMER_LOAD | TIMER_COUNT_A | TIMER_RUN
        sta CIA2_CONTROL_B
        ldx meter_interrupts
        lda #0
        sta meter_interrupts
        cli
        txa
        beq @done
@add_untimed:
        lda _meter_cycles
        clc
        adc #INTERRUPT_UNTIMED
        sta _meter_cycles
        bcc @next
        inc _meter_cycles + 1
        bne @next
        inc _meter_cycles + 2
@next:  dex
        bne @add_untimed
@done:  rts
