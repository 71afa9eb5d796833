; A PSID's header. The tune follows it, and defines `init` and `play`.
.macro  header load, songs, speeds, flags, second_sid
        .byte "PSID"
        .dbyt 3, $7C, load, init, play, songs, 1, 0, speeds + 0
        .res 96
        .dbyt flags + 0, 0
        .byte second_sid + 0, 0
        .org load
.endmacro
