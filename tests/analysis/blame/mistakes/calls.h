/* The routines of calls.s, declared in several ways. */
#ifndef CALLS_H
#define CALLS_H

#include <stdint.h>

#ifndef __CC65__
#define CDECL
#else
#define CDECL __cdecl__
#endif

typedef unsigned char byte;
typedef byte lives;

uint8_t pops_too_much(uint8_t first, uint8_t last);
extern uint8_t pops_nothing(const uint8_t *first, /* (a, b) */
                            lives second, uint8_t last);
uint8_t next_in_bcd(uint8_t number);
lives low_half(uint8_t number);
signed char negative(void);
void uses_bank(uint8_t value);

byte first_of_three(lives first, void (*second)(int, int), long last);
uint8_t CDECL second_by_cdecl(uint8_t first, uint8_t second);
uint8_t count_arguments(int first, ...);
void keeps_bank(uint8_t value);
uint16_t wide(uint8_t number);

#endif
