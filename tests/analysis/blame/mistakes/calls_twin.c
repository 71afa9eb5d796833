#include "calls.h"

uint8_t pops_too_much(uint8_t first, uint8_t last)
{
    (void)first;
    return last;
}

uint8_t pops_nothing(const uint8_t *first, lives second, uint8_t last)
{
    (void)first;
    (void)second;
    return last;
}

uint8_t next_in_bcd(uint8_t number)
{
    return number + 1;
}

lives low_half(uint8_t number)
{
    return number % 16;
}

signed char negative(void)
{
    return -2;
}

void uses_bank(uint8_t value)
{
    (void)value;
}

byte first_of_three(lives first, void (*second)(int, int), long last)
{
    (void)second;
    (void)last;
    return first;
}

uint8_t second_by_cdecl(uint8_t first, uint8_t second)
{
    (void)first;
    return second;
}

uint8_t count_arguments(int first, ...)
{
    return (uint8_t)first;
}

void keeps_bank(uint8_t value)
{
    (void)value;
}

uint16_t wide(uint8_t number)
{
    return number * 257U;
}
