; Start-up and the frame loop. A frame's 262 scanlines:
;
;     3  vertical sync
;    33  the joystick and game_step
;    10  kernel.s places player 1, the missiles and the first object
;   192  the picture
;    13  score.s
;    11  the tail of the pass, and the sound

        .include "port.inc"
        .import _game_init, _game_step, kernel, kernel_finish, score_draw
        .import __RAM_START__, __RAM_SIZE__
        .export frame_finish
        .exportzp _input, c_sp, sp, sreg, ptr1, ptr2, tmp1, tmp2
        ; What twin64 reads and stops at.
        .export port_frame_end
        .exportzp port_frames, port_granted, port_spare

; For TIM64T. Each brings the timer to zero within the last scanline of its part.
GAME_TICKS      = 39
OVERSCAN_TICKS  = 13

MIRRORED        = 1                     ; in CTRLPF
EIGHT_WIDE      = $30                   ; a missile, in NUSIZn
JOY_FIRE        = 16

; In place of the 26 bytes of cc65's own library. Code that needs any of the others does not link.
sreg            = scratch + 0
ptr1            = scratch + 2
ptr2            = scratch + 4
tmp1            = scratch + 6
tmp2            = scratch + 7
c_stack_top     = scratch + 10          ; which leaves the processor's stack six calls deep
        .assert __RAM_START__ + __RAM_SIZE__ = scratch, lderror, "vcs.cfg and port.inc disagree"

        .segment "ZEROPAGE"
c_sp:           .res 2
sp              = c_sp                  ; its name in cc65 2.19
_input:         .res 1                  ; the joystick: a 2600 has no keys
port_frames:    .res 1                  ; counts them
port_granted:   .res 1                  ; the timer as game_step begins, in 64s of cycles
port_spare      = scratch + 14          ; and as it ends

        .segment "CODE"

reset:  cld
        lda #0
        tax
@clear: dex                             ; RAM and the TIA alike, leaving the stack pointer at $FF
        txs
        pha
        bne @clear
        ldx #OBJECTS - 1
@list:  txa
        sta order,x
        dex
        bne @list
        lda #c_stack_top
        sta c_sp
        lda #MIRRORED
        sta CTRLPF
        jsr _game_init

frame:  lda #2
        sta WSYNC
        sta VSYNC
        sta VBLANK
        lda #EIGHT_WIDE
        sta NUSIZ0
        sta NUSIZ1
        sta WSYNC
        lda #0
        sta GRP0
        sta GRP1
        sta GRP0                        ; with that, the delayed copies are empty too
        sta PF1
        sta WSYNC
        sta WSYNC
        sta VSYNC
port_frame_end:
        lda #GAME_TICKS
        sta TIM64T
        lda SWCHA
        eor #$FF
        lsr a
        lsr a
        lsr a
        lsr a
        bit INPT4
        bmi @read
        ora #JOY_FIRE
@read:  sta _input
        lda INTIM
        sta port_granted
        jsr _game_step
        lda #0
        sta port_spare
        bit TIMINT                      ; after an overrun, the timer is not waited for
        bmi @late
        lda INTIM
        sta port_spare
@wait:  lda INTIM
        bmi @late
        bne @wait
@late:  jmp kernel

; The kernel comes here from the last scanline of the picture.
frame_finish:
        ldx #$FF
        txs
        jsr score_draw
        lda #OVERSCAN_TICKS
        sta TIM64T
        jsr kernel_finish
        lda sound_tone
        sta AUDC0
        lda sound_pitch
        sta AUDF0
        lda sound_volume
        sta AUDV0
        inc port_frames
@wait:  lda INTIM
        bne @wait
        beq frame                       ; always

        .segment "VECTORS"
        .addr reset, reset
