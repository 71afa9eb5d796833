; A tune that plays script.bin: pairs of a register and a value, with $FF at the end of each frame.

        .include "header.inc"
        header $1000, 1

init:   rts

play:   jsr take
        tax
        bmi init
        jsr take
        sta $D400,x
        jmp play

take:   lda script
        inc take + 1
        bne init
        inc take + 2
        rts

script: .incbin "script.bin"
        .res 100, $FF
