; The raster interrupt: marks the start of each frame.

        .include "port.inc"
        .export interrupt_start

        .segment "ZEROPAGE"
frame_due:      .res 1
interrupt_a:    .res 1

        .segment "CODE"
interrupt_start:
        lda #<frame_interrupt
        sta IRQ_VECTOR
        lda #>frame_interrupt
        sta IRQ_VECTOR + 1
        lda #FRAME_LINE
        sta VIC_RASTER
        lda #1
        sta VIC_INTERRUPT
        sta VIC_INTERRUPT_ENABLE
        cli
        rts

frame_interrupt:
        interrupt_enter
        sta VIC_INTERRUPT               ; A is 1
        sta frame_due
        interrupt_leave
