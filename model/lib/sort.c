#include <twin64/game.h>

ZERO_PAGE(uint8_t sort_next; uint8_t sort_gap; uint8_t sort_item; uint8_t sort_other;
          uint8_t sort_key; uint8_t sort_highest;)
