; Routines that break cc65's calling rules, and some that keep them. calls.h declares them.

        .include "twin64/c_sp.inc"
        .importzp regbank
        .import incsp2, incsp3, addysp
        .export _pops_too_much, _pops_nothing, _next_in_bcd, _low_half, _negative, _uses_bank
        .export _first_of_three, _second_by_cdecl, _count_arguments, _keeps_bank, _wide

        .segment "CODE"
_pops_too_much:
        ldx #0
        jmp incsp2              ; /* pops-too-much */

_pops_nothing:
        ldx #0
        rts                     ; /* pops-nothing */

_next_in_bcd:
        sed
        clc
        adc #1
        ldx #0
        rts                     ; /* decimal-flag */

_low_half:
        tax
        and #$0F
        rts                     ; /* byte-result */

_negative:
        lda #$FE
        ldx #0
        rts                     ; /* signed-result */

_uses_bank:
        sta regbank + 4
        rts                     ; /* register-bank */

_first_of_three:
        ldy #2
        lda (c_sp),y
        ldx #0
        jmp incsp3

_second_by_cdecl:
        ldy #0
        lda (c_sp),y
        ldx #0
        jmp incsp2

_count_arguments:
        tya
        lsr a
        ldx #0
        jmp addysp

; Between two routines in assembly, the rules are their own.
_keeps_bank:
        ldy regbank + 4
        jsr _uses_bank
        sty regbank + 4
        rts

_wide:  tax
        rts
