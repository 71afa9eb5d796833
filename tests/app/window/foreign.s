; A program that is no twin64 game. Each scan with port 2 pushed right adds one to the border's
; colour, and port 1's fire to the background's. So does W to sprite 0's x, while it is down, and
; the last key typed is that sprite's y. Port 2's fire saves a file.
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
:       sei
        lda #$FD        ; W's line of the keyboard
        sta $DC00
        lda $DC01
        ldx #$7F
        stx $DC00
        cli
        and #2
        bne :+
        inc $D000
:       jsr $FFE4       ; GETIN
        cmp #0
        beq :+
        sta $D001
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
