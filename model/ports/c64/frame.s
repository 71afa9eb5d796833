; The frame loop: read the input, step, wait for line 251, draw, and pass port_frame_end.

        .include "port.inc"
        .import _game_step, port_draw, _game_timing, _figure_wanted
        .import _grade_begin, _grade_feed, _grade_finish
        .import _meter_show_figures, _meter_begin, _meter_record, _meter_passes
        .import _meter_show_summary, _meter_frames
        .import meter_reset, meter_read, keyboard_scan, callax
        .import _game_joystick, _game_inputs, interrupt_take_ready_list
        .export frame_loop, _input, _frame_is_load, _port_wait_frame, _port_service
        ; What twin64 reads, writes and stops at.
        .export port_frame_end, port_graded, port_idle, port_hold, _port_frame_flags
        .export port_draws, port_first_frame, port_is_grading, port_grading_block

VERDICT_BYTE    = $02FF
DEBUG_CARTRIDGE = $D7FF                 ; ends VICE with this status; a SID mirror on a real C64
JSR_OPCODE      = $20
JOYSTICK_BITS   = $1F
HOLD_SCANS      = 3                     ; one to take the new raster list, two to settle under it

scans_per_frame = _game_timing + TIMING_SCANS_PER_FRAME
prepare         = _game_timing + TIMING_PREPARE

        .segment "ZEROPAGE"
port_is_drawing: .res 1

        .segment "BSS"
_input:         .res INPUT_SIZE
port_hold:      .res 1                  ; set from outside: show this frame, and stop again
_port_frame_flags: .res 1               ; of the last frame: FRAME_LATE or FRAME_LOAD
port_draws:     .res 1                  ; counts those that have begun
_frame_is_load: .res 1
is_late:        .res 1                  ; FRAME_LATE once this frame has missed its scan
is_excused:     .res 1                  ; the last frame has already answered for the missed scan
script_goes_on: .res 1
_port_service:  .res 2                  ; a function to call before the next frame, or zero

        .segment "DATA"
port_is_grading: .byte 0                ; patched, with the block below, in a self-grading PRG

        .segment "GRADING"
port_grading_block: .res 512            ; at least; see grade.h

; The meter counts the cycles between these two.
.macro  start_span
        lda #TIMER_RUN
        sta meter_state
        sta CIA2_CONTROL_A
.endmacro

.macro  end_span
        lda #0
        sta meter_state
        sta CIA2_CONTROL_A
.endmacro

        .segment "CODE"
frame_loop:
        ldx prepare + 1
        beq @patched
        stx call_prepare + 2
        lda prepare
        sta call_prepare + 1
        lda #JSR_OPCODE
        sta call_prepare
@patched:
        jsr interrupt_take_ready_list
        lda port_is_grading
        beq port_first_frame
        jsr _meter_begin
        lda #<port_grading_block
        ldx #>port_grading_block
        jsr _grade_begin
port_first_frame:
        jsr resume_frames
        jmp port_frame_end

; Among the variables, since call_prepare is written to.
        .segment "DATA"
port_frame_end:
        lda port_hold
        bne hold
        lda port_is_grading
        bne graded_frame

        jsr serve_request
        start_span
        ldx _game_joystick
        lda CIA1_PORT_A,x
        eor #JOYSTICK_BITS
        and #JOYSTICK_BITS
        sta _input
        lda _game_inputs
        beq step
        bpl @keys                       ; the top bit is INPUTS_JOY2
        jsr read_joy2
        beq step
@keys:  jsr keyboard_scan
step:   jsr _game_step
call_prepare:
        bit frame_loop                  ; which a game with GAME_PREPARE has made a call
        end_span
        jsr finish_frame
        lda port_is_grading
        beq port_frame_end
        bne graded_frame_end

hold:   ldx #HOLD_SCANS - 1
        lda #0
        sta port_hold
        sta frame_due
        jsr port_idle
        jsr resume_frames
        jmp port_frame_end

graded_frame:
        jsr _grade_feed
        sta script_goes_on
        jsr serve_request
        start_span
        jmp step
graded_frame_end:
        inc _meter_frames
        bne @counted
        inc _meter_frames + 1
@counted:
        lda script_goes_on
        bne port_frame_end
        jmp grade

        .segment "CODE"
grade:  jsr _meter_record
        jsr _meter_passes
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

; X is the first joystick's port. Returns zero if the game has no keyboard.
read_joy2:
        txa
        eor #1
        tax
        lda CIA1_PORT_A,x
        eor #JOYSTICK_BITS
        and #JOYSTICK_BITS
        sta _input + INPUT_JOY2
        lda _game_inputs
        and #INPUTS_KEYBOARD
        rts

serve_request:
        lda _port_service + 1
        bne @serve
        rts
@serve: jsr _meter_record               ; before the drive's time takes the frame's place
        lda _port_service
        ldx _port_service + 1
        jsr callax
        lda #0
        sta _port_service
        sta _port_service + 1

; After a pause that is no frame's cost, and makes none late.
resume_frames:
        jsr _port_wait_frame
        lda #0
        sta is_excused
        sta _frame_is_load
        jmp meter_reset

; All of a frame after its step and GAME_PREPARE.
finish_frame:
        jsr check_deadline
        lda port_is_grading
        beq @wait
        jsr _meter_record               ; of the last frame: here it can make no frame late
        lda frame_due
        cmp scans_per_frame
@wait:  jsr wait_to_draw
        jsr interrupt_take_ready_list
        lda #0
        sta is_excused
        inc port_is_drawing
        inc port_draws
        start_span
        jsr port_draw                   ; game_draw, and then the music if there is any
        end_span
        sta _input + INPUT_KEY_COUNT
        jsr check_deadline
        rol is_excused
        lda _frame_is_load
        beq @flags
        sta is_excused
        lda #FRAME_LOAD
        sta is_late
@flags: lda is_late
        sta _port_frame_flags
        jsr meter_read
        lda _figure_wanted
        beq @done
        jsr _meter_show_figures
@done:  lda #0
        sta is_late
        sta _frame_is_load
        sta port_is_drawing
        rts

; Sets the carry if the time for the next draw has passed.
check_deadline:
        lda frame_due
        cmp scans_per_frame
        bcc @done
        lda is_excused
        bne @done
        lda #FRAME_LATE
        sta is_late
@done:  rts

; With the carry set, the draw has missed its scan and takes the next.
wait_to_draw:
        ldx scans_per_frame
        bcc port_idle

; Returns just after the beam next reaches FRAME_LINE.
_port_wait_frame:
        ldx #0
        stx frame_due
        inx
; Returns once the beam has reached it X times, of which frame_due have already been.
port_idle:
        lda frame_due
        beq port_idle
        dec frame_due
        dex
        bne port_idle
        rts
