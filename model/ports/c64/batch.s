; Many steps for one stop of the monitor, with no draw and no wait. twin64 points the processor
; here, in a VICE that has a RAM expansion, whose DMA logs each frame's state at a cycle a byte.

        .include "port.inc"
        .import _game, _game_sizes, _game_step, _grade_begin, _grade_feed, _meter_frames
        .import __METER_RUN__
        .export port_batch, port_batch_end, port_batch_log

REU_COMMAND     = $DF01
REU_C64_ADDRESS = $DF02
REU_ADDRESS     = $DF04                 ; three bytes; each transfer leaves it just past its end
REU_LENGTH      = $DF07
REU_STASH       = $90
REU_FETCH       = $91

.macro  copy_word from, to
        lda from
        sta to
        lda from + 1
        sta to + 1
.endmacro

        .segment "BSS"
port_batch_log: .res 4                  ; set from outside: where the log goes, and its size

        .segment "CODE"
; The input, a block as grade.h describes, is put where the meter would keep its histogram.
port_batch_end:
        nop
port_batch:
        sei
        jsr rewind_log
        sta VIC_CONTROL_Y               ; a blank screen steals no cycles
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
        copy_word _game_sizes, REU_LENGTH
        lda #REU_STASH
        sta REU_COMMAND
        inc _meter_frames
        bne @counted
        inc _meter_frames + 1
@counted:
        pla
        bne @frame

        jsr rewind_log
        copy_word port_batch_log, REU_C64_ADDRESS
        copy_word port_batch_log + 2, REU_LENGTH
        lda #REU_FETCH
        sta REU_COMMAND
        jmp port_batch_end

rewind_log:
        lda #0
        sta REU_ADDRESS
        sta REU_ADDRESS + 1
        sta REU_ADDRESS + 2
        rts
