; uint16_t multiply(uint8_t a, uint8_t b), by shifts and adds with no loop.
; cc65 passes the last argument in A and the others on its stack, and takes the result in A and X.

        .importzp tmp1, tmp2
        .import popa
        .export _multiply

_multiply:
        sta tmp2
        jsr popa
        lsr a
        sta tmp1                        ; a's bits leave at the right as the product's come in
        lda #0
        .repeat 8
        bcc :+
        clc
        adc tmp2
:       ror a
        ror tmp1
        .endrepeat
        tax
        lda tmp1
        rts
