#include "mistakes.h"

uint8_t count_calls(void)
{
    static uint8_t count;
    return ++count;
}
