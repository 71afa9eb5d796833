; The kernel: 96 lines of two scanlines, which make one pass over the list of objects as they draw.
; vcs_pass.c is the same rule in C, and `twin64 diff` holds the two equal.
;
; The first scanline of each line writes player 0 and the playfield, and the second writes player 1
; and the missiles. Vertical delay moves either player down by one scanline. What is left of the
; 152 cycles goes to player 0, in five kinds of line:
;
;   skip_line       swaps an object that the beam has passed       the cost `skip`, 1
;   coarse_line     resets player 0 near the object's x         \  the cost `setup`, 2
;   fine_line       moves it the rest of the way                /
;   wait_line       until the object's first row, or to the end
;   draw_line       one row
;
; Y is the line plus SETUP, so an object can be drawn if Y is no more than its own line. Numbers at
; the right are the scanline's cycles once that instruction is done, at worst.

        .include "port.inc"
        .import frame_finish
        .export kernel, kernel_finish, kernel_swap

END             = SETUP + LINES
DRAWN           = $80                   ; marks an object's look until the picture is done

place           = scratch + 0           ; in the list
object          = scratch + 1           ; the entry there
next_x          = scratch + 2
wait            = scratch + 3           ; lines between its set-up and its first row
row             = scratch + 4
row_end         = scratch + 5
colour          = scratch + 6
missile_line    = scratch + 7           ; two bytes; this and the next two are values of Y
player_top      = scratch + 9
player_end      = scratch + 10
player_rows     = scratch + 11          ; two bytes: a pointer that Y indexes

        .macro playfield register, table
        lda table,y
        sta register
        .endmacro

; Begins a line with no row of player 0, given 0 in A: 25 cycles.
        .macro blank_scanline
        sta GRP0
        playfield PF0, playfield_0
        playfield PF1, playfield_1
        playfield PF2, playfield_2
        .endmacro

; Puts player 1's row in X, and aims the stack at the missiles: 24 cycles.
        .macro fetch_player
        .local none
        ldx #ENAM1
        txs
        ldx #0
        cpy player_top
        bcc none
        cpy player_end
        bcs none
        lda (player_rows),y
        tax
none:
        .endmacro

; Ends the first scanline in 6 cycles, and takes 14 of the second. It keeps A. The Z flag is the bit
; that enables a missile, so a comparison is pushed straight into the register.
        .macro second_scanline moves
        cpy missile_line + 1
        sta WSYNC
        .ifnblank moves
        sta HMOVE
        .endif
        php
        stx GRP1
        cpy missile_line
        php
        iny
        .endmacro

        .segment "KERNEL"

; Puts the thing whose reset register is RESP0 + X at pixel A, in two scanlines. Returns at cycle 9.
position:
        sta HMCLR
        sec
        sta WSYNC
        coarse_wait
        fine_motion
        sta a:HMP0,x
        sta RESP0,x                     ; 23, and 5 for each step
        sta WSYNC
        sta HMOVE
        rts

; Takes six scanlines to make ready, and 2 * SETUP for the first object, before the picture.
kernel:
        .repeat 2, missile
        lda missile_y + missile
        lsr a
        clc
        adc #SETUP
        sta missile_line + missile
        .endrepeat
        lda player_x
        ldx #RESP1 - RESP0
        jsr position

        ldy player_look
        lda player_y
        clc
        adc #2 * SETUP - 1              ; it is written a scanline after its line begins
        sta VDELP1
        ror a
        sta player_top
        lda look_start,y
        sec
        sbc player_top
        sta player_rows
        lda #>rows
        sbc #0
        sta player_rows + 1             ; 43
        .assert <rows = 0, lderror, "the rows must begin a page"
        ldx #RESM0 - RESP0
        ldy missile_x
        iny                             ; a missile starts a pixel sooner than a player
        tya
        jsr position

        ldy player_look
        lda look_end,y
        sec
        sbc look_start,y
        clc
        adc player_top
        sta player_end
        lda look_colour,y
        sta COLUP0
        sta COLUP1                      ; 40
        inx
        ldy missile_x + 1
        iny
        tya
        jsr position

        lda playfield_colour
        sta COLUPF
        ldy #0
        sty place
        sty VBLANK
        sta a:HMCLR                     ; 27: no sooner than 24 cycles after an HMOVE
        jmp decide

draw_end:
        jmp frame_finish

; Given the row in A.
draw_line:
        sta WSYNC
        sta GRP0
        playfield PF0, playfield_0
        lda colour
        sta COLUP0                      ; 17
        playfield PF1, playfield_1
        playfield PF2, playfield_2
        ldx object
        lda object_look,x
        ora #DRAWN
        sta object_look,x               ; 44
        fetch_player
        second_scanline                 ; 74, then 14
        cpy #END
        bcs draw_end
        ldx row
        inx
        cpx row_end
        beq decide                      ; 29
        stx row
        lda rows,x
        jmp draw_line

; The rule, for the next entry and the line that is about to begin. Come here by cycle 30.
decide: ldx place
        cpx #OBJECTS
        beq rest
        lda order,x
        sta object
        tax
        lda object_y,x
        cmp #HIDDEN
        bcs rest                        ; 54
        lsr a
        sty wait
        sec
        sbc wait
        sta wait
        lda #0
        bcs coarse_line                 ; 73

skip_line:
        sta WSYNC
        blank_scanline
        ldx place
        lda order - 1,x
        sta order,x
kernel_swap:
        lda object
        sta order - 1,x                 ; 43
        fetch_player
        second_scanline                 ; 73, then 14
        inc place
        cpy #END
        bcc decide                      ; 25
        jmp frame_finish

; No more can be drawn. What is left of the list is for the tail.
rest:   lda #END
        sta wait
        jmp wait_line

coarse_line:
        sta WSYNC
        blank_scanline
        inc place
        ldx object
        lda object_x,x
        sta next_x                      ; 40
        fetch_player
        lda next_x
        second_scanline                 ; 73, then 14
        sec
        coarse_wait
        sta RESP0                       ; 23, and 5 for each step: 73

fine_line:
        sta WSYNC
        tax
        lda #0
        blank_scanline
        txa
        fine_motion
        sta HMP0                        ; 44
        fetch_player
        second_scanline moves           ; 74, then 17
        ldx object
        lda object_y,x
        sta VDELP0
        lda object_look,x
        tax
        lda look_colour,x
        sta colour
        lda look_end,x
        sta row_end
        lda look_start,x
        sta row
        tax                             ; 56
draw_or_wait:
        dec wait
        bpl wait_line
        lda rows,x
        jmp draw_line                   ; 70

wait_line:
        lda #0
        sta WSYNC
        blank_scanline
        fetch_player
        second_scanline
        ldx row
        cpy #END
        bcc draw_or_wait
        jmp frame_finish

; The rest of the pass. With the beam below the picture, every object that is not hidden is skipped.
kernel_finish:
        ldx place
        bpl @test                       ; always
@entry: ldy order,x
        lda object_y,y
        cmp #HIDDEN
        bcs @next
        lda order - 1,x
        sta order,x
        sty order - 1,x
@next:  inx
@test:  cpx #OBJECTS
        bcc @entry

; Moves the marks from the looks to `drawn`.
        lda #0
        sta drawn
        ldx #OBJECTS - 1
@mark:  asl object_look,x
        rol drawn
        rol a
        lsr object_look,x
        dex
        bpl @mark
        sta drawn + 1
        rts
