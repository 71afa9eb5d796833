; The score, below the picture: two digits in each player, between two copies of the gauge.

        .include "port.inc"
        .export score_draw

WHITE           = $0E
DOUBLE_WIDTH    = 5                     ; a player, in NUSIZn

half            = scratch + 13

; Leaves in A one row of two digits, for the row that begins at Y in the table: 38 cycles.
        .macro digit_pair first
        tya
        clc
        adc score + first
        tax
        lda digits,x
        and #$F0
        sta half
        tya
        adc score + first + 1
        tax
        lda digits,x
        and #$0F
        ora half
        .endmacro

        .segment "CODE"

; Three blank scanlines, and two for each row. Returns at the start of the next, blanked again.
score_draw:
        lda #2
        sta WSYNC
        sta VBLANK
        ldy #0
        sty PF0
        sty PF2
        sty ENAM0
        sty ENAM1
        sty VDELP0
        sty VDELP1
        lda #DOUBLE_WIDTH
        sta NUSIZ0
        sta NUSIZ1
        lda gauge
        sta PF1
        lda #WHITE
        sta RESP0                       ; cycle 42: pixel 64
        sta COLUP0
        sta RESP1                       ; cycle 48: pixel 82
        sta COLUP1
        sta WSYNC
@row:   digit_pair 0
        pha
        sta WSYNC
        digit_pair 2
        asl a                           ; closes up to the left pair
        tax
        pla
        sta WSYNC
        sta GRP0
        stx GRP1
        lda #0
        sta VBLANK
        tya
        clc
        adc #10
        tay
        cpy #10 * DIGIT_ROWS
        bne @row                        ; 24
        sta WSYNC
        lda #2
        sta WSYNC
        sta VBLANK
        rts
