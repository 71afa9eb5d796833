; What the 2600 port's files share. The constants and the two lists mirror <twin64/vcs.h>.

        .include "atari2600.inc"

LINES           = 96
HIDDEN          = 2 * LINES
OBJECTS         = 12
LOOKS           = 25
ROWS            = 160
SETUP           = 2
DIGIT_ROWS      = 5

; The fine motions that HMOVE makes good, in a loop of five cycles: 15 pixels.
COARSE_STEP     = 15

        .importzp _game
        .import _data

; VCS_STATE
drawn           = _game
order           = drawn + 2
object_x        = order + OBJECTS
object_y        = object_x + OBJECTS
object_look     = object_y + OBJECTS
player_x        = object_look + OBJECTS
player_y        = player_x + 1
player_look     = player_y + 1
missile_x       = player_look + 1
missile_y       = missile_x + 2
playfield_colour = missile_y + 2
score           = playfield_colour + 1
gauge           = score + 4
sound_tone      = gauge + 1
sound_pitch     = sound_tone + 1
sound_volume    = sound_pitch + 1

; VCS_DATA. It begins a page, so of the kernel's tables only playfield_0 crosses into another.
rows            = _data
look_colour     = rows + ROWS
look_start      = look_colour + LOOKS
look_end        = look_start + LOOKS
playfield_0     = look_end + LOOKS + 2
playfield_1     = playfield_0 + SETUP + LINES
playfield_2     = playfield_1 + SETUP + LINES
digits          = playfield_2 + SETUP + LINES

; The top of RAM holds cc65's temporaries and both stacks while the game steps. While the port draws,
; its first 13 bytes are the kernel's, the next the score's, and the one after that the meter's.
scratch         = $100 - 22

; Takes 4 cycles, and 5 more for each COARSE_STEP in A. Wants the carry set. If RESPn is then
; written by cycle 23 of the scanline and those steps, fine_motion and an HMOVE put the player at x.
        .macro coarse_wait
        .local again
again:  sbc #COARSE_STEP
        bcs again
        .assert >again = >*, lderror, "a timed loop crosses a page"
        .endmacro

; Makes what coarse_wait left in A a value for HMPn, in 10 cycles.
        .macro fine_motion
        eor #7
        asl a
        asl a
        asl a
        asl a
        .endmacro
