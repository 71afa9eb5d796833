; A program that is no twin64 game. Each scan with port 2 pushed right adds one to the border's
; colour, and port 1's fire to the background's. Port 2's fire saves a file.
        .word $0801
        .org $0801
        .byte $0B, $08, 0, 0, $9E, "2061", 0, 0, 0

        lda #15
        sta $D418
        lda #0
        sta $D020
        sta $D021
scan:   lda #$80
:       cmp $D012
        bne :-
:       cmp $D012
        beq :-
        lda $DC01
        and #16
        bne :+
        inc $D021
:       lda $DC00
        and #8
        bne :+
        inc $D020
:       lda $DC00
        and #16
        bne scan

        lda #1
        ldx #8
        ldy #1
        jsr $FFBA       ; SETLFS
        lda #2
        ldx #<name
        ldy #>name
        jsr $FFBD       ; SETNAM
        lda #<name
        sta $FB
        lda #>name
        sta $FC
        lda #$FB
        ldx #<(name + 2)
        ldy #>(name + 2)
        jsr $FFD8       ; SAVE
:       jmp :-

name:   .byte "HI"
