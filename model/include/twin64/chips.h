/* The C64's numbers: colours, VIC-II and SID registers, and where things lie in the VIC's bank. */
#ifndef TWIN64_CHIPS_H
#define TWIN64_CHIPS_H

enum colour {
    BLACK,
    WHITE,
    RED,
    CYAN,
    PURPLE,
    GREEN,
    BLUE,
    YELLOW,
    ORANGE,
    BROWN,
    LIGHT_RED,
    DARK_GREY,
    GREY,
    LIGHT_GREEN,
    LIGHT_BLUE,
    LIGHT_GREY
};

/* Offsets from $D000. */
enum vic_register {
    VIC_SPRITE_X = 0x00, /* + 2 * sprite */
    VIC_SPRITE_Y = 0x01, /* + 2 * sprite */
    VIC_SPRITE_X_HIGH = 0x10,
    VIC_CONTROL_Y = 0x11,
    VIC_RASTER = 0x12, /* the port's */
    VIC_LIGHT_PEN_X = 0x13,
    VIC_LIGHT_PEN_Y = 0x14,
    VIC_SPRITE_ENABLE = 0x15,
    VIC_CONTROL_X = 0x16,
    VIC_SPRITE_TALL = 0x17,
    VIC_MEMORY = 0x18,
    VIC_INTERRUPT = 0x19,        /* the port's */
    VIC_INTERRUPT_ENABLE = 0x1A, /* the port's */
    VIC_SPRITE_BEHIND = 0x1B,
    VIC_SPRITE_MULTICOLOUR = 0x1C,
    VIC_SPRITE_WIDE = 0x1D,
    VIC_SPRITE_HIT_SPRITE = 0x1E,     /* not modelled */
    VIC_SPRITE_HIT_BACKGROUND = 0x1F, /* not modelled */
    VIC_BORDER = 0x20,
    VIC_BACKGROUND = 0x21,           /* + 0 to 3 */
    VIC_SPRITE_SHARED_COLOUR = 0x25, /* + 0 or 1 */
    VIC_SPRITE_COLOUR = 0x27,        /* + sprite */
    VIC_REGISTER_COUNT = 0x2F
};

enum vic_control {
    CONTROL_SCROLL = 0x07, /* in both control registers */
    CONTROL_Y_25_ROWS = 0x08,
    CONTROL_Y_DISPLAY = 0x10,
    CONTROL_Y_BITMAP = 0x20,
    CONTROL_Y_EXTENDED = 0x40,
    CONTROL_Y_NORMAL = 0x1B,
    CONTROL_X_40_COLUMNS = 0x08,
    CONTROL_X_MULTICOLOUR = 0x10,
    CONTROL_X_NORMAL = 0x08
};

/* Offsets from $D400. The first seven repeat for each voice, SID_VOICE_SIZE apart. */
enum sid_register {
    SID_FREQUENCY_LOW,
    SID_FREQUENCY_HIGH,
    SID_PULSE_LOW,
    SID_PULSE_HIGH,
    SID_CONTROL,
    SID_ATTACK_DECAY,
    SID_SUSTAIN_RELEASE,
    SID_VOICE_SIZE,
    SID_CUTOFF_LOW = 0x15,
    SID_CUTOFF_HIGH,
    SID_RESONANCE,
    SID_VOLUME,
    SID_REGISTER_COUNT
};

enum sid_control {
    SID_GATE = 0x01,
    SID_SYNC = 0x02,
    SID_RING = 0x04,
    SID_TEST = 0x08,
    SID_TRIANGLE = 0x10,
    SID_SAWTOOTH = 0x20,
    SID_PULSE = 0x40,
    SID_NOISE = 0x80
};

enum screen_geometry {
    SCREEN_COLUMNS = 40,
    SCREEN_ROWS = 25,
    SCREEN_CELLS = 1000,
    SCREEN_SPRITE_POINTERS = 1016, /* from a screen's start */
    SCREEN_SIZE = 1024,
    SPRITE_COUNT = 8,
    SPRITE_LEFT = 24, /* the sprite position of the text's top left pixel */
    SPRITE_TOP = 50,
    GLYPH_SIZE = 8,
    SHAPE_SIZE = 64
};

#define SCREEN_CELL(row, column) ((row)*SCREEN_COLUMNS + (column))

/* Offsets in the VIC's 16 KiB bank. A game owns it from BANK_FIRST_OF to BANK_END. */
#define BANK_FIRST_OF(has_bitmap) ((has_bitmap) ? BANK_BITMAP : BANK_FIRST)
enum bank_layout {
    BANK_BITMAP = 0x0000,  /* only in a game that is built with BITMAP */
    BANK_SHAPES2 = 0x0000, /* these two share the bitmap's memory */
    BANK_CHARSET2 = 0x1800,
    BANK_FIRST = 0x2000,
    BANK_SCREEN = 0x2000,
    BANK_SCREEN2 = 0x2400,
    BANK_CHARSET = 0x2800,
    BANK_SHAPES = 0x3000,
    BANK_END = 0x3FC0, /* the rest stays zero: an idle VIC shows the bank's last byte */
    BANK_SIZE = 0x4000,
    BITMAP_SIZE = 0x2000,
    CHARSET_SIZE = 0x0800,
    SHAPE_COUNT = 63,
    SHAPE2_COUNT = 96
};

/* Values for VIC_MEMORY, and the sprite pointer of the nth shape in c64_shapes. */
#define MEMORY_SCREEN (BANK_SCREEN / 64 + BANK_CHARSET / 1024)
#define MEMORY_SCREEN2 (BANK_SCREEN2 / 64 + BANK_CHARSET / 1024)
#define MEMORY_CHARSET2 (BANK_SCREEN / 64 + BANK_CHARSET2 / 1024)
#define MEMORY_SCREEN2_CHARSET2 (BANK_SCREEN2 / 64 + BANK_CHARSET2 / 1024)
#define MEMORY_BITMAP (BANK_SCREEN / 64 + BANK_BITMAP / 1024)
#define SHAPE_POINTER(n) (BANK_SHAPES / SHAPE_SIZE + (n))
#define SHAPE2_POINTER(n) (BANK_SHAPES2 / SHAPE_SIZE + (n))

#endif
