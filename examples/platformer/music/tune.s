; The game's music. The build assembles this into tune.sid, which any SID player also plays.
; To use a tune from a tracker, name its .sid file under MUSIC in CMakeLists.txt instead.

.macro  header_text text
        .byte text
        .res 32 - .strlen(text)
.endmacro

        .byte "PSID"
        .dbyt 2, $7C                    ; the version, and the header's size
        .dbyt $1000, init, play_frame
        .dbyt 4, 1                      ; how many songs, and the one that a SID player starts with
        .dword 0                        ; each is played once a scan
        header_text "Platformer"
        header_text "twin64"
        header_text ""
        .dbyt $24, 0, 0                 ; for PAL and the 8580

        .org $1000
        .include "player.inc"

songs:  .addr title_bass, title_melody, title_harmony
        .addr level_bass, level_melody, level_harmony
        .addr won_bass, won_melody, won_harmony
        .addr lost_bass, lost_melody, lost_harmony

instruments:
bass:   instrument $09, $A0, 6, 24, 0
        step PULSE, 12
        step PULSE, 0
        repeat_steps 1
soft_bass:
        instrument $1A, $80, 0, 0, 0
        step SAWTOOTH, 0
        repeat_steps 1
snare:  instrument $07, $00, 8, 0, 0
        step NOISE, FIXED + C7
        step PULSE, FIXED + G3
        step NOISE, FIXED + G6
        repeat_steps 1
lead:   instrument $09, $80, 3, 28, 1
        step PULSE, 0
        repeat_steps 1
flute:  instrument $3A, $C0, 0, 0, 1
        step TRIANGLE, 0
        repeat_steps 1
harp:   instrument $09, $00, 4, 0, 0
        step PULSE, 0
        step TRIANGLE, 0
        repeat_steps 1
major:  instrument $09, $20, 0, 0, 0
        step TRIANGLE, 0
        step TRIANGLE, 4
        step TRIANGLE, 7
        repeat_steps 3
minor:  instrument $09, $20, 0, 0, 0
        step TRIANGLE, 0
        step TRIANGLE, 3
        step TRIANGLE, 7
        repeat_steps 3

; Song 0: the title, in F major.

beat .set 16

title_bass:
        play drone, 5
        play drone, 0
        play drone, 2
        play drone, -2
        play drone, 5
        play drone, 0
        play drone_half, -2
        play drone_half, 0
        play drone, 5
        repeat_track
title_melody:
        play title_theme, 0
        repeat_track
title_harmony:
        play ripple, 5
        play ripple, 0
        play ripple_minor, 2
        play ripple, -2
        play ripple, 5
        play ripple, 0
        play ripple_half, -2
        play ripple_half, 0
        play ripple, 5
        repeat_track

title_theme:
        use flute
        notes A4,3, C5,1, F5,2, E5,1, F5,1
        notes G5,3, E5,1, C5,4
        notes D5,3, F5,1, A5,2, G5,1, F5,1
        notes F5,2, D5,2, AS4,4
        notes A4,3, C5,1, F5,2, G5,1, A5,1
        notes G5,3, E5,1, C5,2, E5,1, G5,1
        notes F5,2, D5,1, F5,1, E5,2, G5,1, E5,1
        notes F5,6, REST,2
        end_phrase
drone:
        use soft_bass
        notes C2,4, G2,2, C3,2
        end_phrase
drone_half:
        use soft_bass
        notes C2,4
        end_phrase
ripple:
        use harp
        notes C3,1, G3,1, C4,1, E4,1, G4,1, E4,1, C4,1, G3,1
        end_phrase
ripple_minor:
        use harp
        notes C3,1, G3,1, C4,1, DS4,1, G4,1, DS4,1, C4,1, G3,1
        end_phrase
ripple_half:
        use harp
        notes C3,1, G3,1, C4,1, E4,1
        end_phrase

; Song 1: a level, in C major.

beat .set 11

level_bass:
        play stride, 0
        play stride, -3
        play stride, 5
        play stride, 7
        play stride, 0
        play stride, -3
        play stride_half, 5
        play stride_half, 7
        play stride, 0
        play stride, 5
        play stride, 7
        play stride, 4
        play stride, -3
        play stride, 2
        play stride, 7
        play stride, 0
        play stride, 7
        repeat_track
level_melody:
        play level_theme, 0
        play level_bridge, 0
        repeat_track
level_harmony:
        play strum, 0
        play strum_minor, -3
        play strum, 5
        play strum, -5
        play strum, 0
        play strum_minor, -3
        play strum_half, 5
        play strum_half, -5
        play strum, 0
        play strum, 5
        play strum, -5
        play strum_minor, 4
        play strum_minor, -3
        play strum_minor, 2
        play strum, -5
        play strum, 0
        play strum, -5
        repeat_track

level_theme:
        use lead
        notes E5,2, G5,1, E5,1, C5,2, D5,1, E5,1
        notes C5,2, E5,1, C5,1, A4,3, B4,1
        notes C5,2, A4,1, C5,1, F5,2, E5,1, C5,1
        notes D5,3, G4,1, B4,2, D5,2
        notes E5,2, G5,1, E5,1, C6,2, B5,1, G5,1
        notes A5,2, E5,1, C5,1, A4,2, C5,1, E5,1
        notes F5,2, A5,1, F5,1, D5,2, G5,1, B4,1
        notes C5,6, REST,2
        end_phrase
level_bridge:
        notes A5,3, G5,1, F5,2, A5,2
        notes G5,3, F5,1, D5,2, B4,2
        notes E5,2, G5,2, B5,2, G5,2
        notes A5,4, E5,4
        notes F5,3, E5,1, D5,2, F5,2
        notes B4,2, D5,2, G5,2, F5,2
        notes E5,2, G5,2, C6,2, G5,1, E5,1
        notes D5,4, G4,1, A4,1, B4,1, D5,1
        end_phrase
stride: use bass
        notes C2,1, C3,1
        use snare
        notes C2,1
        use bass
        notes C2,1
stride_half:
        use bass
        notes C2,1, C3,1
        use snare
        notes C2,1
        use bass
        notes G2,1
        end_phrase
strum:
        use major
        notes REST,1, C4,2, C4,1, REST,1, C4,1, C4,2
        end_phrase
strum_minor:
        use minor
        notes REST,1, C4,2, C4,1, REST,1, C4,1, C4,2
        end_phrase
strum_half:
        use major
        notes REST,1, C4,2, C4,1
        end_phrase

; Song 2: a level is won. It plays once, and so does song 3.

beat .set 6

won_bass:
        play @notes, 0
        end_track
@notes:
        use bass
        notes C2,4, F2,2, G2,2
        notes C2,8
        end_phrase
won_melody:
        play @notes, 0
        end_track
@notes:
        use lead
        notes G4,1, C5,1, E5,1, G5,1, A5,2, B5,2
        notes C6,8
        end_phrase
won_harmony:
        play @notes, 0
        end_track
@notes:
        use major
        notes C4,4, F4,2, G4,2
        notes C5,8
        end_phrase

; Song 3: the game is over.

beat .set 12

lost_bass:
        play @notes, 0
        end_track
@notes:
        use soft_bass
        notes A2,4, D2,2, E2,2
        notes A1,4
        end_phrase
lost_melody:
        play @notes, 0
        end_track
@notes:
        use flute
        notes E5,2, C5,1, A4,1, F4,2, GS4,2
        notes A4,4
        end_phrase
lost_harmony:
        play @notes, 0
        end_track
@notes:
        use minor
        notes A3,4, D4,2, REST,2
        notes A3,4
        end_phrase
