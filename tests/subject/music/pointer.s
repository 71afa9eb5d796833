; Writes the SID through a pointer, and past its last register, so it cannot lend a voice.

        .include "header.inc"
        header $E000, 1

pointer = $FB

init:   lda #<$D400
        sta pointer
        lda #>$D400
        sta pointer + 1
        ldy #$1F
@fill:  tya
        sta (pointer),y
        dey
        bpl @fill
play:   rts
