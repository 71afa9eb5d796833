; A long fill or copy works on eight stripes at once. They are count / 8 long, and 128 at most.
; With the high byte of count in A, this sets stripe_length, and leaves the rest in count.
.macro  take_stripes
        cmp #4
        bcc @divide
        sbc #4
        sta count + 1
        lda #128
        bne @patch
@divide:
        lsr a
        tax
        lda count
        ror a
        cpx #1
        ror a
        lsr a
        tax
        lda count
        and #STRIPES - 1
        sta count
        lda #0
        sta count + 1
        txa
@patch: sta stripe_length
.endmacro
