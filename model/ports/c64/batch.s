; Many steps for one stop of the monitor, with no draw and no wait. twin64 patches in a jump to
; here, in a VICE that has a RAM expansion, whose DMA logs each frame's state at a cycle a byte.
;
; Between two batches, the processor holds nothing that is not in RAM. So another machine can go on
; from a copy of the RAM.

        .include "port.inc"
        .import _game, _game_sizes, _game_step, _grade_begin, _grade_feed
        .import __METER_RUN__
        .export port_batch_begin, port_batch, port_batch_end, port_batch_is_ready

REU_COMMAND     = $DF01
REU_C64_ADDRESS = $DF02
REU_LENGTH      = $DF07
REU_STASH       = $90                   ; which leaves the expansion's address just past the copy

        .segment "BSS"
port_batch_is_ready: .res 1             ; set to 1 from outside

        .segment "CODE"
; In place of the first frame.
port_batch_begin:
        sei
        lda #0
        sta VIC_CONTROL_Y               ; a blank screen steals no cycles
        beq keep_flags

; The input, a block as grade.h describes, is put where the meter would keep its histogram.
port_batch:
        ldx #$FE
        txs
        plp
        lda #<__METER_RUN__
        ldx #>__METER_RUN__
        jsr _grade_begin
@frame: jsr _grade_feed
        pha
        jsr _game_step
        lda #<_game
        sta REU_C64_ADDRESS
        lda #>_game
        sta REU_C64_ADDRESS + 1
        lda _game_sizes
        sta REU_LENGTH
        lda _game_sizes + 1
        sta REU_LENGTH + 1
        lda #REU_STASH
        sta REU_COMMAND
        pla
        bne @frame
keep_flags:
        ldx #$FF
        txs
        php
port_batch_end:
        lsr port_batch_is_ready
        bcc port_batch_end
        jmp port_batch
