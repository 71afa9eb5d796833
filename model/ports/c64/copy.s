; void c64_copy(uint8_t *to, const uint8_t *from, uint16_t count)
;
; As in fill.s, the bulk goes in stripes, through absolute addresses that are patched in.

        .include "stripes.inc"
        .importzp ptr1, ptr2, ptr3, tmp1
        .import popax
        .export _c64_copy, _c64_copy_down

SCREEN_COLUMNS  = 40
STRIPES         = 8
MOVE_SIZE       = 6                     ; a load and a store
WORTH_STRIPING  = 64                    ; below this, patching costs more than it saves

from            := ptr1
to              := ptr2
count           := ptr3
stripe_length   := tmp1

; Points one operand of each stripe's move at its stripe, and leaves `pointer` after the last.
.macro  patch pointer, operand
        lda pointer
        ldx pointer + 1
        .repeat STRIPES, stripe
        sta stripes + MOVE_SIZE * stripe + operand
        stx stripes + MOVE_SIZE * stripe + operand + 1
        clc
        adc stripe_length
        bcc :+
        inx
:
        .endrepeat
        sta pointer
        stx pointer + 1
.endmacro

        .segment "CODE"
_c64_copy:
        sta count
        stx count + 1
        jsr popax
        sta from
        stx from + 1
        jsr popax
        sta to
        stx to + 1

next_part:
        lda count + 1
        bne long
        ldy count
        cpy #WORTH_STRIPING
        bcs long
        dey
        bmi @done
@byte:  lda (from),y
        sta (to),y
        dey
        bpl @byte
@done:  rts

long:   take_stripes
        patch from, 1
        patch to, 4
        ldx stripe_length
        dex
        jmp stripes

        .segment "DATA"                 ; since it is written to
stripes:
        .repeat STRIPES
        lda $FFFF,x
        sta $FFFF,x
        .endrepeat
        dex
        bpl stripes
        jmp next_part

; void c64_copy_down(uint8_t *to, const uint8_t *from, uint8_t count)
        .segment "CODE"
_c64_copy_down:
        sta count
        jsr popax
        sta down_from + 1
        stx down_from + 2
        jsr popax
        stx to + 1
        tay                             ; Y takes the low byte, which is cheaper to add to
        ldx #0
        stx to
        cpx count
        beq :+
        jmp down_from                   ; with the carry clear
:       rts

        .segment "DATA"
down_from:
        lda $FFFF,x
        sta (to),y
        tya
        adc #SCREEN_COLUMNS
        tay
        bcc :+
        inc to + 1
:       inx
        cpx count
        bcc down_from
        rts
