; A small music player, and the macros that its songs are written with. tune.s shows their use.
;
; A song is three tracks, one for each voice. A track is a list of phrases, each with a
; transposition. A phrase is notes, and changes of instrument. An instrument is an envelope and a
; list of steps, one for each frame, which make its chords, drums and attack.

SID_FREQUENCY   = $D400                 ; the first five repeat for each voice, VOICE_SIZE apart
SID_PULSE       = $D402
SID_CONTROL     = $D404
SID_ATTACK_DECAY = $D405
SID_SUSTAIN_RELEASE = $D406
SID_CUTOFF      = $D416
SID_RESONANCE   = $D417
SID_VOLUME      = $D418
VOICE_SIZE      = 7

GATE            = $01
TRIANGLE        = $10
SAWTOOTH        = $20
PULSE           = $40
NOISE           = $80

; Notes are C0 to AS7, with S for sharp.
.macro  name_note name, semitone
  .repeat 8, octave
    .ident(.sprintf("%s%d", name, octave)) = 12 * octave + semitone
  .endrepeat
.endmacro
        name_note "C", 0
        name_note "CS", 1
        name_note "D", 2
        name_note "DS", 3
        name_note "E", 4
        name_note "F", 5
        name_note "FS", 6
        name_note "G", 7
        name_note "GS", 8
        name_note "A", 9
        name_note "AS", 10
        name_note "B", 11

REST            = $80                   ; in a phrase, in place of a note
USE_INSTRUMENT  = $81
END_OF_PHRASE   = $82
FIXED           = $80                   ; in a step: FIXED + C3 is that note, whichever is played

RESTART_FRAMES  = 2                     ; of silence before a note, so that it starts on time
VIBRATO_DELAY   = 12                    ; frames
FILTER_OPEN     = $60                   ; the first voice's filter closes during each note
FILTER_CLOSED   = $18
FILTER_SPEED    = 6

; In a phrase: up to eight notes, each with its length in beats. `beat` is the frames in one.
.macro  notes n1, b1, n2, b2, n3, b3, n4, b4, n5, b5, n6, b6, n7, b7, n8, b8
        .byte n1, b1 * beat
  .ifnblank n2
        notes n2, b2, n3, b3, n4, b4, n5, b5, n6, b6, n7, b7, n8, b8
  .endif
.endmacro

.macro  use name
        .byte USE_INSTRUMENT, name - instruments
.endmacro

.macro  end_phrase
        .byte END_OF_PHRASE
.endmacro

; In a track. No phrase lies in page 0 or 1, so a high byte of 0 or 1 can end the track.
.macro  play phrase, semitones
        .byte >phrase, <phrase, <(semitones)
.endmacro

.macro  repeat_track
        .byte 0
.endmacro

.macro  end_track
        .byte 1
.endmacro

; After `instruments`. The pulse's width is in sixteenths, and grows by `sweep` / 4096 a frame.
.macro  instrument attack_decay, sustain_release, width, sweep, has_vibrato
        .byte attack_decay, sustain_release, width, sweep, has_vibrato
.endmacro
FIRST_STEP      = 5

.macro  step waveform, semitones
        .byte waveform, semitones
.endmacro

.macro  repeat_steps count
        .byte 0, 2 * count
.endmacro

pointer         = $FB

; A is the song, from 0.
init:   sta pointer
        asl
        adc pointer
        asl
        tay
        ldx #0
@voice: lda songs,y
        sta track_low,x
        lda songs + 1,y
        sta track_high,x
        lda #0
        sta track_at,x
        sta step_at,x
        sta gate,x
        sta SID_CONTROL,x
        lda #<no_notes
        sta phrase_low,x
        lda #>no_notes
        sta phrase_high,x
        lda #1
        sta frames_left,x
        iny
        iny
        txa
        clc
        adc #VOICE_SIZE
        tax
        cpx #3 * VOICE_SIZE
        bne @voice
        lda #$81                        ; some resonance, on the first voice
        sta SID_RESONANCE
        lda #$1F                        ; low pass, at full volume
        sta SID_VOLUME
        rts

no_notes:
        end_phrase

play_frame:
        lda cutoff
        sta SID_CUTOFF
        cmp #FILTER_CLOSED + FILTER_SPEED
        bcc @voices
        sbc #FILTER_SPEED
        sta cutoff
@voices:
        ldx #0
        jsr play_voice
        ldx #VOICE_SIZE
        jsr play_voice
        ldx #2 * VOICE_SIZE

; From here on, X is the voice's offset in the SID and among the variables.
play_voice:
        dec frames_left,x
        beq read_phrase
        lda frames_left,x
        cmp #RESTART_FRAMES
        bne @sound
        lda #0
        sta gate,x
        sta SID_ATTACK_DECAY,x
        sta SID_SUSTAIN_RELEASE,x
@sound: jmp play_step

read_track:
        lda track_low,x
        sta pointer
        lda track_high,x
        sta pointer + 1
        ldy track_at,x
@entry: lda (pointer),y
        cmp #1
        bcs @ends_or_plays
        tay
        bcc @entry
@ends_or_plays:
        bne @plays
        rts                             ; it comes back here every 256 frames
@plays: sta phrase_high,x
        iny
        lda (pointer),y
        sta phrase_low,x
        iny
        lda (pointer),y
        sta transposition,x
        iny
        tya
        sta track_at,x

read_phrase:
        lda phrase_low,x
        sta pointer
        lda phrase_high,x
        sta pointer + 1
        ldy #0
        lda (pointer),y
        cmp #END_OF_PHRASE
        beq read_track
        cmp #USE_INSTRUMENT
        bne @note
        iny
        lda (pointer),y
        sta instrument_at,x
        iny
        lda (pointer),y
@note:  pha
        iny
        lda (pointer),y
        sta frames_left,x
        tya
        sec
        adc pointer
        sta phrase_low,x
        bcc @moved
        inc phrase_high,x
@moved: pla
        bpl start_note
        rts                             ; a rest: the gate is already shut

start_note:
        clc
        adc transposition,x
        sta pitch,x
        ldy instrument_at,x
        lda instruments,y
        sta SID_ATTACK_DECAY,x
        lda instruments + 1,y
        sta SID_SUSTAIN_RELEASE,x
        lda instruments + 2,y
        sta width_high,x
        sta SID_PULSE + 1,x
        tya
        clc
        adc #FIRST_STEP
        sta step_at,x
        lda #GATE
        sta gate,x
        lda #0
        sta age,x
        txa
        bne play_step
        lda #FILTER_OPEN
        sta cutoff

play_step:
        ldy step_at,x
        beq @done                       ; no note yet
        lda instruments,y
        bne @waveform
        tya
        sec
        sbc instruments + 1,y
        tay
        lda instruments,y
@waveform:
        ora gate,x
        sta control
        iny
        iny
        tya
        sta step_at,x
        lda instruments - 1,y
        bmi @fixed
        clc
        adc pitch,x
@fixed: and #<~FIXED
        tay
        lda frequencies_low,y
        sta pointer
        lda frequencies_high,y
        sta pointer + 1
        ldy instrument_at,x
        lda instruments + 3,y
        beq @steady
        jsr sweep_pulse
@steady:
        lda instruments + 4,y
        beq @write
        jsr add_vibrato
@write: lda pointer
        sta SID_FREQUENCY,x
        lda pointer + 1
        sta SID_FREQUENCY + 1,x
        lda control
        sta SID_CONTROL,x
@done:  rts

sweep_pulse:
        clc
        adc width_low,x
        sta width_low,x
        sta SID_PULSE,x
        bcc @done
        inc width_high,x
        lda width_high,x
        sta SID_PULSE + 1,x
@done:  rts

; Moves the frequency in `pointer` by up to 2/256 of itself, either way, in a cycle of 8 frames.
add_vibrato:
        inc age,x
        lda age,x
        cmp #VIBRATO_DELAY
        bcc @done
        and #7
        tay
        lda vibrato,y
        beq @done
        tay
        bmi @down
@up:    clc
        lda pointer
        adc pointer + 1
        sta pointer
        bcc @raised
        inc pointer + 1
@raised:
        dey
        bne @up
@done:  rts
@down:  sec
        lda pointer
        sbc pointer + 1
        sta pointer
        bcs @lowered
        dec pointer + 1
@lowered:
        iny
        bne @down
        rts

vibrato: .byte 0, <-1, <-2, <-1, 0, 1, 2, 1

; The SID's numbers for each note on PAL, from those of octave 7.
.macro  frequencies shift
  .repeat 8, octave
        .lobytes $8B39 >> (7 - octave + shift), $9380 >> (7 - octave + shift)
        .lobytes $9C45 >> (7 - octave + shift), $A590 >> (7 - octave + shift)
        .lobytes $AF68 >> (7 - octave + shift), $B9D6 >> (7 - octave + shift)
        .lobytes $C4E3 >> (7 - octave + shift), $D099 >> (7 - octave + shift)
        .lobytes $DD00 >> (7 - octave + shift), $EA24 >> (7 - octave + shift)
        .lobytes $F810 >> (7 - octave + shift), $106D0 >> (7 - octave + shift)
  .endrepeat
.endmacro
frequencies_low:  frequencies 0
frequencies_high: frequencies 8

cutoff:         .res 1
control:        .res 1

; Each voice has these, in blocks of VOICE_SIZE so that X finds them.
track_low:      .res 1
track_high:     .res 1
track_at:       .res 1
phrase_low:     .res 1
phrase_high:    .res 1
transposition:  .res 1
frames_left:    .res 1
                .res 2 * VOICE_SIZE
instrument_at:  .res 1
step_at:        .res 1
pitch:          .res 1
gate:           .res 1
age:            .res 1                  ; of the note, in frames
width_low:      .res 1
width_high:     .res 1
                .res 2 * VOICE_SIZE
