/*
 * A depth sort: a stable insertion sort that starts from the order it left last time. Things move
 * little between frames, so it mostly just checks, and things that tie never flicker.
 *
 *   uint8_t y[4], order[4] = {0, 1, 2, 3};
 *   sort_by_key(order, y, 4);    now y[order[0]] <= y[order[1]] <= ...
 *
 * `order` holds `count` indices into `key`, 0 to 255 of them. Both are arrays of uint8_t. This is a
 * macro, so that cc65 indexes them directly: name the arrays themselves (`game.y`), not pointers.
 */
#ifndef TWIN64_SORT_H
#define TWIN64_SORT_H

#include <stdint.h>

/* The macro's scratch. */
extern uint8_t sort_next, sort_gap, sort_item, sort_other, sort_key, sort_highest;
#ifdef __CC65__
#pragma zpsym("sort_next")
#pragma zpsym("sort_gap")
#pragma zpsym("sort_item")
#pragma zpsym("sort_other")
#pragma zpsym("sort_key")
#pragma zpsym("sort_highest")
#endif

#define sort_by_key(order, key, count)                           \
    do {                                                         \
        sort_highest = 0;                                        \
        for (sort_next = 0; sort_next != (count); ++sort_next) { \
            sort_item = (order)[sort_next];                      \
            sort_key = (key)[sort_item];                         \
            if (sort_key >= sort_highest) {                      \
                sort_highest = sort_key;                         \
                continue;                                        \
            }                                                    \
            sort_gap = sort_next;                                \
            do {                                                 \
                --sort_gap;                                      \
                sort_other = (order)[sort_gap];                  \
                if ((key)[sort_other] <= sort_key) {             \
                    ++sort_gap;                                  \
                    break;                                       \
                }                                                \
                ((order) + 1)[sort_gap] = sort_other;            \
            } while (sort_gap);                                  \
            (order)[sort_gap] = sort_item;                       \
        }                                                        \
    } while (0)

#endif
