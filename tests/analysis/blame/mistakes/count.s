; uint8_t count_calls(void), which keeps its count in its own code.

        .export _count_calls

        .segment "CODE"
_count_calls:
        inc count + 1
count:  lda #0
        ldx #0
        rts
