/* A picture cut into cells, and the search for colours with which the VIC-II can show them all. */
#ifndef SIM_FORMATS_ART_CELLS_H
#define SIM_FORMATS_ART_CELLS_H

#include "formats/art/image.h"

enum cell_kind {
    CELL_BITMAP,
    CELL_CHARACTER,
    CELL_SPRITE
};

enum resolution {
    RESOLUTION_ANY,
    RESOLUTION_HIRES,
    RESOLUTION_MULTICOLOUR
};

struct cell {
    uint32_t colours; /* a bit for each that it has */
    bool is_doubled;  /* every pixel is two wide */
};

struct cells {
    const struct image *image;
    enum cell_kind kind;
    size_t width; /* of one, in pixels */
    size_t height;
    size_t columns;
    size_t count;
    struct cell *items; /* row by row; the caller frees them */

    bool is_multicolour;
    uint8_t shared[3]; /* the background and, in multicolour, the two that all cells may use */
};

/* One cell as the VIC-II takes it. */
struct encoded_cell {
    uint8_t bytes[63];
    bool is_multicolour;
    uint8_t own[3]; /* its own colours, lowest first */
};

/* Chooses the mode and the shared colours, or names the first cell that cannot be shown. */
bool cells_open(struct cells *cells, const struct image *image, enum cell_kind kind,
                enum resolution resolution, struct art_file *file);

struct encoded_cell cells_encode(const struct cells *cells, size_t index);

#endif
