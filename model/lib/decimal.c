#include <twin64/game.h>

ZERO_PAGE(uint8_t decimal_at; uint8_t decimal_digit;)
