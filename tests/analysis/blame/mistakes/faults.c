/* What only the 6502 does, since most of it would crash the PC. */
#include <string.h>

#include <twin64/c64.h>

#include "mistakes.h"

#ifdef __CC65__
#define AT(address) (*(volatile uint8_t *)(address))

static uint8_t depth;

static void jam(void)
{
    static const uint8_t code[] = {0x02};
    ((void (*)(void))code)(); /* jam */
}

static void hang(void)
{
    for (;;) { /* hang */
    }
}

static void runaway(void)
{
    ((void (*)(void))0xC000)(); /* runaway */
}

static void hardware_stack(void)
{
    hardware_stack(); /* hardware-stack */
    ++depth;
}

static void c_stack(void)
{
    uint8_t room[100];
    c_stack(); /* c-stack */
    room[0] = 0;
}

static void big_local(void)
{
    uint8_t room[6000]; /* its far end lies in the character set */
    room[0] = 1;        /* big-local */
}

static void into_code(void)
{
    memset((void *)jam, 0, 2); /* into-code */
}

static void outside(void)
{
    AT(0x0400) = 1; /* outside */
}

static void null_pointer(void)
{
    static uint8_t *nowhere;
    nowhere[1] = 0; /* null-pointer */
}

static void unwritten(void)
{
    depth = AT(0xC000); /* unwritten */
}

static void unset_local(void)
{
    uint8_t unset;
    if (unset == 7) { /* unset-local */
        ++depth;
    }
}

static void unset_stored(void)
{
    uint8_t unset[4];
    unset[0] = 0;
    game.bytes[game.frame] = unset[2]; /* unset-stored */
}

static void collision(void)
{
    depth = AT(0xD01E); /* collision */
}

static void kernal_call(void)
{
    AT(1) = 0x36;
    ((void (*)(void))0xFFD2)(); /* kernal-call */
}

static void unmasked_colour(void)
{
    game.value = c64_colour[0] - WHITE; /* unmasked-colour */
}

static void under_the_chips(void)
{
    __asm__("sei");
    AT(1) = 0x34;
    depth = AT(0xD020); /* under-the-chips */
}
#endif

static void on_both(void)
{
    static uint8_t *volatile nowhere;
    *nowhere = 1; /* on-both */
}

const struct mistake faults[] = {
#ifdef __CC65__
    {"jam", jam},
    {"hang", hang},
    {"runaway", runaway},
    {"hardware-stack", hardware_stack},
    {"c-stack", c_stack},
    {"big-local", big_local},
    {"into-code", into_code},
    {"outside", outside},
    {"null-pointer", null_pointer},
    {"unwritten", unwritten},
    {"unset-local", unset_local},
    {"unset-stored", unset_stored},
    {"collision", collision},
    {"kernal-call", kernal_call},
    {"unmasked-colour", unmasked_colour},
    {"under-the-chips", under_the_chips},
#endif
    {"on-both", on_both},
    {NULL, NULL}};
