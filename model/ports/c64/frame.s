; The frame loop: wait for line 251, read the input, step, draw, and pass port_frame_end.

        .include "port.inc"
        .import _game_step, _game_draw, _figure_wanted
        .import _grade_begin, _grade_feed, _grade_finish
        .import _meter_show_figures, _meter_begin, _meter_record, _meter_within_budget
        .import _meter_show_summary
        .import meter_reset, meter_read, keyboard_scan, callax
        .import _game_joystick, _game_has_keyboard
        .export frame_loop, _input, _port_wait_frame, _port_service
        ; What twin64 reads, writes and stops at.
        .export port_frame_end, port_graded, port_idle, port_hold, port_missed
        .export port_first_frame, port_is_grading, port_grading_block

VERDICT_BYTE    = $02FF
DEBUG_CARTRIDGE = $D7FF                 ; ends VICE with this status; a SID mirror on a real C64
JOYSTICK_BITS   = $1F
HOLD_SCANS      = 3                     ; one to take the new raster list, two to settle under it

        .segment "BSS"
_input:         .res INPUT_SIZE
port_hold:      .res 1                  ; set from outside: show this frame, and stop again
port_missed:    .res 2                  ; frames that began a scan late
script_goes_on: .res 1
_port_service:  .res 2                  ; a function to call before the next frame, or zero

        .segment "DATA"
port_is_grading: .byte 0                ; patched, with the block below, in a self-grading PRG

        .segment "GRADING"
port_grading_block: .res 512            ; at least; see grade.h

        .segment "CODE"
frame_loop:
        lda port_is_grading
        beq port_first_frame
        jsr _meter_begin
        lda #<port_grading_block
        ldx #>port_grading_block
        jsr _grade_begin
port_first_frame:
        jsr _port_wait_frame
settled:
        jsr settle

port_frame_end:
        lda port_hold
        bne hold
        lda port_is_grading
        bne graded_frame

        jsr wait_to_start
        ldx _game_joystick
        lda CIA1_PORT_A,x
        eor #JOYSTICK_BITS
        and #JOYSTICK_BITS
        sta _input
        lda _game_has_keyboard
        beq @play
        jsr keyboard_scan
@play:  jsr play_frame
        jmp port_frame_end

hold:   lda #HOLD_SCANS
        sta port_hold
@scan:  jsr _port_wait_frame
        dec port_hold
        bne @scan
        beq settled

graded_frame:
        jsr _grade_feed
        sta script_goes_on
        jsr wait_to_start
        jsr play_frame
        jsr _meter_record
        lda script_goes_on
        bne port_frame_end

        jsr _meter_within_budget
        jsr _grade_finish
        sta VERDICT_BYTE
        jsr _meter_show_summary
        .repeat HOLD_SCANS              ; so that a screenshot at the exit shows the grade
        jsr _port_wait_frame
        .endrepeat
port_graded:
        ldx VERDICT_BYTE
        lda exit_status - 1,x
        sta DEBUG_CARTRIDGE
@for_ever:
        jsr _port_wait_frame
        jmp @for_ever

exit_status:    .byte $00, $FF

; Waits for the frame's start, and starts its timed span.
wait_to_start:
        lda _port_service + 1
        beq @served
        lda _port_service
        ldx _port_service + 1
        jsr callax
        lda #0
        sta _port_service + 1
        jsr settle
@served:
        lda frame_due
        beq @in_time
        inc port_missed
        bne @in_time
        inc port_missed + 1
@in_time:
        jsr _port_wait_frame
        lda #TIMER_RUN
        sta meter_state
        sta CIA2_CONTROL_A
        rts

; After a pause that is no frame's cost, and no frame missed.
settle: jsr meter_reset
        lda #0
        sta frame_due
        rts

; Steps and draws, and ends the timed span.
play_frame:
        jsr _game_step
        jsr _game_draw
        lda #0
        sta meter_state
        sta CIA2_CONTROL_A
        sta _input + INPUT_KEY_COUNT
        jsr meter_read
        lda _figure_wanted
        beq @done
        jmp _meter_show_figures
@done:  rts

; Returns just after the beam next reaches FRAME_LINE.
_port_wait_frame:
        lda #0
        sta frame_due
port_idle:
        lda frame_due
        beq port_idle
        dec frame_due
        rts
