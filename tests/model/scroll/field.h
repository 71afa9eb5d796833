/* What field.c's data means, for it and its test. */
#ifndef TESTS_SCROLL_FIELD_H
#define TESTS_SCROLL_FIELD_H

enum field_size {
    FIELD_COLUMNS = 120, /* a multiple of each tile width that is tried */
    FIELD_TILES = 16,
    FIELD_MAX_TILE_SIZE = 25
};

#endif
