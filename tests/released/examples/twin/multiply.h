#ifndef MULTIPLY_H
#define MULTIPLY_H

#include <stdint.h>

/* multiply.s on the 6502, and multiply.c on the PC. */
uint16_t multiply(uint8_t a, uint8_t b);

#endif
