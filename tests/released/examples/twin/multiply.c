/* What multiply.s is meant to do. twin64 diff and twin64 fuzz hold it to this. */
#include "multiply.h"

uint16_t multiply(uint8_t a, uint8_t b)
{
    return (uint16_t)(a * b);
}
