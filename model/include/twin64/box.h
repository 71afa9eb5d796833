/*
 * Box collision, one axis at a time. Two boxes meet if they do on both axes:
 *
 *   if (box_near8(ship_y, rock_y, 20) && box_near16(ship_x, rock_x, 21)) ...
 *
 * Test the 8-bit axis first, since it is faster and mostly fails. These are macros that read
 * their arguments more than once, and cc65 does best with plain variables and constant sizes.
 */
#ifndef TWIN64_BOX_H
#define TWIN64_BOX_H

#include <stdint.h>

/* Whether `point` is one of the `size` positions from `start` on. Nothing wraps round. */
#define box_holds8(start, size, point) \
    ((uint8_t)((point) - (start)) < (uint8_t)(size) && (point) >= (start))

/* Whether two spans, each a start and a size of 1 to 255, share a position. */
#define box_overlap8(a, a_size, b, b_size) (box_holds8(a, a_size, b) || box_holds8(b, b_size, a))

/* Whether a and b differ by at most `reach`, which is below 255. */
#define box_near8(a, b, reach) box_overlap8(a, (reach) + 1, b, (reach) + 1)

/* The same for 16 bits, signed or not. Positions and sizes lie within 16,000 of zero. */
#define box_holds16(start, size, point) ((uint16_t)((point) - (start)) < (uint16_t)(size))
#define box_overlap16(a, a_size, b, b_size) \
    ((uint16_t)((a) - (b) + ((a_size)-1)) < (uint16_t)((a_size) + (b_size)-1))
#define box_near16(a, b, reach) box_overlap16(a, (reach) + 1, b, (reach) + 1)

#endif
