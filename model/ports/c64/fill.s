; void c64_fill(uint8_t *to, uint8_t value, uint16_t count)
;
; The bulk goes in eight stripes at once, through absolute addresses that are patched in, at
; 5.6 cycles a byte. Short fills and the last few bytes go through a pointer.

        .include "stripes.inc"
        .include "twin64/c_sp.inc"
        .importzp ptr1, ptr2, tmp1, tmp2
        .import incsp3
        .export _c64_fill

STRIPES         = 8
WORTH_STRIPING  = 80                    ; below this, patching costs more than it saves

to              := ptr1
count           := ptr2
value           := tmp1
stripe_length   := tmp2

        .segment "CODE"
_c64_fill:
        sta count
        stx count + 1
        ldy #2
        lda (c_sp),y
        sta to + 1
        dey
        lda (c_sp),y
        sta to
        dey
        lda (c_sp),y
        sta value

next_part:
        lda count + 1
        bne long
        ldy count
        cpy #WORTH_STRIPING
        bcs long
        lda value
        dey
        bmi @done
@byte:  sta (to),y
        dey
        bpl @byte
@done:  jmp incsp3

long:   lda count + 1
        take_stripes
        lda to
        ldx to + 1
        .repeat STRIPES, stripe
        sta stripes + 3 * stripe + 1
        stx stripes + 3 * stripe + 2
        clc
        adc stripe_length
        bcc :+
        inx
:
        .endrepeat
        sta to
        stx to + 1
        lda value
        ldx stripe_length
        dex
        jmp stripes

        .segment "DATA"                 ; since it is written to
stripes:
        .repeat STRIPES
        sta $FFFF,x
        .endrepeat
        dex
        bpl stripes
        jmp next_part
