; The keyboard: adds each newly pressed key to `input`, in ASCII. DEL and the cursor keys repeat.

        .include "port.inc"
        .importzp tmp1, tmp2, tmp3
        .import _input, _game_inputs
        .export keyboard_scan

KEY_DELETE      = 8
KEY_RETURN      = 13
KEY_UP          = 16
KEY_DOWN        = 17
KEY_LEFT        = 18
KEY_RIGHT       = 19
KEY_F1          = 20                    ; and so on to F8
TEXT_KEYS       = %00000011             ; of row 0
REPEATING_KEYS  = %10000101
REPEAT_AFTER    = 20                    ; frames
REPEAT_EVERY    = 3
LEFT_SHIFT_ROW  = 1
LEFT_SHIFT      = $80
RIGHT_SHIFT_ROW = 6
RIGHT_SHIFT     = $10

pressed         := tmp1
row             := tmp2
shifted         := tmp3

        .segment "BSS"
now:            .res 8                  ; a byte for each row of the matrix; 1 is down
before:         .res 8
any_down:       .res 1
repeat_in:      .res 1

        .segment "RODATA"
row_bits:       .byte $01, $02, $04, $08, $10, $20, $40, $80
; Zero is a key that types nothing.
plain:  .byte KEY_DELETE, KEY_RETURN, KEY_RIGHT, KEY_F1 + 6, KEY_F1, KEY_F1 + 2, KEY_F1 + 4, KEY_DOWN
        .byte "3WA4ZSE", 0
        .byte "5RD6CFTX"
        .byte "7YG8BHUV"
        .byte "9IJ0MKON"
        .byte "+PL-.:@,"
        .byte $5C, "*;", 0, 0, "=^/"
        .byte "1_", 0, "2 ", 0, "Q", 0
with_shift:
        .byte KEY_DELETE, KEY_RETURN, KEY_LEFT, KEY_F1 + 7, KEY_F1 + 1, KEY_F1 + 3, KEY_F1 + 5, KEY_UP
        .byte "#WA$ZSE", 0
        .byte "%RD&CFTX"
        .byte "'YG(BHUV"
        .byte ")IJ0MKON"
        .byte "+PL->[@<"
        .byte $5C, "*]", 0, 0, "=^?"
        .byte "!_", 0, $22, " ", 0, "Q", 0

        .segment "CODE"
; Port A's latch stays 0, so a row is pulled low by making it an output.
keyboard_scan:
        ldx CIA1_PORT_B
        inx
        bne @done                       ; a joystick is moved, and would read as keys
        stx CIA1_PORT_A
        dex
        stx CIA1_DIRECTION_A
        txa
        eor CIA1_PORT_B
        inx
        stx CIA1_DIRECTION_A
        tax
        ora any_down
        bne read_rows
@done:  rts

read_rows:
        stx any_down
        ldx #7
@row:   lda now,x
        sta before,x
        lda row_bits,x
        sta CIA1_DIRECTION_A
        lda CIA1_PORT_B
        eor #$FF
        sta now,x
        dex
        bpl @row
        inx
        stx CIA1_DIRECTION_A

        lda _game_inputs
        and #INPUTS_CONTROL_KEYS
        bne @repeat
        lda now
        and #TEXT_KEYS
        sta now

@repeat:
        lda before
        and #REPEATING_KEYS
        cmp #1
        lda #REPEAT_AFTER
        bcc @count_from
        dec repeat_in
        bne @shift
        lda before
        and #<~REPEATING_KEYS
        sta before
        lda #REPEAT_EVERY
@count_from:
        sta repeat_in

@shift: lda now + LEFT_SHIFT_ROW
        and #LEFT_SHIFT
        bne @shifted
        lda now + RIGHT_SHIFT_ROW
        and #RIGHT_SHIFT
        beq @keep_shift
@shifted:
        lda #with_shift - plain
@keep_shift:
        sta shifted

        ldx #7
@new_keys:
        lda before,x
        eor #$FF
        and now,x
        beq @next
        stx row
        jsr take_row
        ldx row
@next:  dex
        bpl @new_keys
        rts

; A has the new keys of row X.
take_row:
        sta pressed
        txa
        asl a
        asl a
        asl a
        ora shifted
        tay
@key:   lsr pressed
        bcc @next
        ldx _input + INPUT_KEY_COUNT
        cpx #INPUT_MAX_KEYS
        beq @next
        lda plain,y
        beq @next
        sta _input + INPUT_KEYS,x
        inc _input + INPUT_KEY_COUNT
@next:  iny
        lda pressed
        bne @key
        rts
