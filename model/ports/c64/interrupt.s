; The raster interrupts. One marks the start of each frame, and the others play the raster list of
; raster.h. The PC tests each list against the cycles that this code takes between its labels: after
; any change, generate interrupt_cycles.h again, as its first lines say.
;
; A listed write must fall between two lines. Waiting on $D012 would be too late for that on a bad
; line, so CIA 1's timer A runs in step with the beam, and a write waits for its moment on the timer.

        .include "port.inc"
        .import _is_ntsc, _c64_screen, _c64_screen2
        .export _raster, _port_take_list, interrupt_take_ready_list
        .export interrupt_find_beam, interrupt_start, port_scan_end

VIC                 = $D000
VIC_SPRITE_X        = $D000
VIC_SPRITE_Y        = $D001
VIC_SPRITE_X_HIGH   = $D010
VIC_SPRITE_ENABLE   = $D015
VIC_SPRITE_COLOUR   = $D027
CIA1_TIMER_A        = $DC04
CIA1_CONTROL_A      = $DC0E
SPRITE_POINTERS     = 1016
BORDER              = $20

; As raster.h has them.
LEAD                = 2
NOWHERE             = $13
LIST_SIZE           = 64
SPRITES             = 16
FIRST_Y             = 30
.struct Lists
        line            .res 2 * ::LIST_SIZE
        target          .res 2 * ::LIST_SIZE
        value           .res 2 * ::LIST_SIZE
        x_low           .res 2 * ::SPRITES
        x_high          .res 2 * ::SPRITES
        top             .res 2 * ::SPRITES
        pointer         .res 2 * ::SPRITES
        colour          .res 2 * ::SPRITES
        shown           .res 2 * ::SPRITES
        move_line       .res 2 * ::SPRITES
        sprite_count    .res 2 * ::SPRITES
        ready           .byte
        is_on           .byte
.endstruct

NO_WRITE            = $FF               ; as write_due: later than any move
SYNC_LINE           = 16                ; the timer starts on it
FIRST_MOMENT        = 35                ; cycles from then: a write lands on cycles 57-63 of a line
BORDER_DELAY        = 4                 ; the border is seen for longer than the rest
FIRST_BAD_LINE      = 48
TOP_LINES           = 12                ; at most, from taking a list to the end of its top
TOP_LINES_SPRITES   = 16                ; and with eight sprites to set up

        .segment "ZEROPAGE"
frame_due:      .res 1
next_list:      .res 1                  ; the list that the top of the next scan plays
lists_waiting:  .res 1                  ; taken since the last top: with 2, one is skipped
interrupt_a:    .res 1
interrupt_x:    .res 1
interrupt_y:    .res 1
write_at:       .res 1                  ; the first write that is not yet prepared
first_sprite:   .res 1                  ; of the list that is playing
write_due:      .res 1                  ; the line of the next write's interrupt
move_due:       .res 1                  ; the line of the next move, or FRAME_LINE
resume:         .res 2                  ; the code of that move
x_highs:        .res 1

        .segment "BSS"
moments:        .res FRAME_LINE         ; for each line, the timer's low byte when its write is due
top_line:       .res 1

.macro  set_address place, address
        ldx #<(address)
        stx place
        ldx #>(address)
        stx place + 1
.endmacro

.macro  list_enter
        interrupt_enter
        stx interrupt_x
        sty interrupt_y
        cld
.endmacro

; Gives a hardware sprite all but the high bit of the nth shown, which it leaves in the carry.
.macro  put_sprite nth
        ldx _raster + Lists::shown + nth,y
        lda _raster + Lists::top,x
        sta VIC_SPRITE_Y + 2 * (nth .mod 8)
        lda _raster + Lists::pointer,x
        sta _c64_screen + SPRITE_POINTERS + nth .mod 8
        sta _c64_screen2 + SPRITE_POINTERS + nth .mod 8
        lda _raster + Lists::x_low,x
        sta VIC_SPRITE_X + 2 * (nth .mod 8)
        lda _raster + Lists::colour,x
        sta VIC_SPRITE_COLOUR + nth .mod 8
        lda _raster + Lists::x_high,x
        lsr a
.endmacro

        .segment "RODATA"
; For PAL and for NTSC. The top lines are the first of 16 that no picture shows.
line_cycles:    .byte 63, 65
scan_low:       .lobytes 63 * 312 - 1, 65 * 263 - 1
scan_high:      .hibytes 63 * 312 - 1, 65 * 263 - 1
top_lines:      .byte 0, 12

; By the count of sprites shown.
enables:
        .repeat SPRITES + 1, count
        .byte (1 << .min(count, 8)) - 1
        .endrepeat
loads_low:
        .repeat SPRITES + 1, count
        .lobytes .ident(.sprintf("load_%d", .min(count, 8)))
        .endrepeat
loads_high:
        .repeat SPRITES + 1, count
        .hibytes .ident(.sprintf("load_%d", .min(count, 8)))
        .endrepeat

        .segment "CODE"
; Starts the timer at a known cycle of the scan. Nothing may stall the processor meanwhile.
interrupt_find_beam:
        ldy _is_ntsc
        lda scan_low,y
        sta CIA1_TIMER_A
        lda scan_high,y
        sta CIA1_TIMER_A + 1
        lda top_lines,y
        sta top_line
        jsr start_timer
        ldy _is_ntsc
        lda scan_low,y
        sec
first_moment:
        sbc #FIRST_MOMENT
        ldx #SYNC_LINE + 1
@moment:
        sta moments,x
        sec
        sbc line_cycles,y
        inx
        cpx #FRAME_LINE
        bne @moment
        rts

interrupt_start:
        set_address IRQ_VECTOR, frame_interrupt
        lda #FRAME_LINE
        sta VIC_RASTER
        lda #1
        sta VIC_INTERRUPT
        sta VIC_INTERRUPT_ENABLE
        cli
        rts

; Just before each draw: the list that game_init or GAME_PREPARE built.
interrupt_take_ready_list:
        lda _raster + Lists::ready
        sta next_list
        rts

; From raster_end. A draw's list is played in the draw's own scan if the beam has not yet reached
; anything that its top sets, even if the top of the old list has been played.
_port_take_list:
        lda port_is_drawing
        beq @done
        bit VIC_CONTROL_Y
        bmi @in_time
        lda VIC_RASTER
        cmp #FRAME_LINE
        bcs @in_time
        jsr find_last_top_line
        cmp VIC_RASTER
        bcc @queue                      ; with interrupts on, since a listed write may be due
@in_time:
        php
        sei
        jsr @queue
        lda top_line
        bit VIC_CONTROL_Y
        bmi @arm
        ldx VIC_RASTER
        cpx #FRAME_LINE
        bcs @arm
        cpx top_line
        bcc @arm
        txa
        adc #1                          ; and the carry: a line that cannot have begun by the store
@arm:   sta VIC_RASTER
        set_address IRQ_VECTOR, top_interrupt
        plp
@done:  rts
@queue: inc lists_waiting
        jmp interrupt_take_ready_list

; Returns in A the last line on which the newest list can be taken.
find_last_top_line:
        lda _raster + Lists::ready
        tax
        lsr a
        lsr a
        tay
        lda _raster + Lists::sprite_count,y
        bmi @find_write
        lda #FIRST_Y - TOP_LINES_SPRITES
        rts
@find_write:
        inx
        lda _raster + Lists::line - 1,x
        beq @find_write
        cmp #FIRST_BAD_LINE
        bcc @found
        lda #FIRST_BAD_LINE
@found: sec
        sbc #TOP_LINES
        rts

frame_interrupt:
        interrupt_enter
port_scan_end:
        sta VIC_INTERRUPT               ; A is 1
        inc frame_due
        lda _raster + Lists::is_on
        beq @leave
        lda top_line
        sta VIC_RASTER
        lda #<top_interrupt
        sta IRQ_VECTOR
        lda #>top_interrupt
        sta IRQ_VECTOR + 1
@leave: interrupt_leave frame_timer_stopped
frame_interrupt_end:

; A list that came too late for its scan may be overtaken. What it writes must still hold.
write_skipped_list:
        lda #0
        sta lists_waiting
        lda next_list
        eor #LIST_SIZE
        tax
@write: lda _raster + Lists::line,x
        cmp #FRAME_LINE
        bcs play_top
        ldy _raster + Lists::target,x
        lda _raster + Lists::value,x
        sta VIC,y
        inx
        bne @write                      ; always

top_interrupt:
        list_enter
        lsr lists_waiting
        bne write_skipped_list
play_top:
        lda next_list
        tax
        lsr a
        lsr a
        sta first_sprite
        bpl @any_write                  ; always
@write: ldy _raster + Lists::target,x
        lda _raster + Lists::value,x
        sta VIC,y
        inx
@any_write:
        ldy _raster + Lists::line,x
        beq @write
        jsr prepare_writes

        ldy first_sprite
        ldx _raster + Lists::sprite_count,y
        bpl @has_sprites
        jmp await_first_move
@has_sprites:
        lda enables,x
        sta VIC_SPRITE_ENABLE
        lda loads_low,x
        sta resume
        lda loads_high,x
        sta resume + 1
        lda #0
        sta x_highs
        jmp (resume)
        .repeat 8, done
.ident(.sprintf("load_%d", 8 - done)):
        put_sprite (7 - done)
        rol x_highs
        .endrepeat
load_0: lda x_highs
        sta VIC_SPRITE_X_HIGH
await_first_move:
        set_address resume, move_8
        lda _raster + Lists::move_line + 8,y

; Leaves until whichever comes first: the prepared writes, or the move or frame at line A.
await_move:
        sta move_due
await:  cmp write_due
        bcs @write
        cmp #FRAME_LINE
        bne @move
        ldx #<frame_interrupt
        ldy #>frame_interrupt
        jmp @arm
@move:  ldx #<move_interrupt
        ldy #>move_interrupt
        jmp @arm
@write: lda write_due
        ldx #<write_interrupt
        ldy #>write_interrupt
@arm:   stx IRQ_VECTOR
        sty IRQ_VECTOR + 1
        sta VIC_RASTER
        ldx #1
        stx VIC_INTERRUPT
        ldx interrupt_x
        ldy interrupt_y
        clc
        sbc VIC_RASTER
line_polled:
        bcc overdue
        interrupt_leave
overdue:
        lda interrupt_a
        jmp (IRQ_VECTOR)

move_interrupt:
        list_enter
        ldy first_sprite
        jmp (resume)
        .repeat 8, sprite
.ident(.sprintf("move_%d", 8 + sprite)):
        put_sprite (8 + sprite)
        lda VIC_SPRITE_X_HIGH
        and #<~(1 << sprite)
        bcc :+
        ora #1 << sprite
:       sta VIC_SPRITE_X_HIGH
        .if sprite < 7
        lda _raster + Lists::move_line + 9 + sprite,y
        cmp VIC_RASTER
        bcc :+
        beq :+
        set_address resume, :+
        jmp await_move
:
        .endif
        .endrepeat
        lda #FRAME_LINE
        jmp await_move

; Patches the writes of line Y, from entry X on, into write_interrupt.
prepare_writes:
        cpy #FRAME_LINE
        bcc prepare_first
        lda #NO_WRITE
        sta write_due
        rts
prepare_first:
        lda _raster + Lists::value,x
        sta first_value + 1
        lda _raster + Lists::target,x
        sta first_write + 1
        cmp #BORDER
        bne prepare_plain
        lda moments,y
prepare_border:
        sbc #BORDER_DELAY
        jmp prepare_moment
prepare_plain:
        lda moments,y
prepare_moment:
        sta moment + 1
        lda #NOWHERE
        sta second_write + 1
        sta third_write + 1
        inx
        tya
        cmp _raster + Lists::line,x
        bne prepared
prepare_second:
        lda _raster + Lists::value,x
        sta second_value + 1
        lda _raster + Lists::target,x
        sta second_write + 1
        inx
        tya
        cmp _raster + Lists::line,x
        bne prepared
prepare_third:
        lda _raster + Lists::value,x
        sta third_value + 1
        lda _raster + Lists::target,x
        sta third_write + 1
        inx
prepared:
        stx write_at
        .repeat LEAD
        dey
        .endrepeat
        sty write_due
        rts

; Aligned, so that no index into the lists and no branch of the timed code crosses a page.
        .segment "DATA"
        .align 128
_raster:        .tag Lists

write_interrupt:
        list_enter
moment: ldx #0
first_value:
        lda #0
second_value:
        ldy #0
poll_timer:
        cpx CIA1_TIMER_A
timer_polled:
        bmi poll_timer
first_write:
        sta VIC
second_write:
        sty VIC
third_value:
        lda #0
third_write:
        sta VIC
writes_done:
        ldx write_at
        ldy _raster + Lists::line,x
        jsr prepare_writes
        lda move_due
        jmp await

; A turn of `creep` is a cycle shorter than a line, until its read falls on a line's last cycle.
start_timer:
        ldx #SYNC_LINE - 10
@line:  cpx VIC_RASTER
        bne @line
        .repeat 3
        nop
        .endrepeat
creep:  ldy #7
@delay: dey
        bne @delay
        bit frame_due
        bit frame_due
        lda _is_ntsc
        beq @read
        bit frame_due                   ; two cycles more
@read:  inx
        cpx VIC_RASTER
beam_read:
        bne @early                      ; one cycle more
@early: cpx #SYNC_LINE
        bne creep
        lda #TIMER_LOAD | TIMER_RUN
        sta CIA1_CONTROL_A
timer_started:
        rts
aligned_end:
        .assert >write_interrupt = >*, lderror, "the DATA segment needs align = $80"
