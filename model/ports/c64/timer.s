; The meter's clock: CIA 2's timers, chained to 32 bits. They run during a frame's span and during
; interrupts, so they count video stalls too.

        .include "port.inc"
        .export meter_reset, meter_read, _meter_cycles

; What the timers miss of an interrupt outside the span: its entry, up to their start, and its exit,
; from their stop. twin64-interrupt-cycles fails unless this is what the assembled code takes.
INTERRUPT_UNTIMED = 32

        .segment "ZEROPAGE"
meter_state:            .res 1
meter_interrupts:       .res 1

        .segment "BSS"
_meter_cycles:          .res 4          ; the last frame's cost
timers_now:             .res 4
timers_before:          .res 4
interrupts_before:      .res 1

        .segment "CODE"
meter_reset:
        lda #$FF
        .repeat 4, byte
        sta CIA2_TIMER_A + byte
        .endrepeat
        lda #TIMER_LOAD
        sta CIA2_CONTROL_A
        lda #TIMER_LOAD | TIMER_COUNT_A | TIMER_RUN
        sta CIA2_CONTROL_B
        ; and on, to count from here

; Takes the count since the last call. It holds off no interrupt, since a raster split cannot wait.
meter_read:
        ldx meter_interrupts
        .repeat 4, byte
        lda CIA2_TIMER_A + byte
        sta timers_now + byte
        .endrepeat
        cpx meter_interrupts
        bne meter_read
        sec
        .repeat 4, byte
        lda timers_before + byte
        ldy timers_now + byte
        sbc timers_now + byte
        sta _meter_cycles + byte
        sty timers_before + byte
        .endrepeat
        txa
        sec
        sbc interrupts_before
        stx interrupts_before
        tax
        bne add_untimed
        rts

add_untimed:
        lda _meter_cycles
        clc
untimed_cycles:
        adc #INTERRUPT_UNTIMED
        sta _meter_cycles
        bcc @next
        inc _meter_cycles + 1
        bne @next
        inc _meter_cycles + 2
@next:  dex
        bne add_untimed
        rts
