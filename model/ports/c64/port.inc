; The hardware, and what the port's files share.

CPU_PORT            = $01
BANKS_RAM_AND_IO    = $35

VIC_CONTROL_Y       = $D011
VIC_RASTER          = $D012
VIC_INTERRUPT       = $D019
VIC_INTERRUPT_ENABLE = $D01A

CIA1_PORT_A         = $DC00     ; joystick port 2
CIA1_PORT_B         = $DC01     ; joystick port 1
CIA1_DIRECTION_A    = $DC02
CIA1_DIRECTION_B    = $DC03
CIA1_INTERRUPT      = $DC0D
CIA2_PORT_A         = $DD00
CIA2_DIRECTION_A    = $DD02
CIA2_TIMER_A        = $DD04     ; timer B follows it
CIA2_INTERRUPT      = $DD0D
CIA2_CONTROL_A      = $DD0E
CIA2_CONTROL_B      = $DD0F

NMI_VECTOR          = $FFFA
IRQ_VECTOR          = $FFFE

FRAME_LINE          = 251       ; RASTER_END in raster.h

INPUT_KEY_COUNT     = 1         ; struct game_input in game.h
INPUT_KEYS          = 2
INPUT_MAX_KEYS      = 10
INPUT_JOY2          = INPUT_KEYS + INPUT_MAX_KEYS
INPUT_SIZE          = INPUT_JOY2 + 1
INPUTS_CONTROL_KEYS = $02       ; enum inputs
INPUTS_KEYBOARD     = $03

TIMING_PREPARE      = 0         ; struct game_timing and enum frame_flag in timing.h
TIMING_SCANS_PER_FRAME = 2
FRAME_LATE          = 1
FRAME_LOAD          = 2

TIMER_RUN           = $01
TIMER_LOAD          = $10
TIMER_COUNT_A       = $40

.globalzp frame_due             ; counts the times that the beam reaches FRAME_LINE
.globalzp port_is_drawing       ; not zero from the start of a frame's draw to the frame's end
.globalzp meter_state           ; TIMER_RUN within a frame's span, else 0
.globalzp meter_interrupts      ; interrupts taken outside the span
.globalzp interrupt_a

; An interrupt counts towards the frame's cost wherever it falls.
.macro  interrupt_enter
        sta interrupt_a
        lda #TIMER_RUN
        sta CIA2_CONTROL_A
.endmacro

; If a name is given, it labels the place where the timer has stopped.
.macro  interrupt_leave timer_stopped
        .local within_span
        lda meter_state
        sta CIA2_CONTROL_A
        .ifnblank timer_stopped
timer_stopped:
        .endif
        bne within_span
        inc meter_interrupts
within_span:
        lda interrupt_a
        rti
.endmacro
