; Counts the calls of its player in voice 0's frequency, and has the bad habits of real players.
; Song 0 is for once a scan, song 1 sets the timer to twice that, and song 2 leaves it at 60 Hz.

        .include "header.inc"
        header $A000, 3, %110, $04

count       = $02                       ; where cc65 would be
kernal_byte = $90
tape_byte   = $0340

init:   tay
        lda #0
        sta count
        sta count + 1
        ldx #$1F
@clear: sta $D400,x
        dex
        bpl @clear
        lda #$A9                        ; set once: an effect on voice 2 must not lose it
        sta $D414
        lda #$F7
        sta $D417
        lda #$9C
        sta $D418
        cpy #1
        bne @done
        lda #<9827
        sta $DC04
        lda #>9827
        sta $DC05
@done:  rts

play:   inc $D020
        lda #$37
        sta $01
        inc count
        bne @counted
        inc count + 1
@counted:
        lda count
        sta $D400
        ldy count + 1
        sty $D401
        inc kernal_byte
        dec tape_byte
        inc past_the_end
        lda kernal_byte
        eor tape_byte
        adc past_the_end
        sta $D409
        lda $9000                       ; read and ignored
        ldy #14
        lda #$40
        sta $D404,y
        ldx #$41
        stx $D412
        bmi play                        ; the flags are still those of $41
        dec $D020
        sed
        rts

past_the_end:
