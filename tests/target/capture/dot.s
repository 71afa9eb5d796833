; dot.c's rules as a program that twin64 did not build. FAULT forgets a carry; HANG stops at fire.

RASTER   = $D012
JOYSTICK = $DC00

        .export top, foot, wait, spin, px_lo, px_hi, py, dx, points, crumbs

        .word $0801
        .byte $0B, $08, 10, 0, $9E, "2061", 0, 0, 0     ; 10 SYS 2061

        sei
wait:   lda #251
spin:   cmp RASTER
        bne spin

top:    ldy JOYSTICK
        ldx #0
        tya
        and #4
        bne @not_left
        ldx #<-3
        bne @move
@not_left:
        tya
        and #8
        bne @move
        ldx #3
@move:  stx dx
        txa
        bpl @add
        dec px_hi
@add:   clc
        adc px_lo
        sta px_lo
.ifndef FAULT
        bcc @down
        inc px_hi
.endif
@down:  tya
        and #2
        bne @fire
        inc py
@fire:  tya
        and #16
.ifdef HANG
        beq *
.endif
        bne @trail
        sed
        clc
        lda points
        adc #1
        sta points
        lda points + 1
        adc #0
        sta points + 1
        cld
@trail: lda py
        and #3
        tax
        lda px_lo
        sta crumbs,x
        sta $0400
foot:   jmp wait

px_lo:  .byte 250
py:     .byte 100
dx:     .byte 0
px_hi:  .byte 0
points: .word 0
crumbs: .res 4
