/* Innocent C that calls assembly, and C whose lines are hard to tell apart. */
#include <stddef.h>

#include "calls.h"
#include "mistakes.h"

/* Not constants, so that the compiler keeps both branches. */
uint8_t yes = 1;
uint8_t no = 0;
int16_t wrong = ON_6502;
int16_t total;

static void add_after_call(uint8_t amount)
{
    game.bytes[0] = pops_too_much(1, 2);
    game.value += amount;
}

static void too_much(void)
{
    uint8_t kept = 9;
    add_after_call(3);
    game.value += kept;
}

static void nothing(void)
{
    uint8_t kept = 9;
    game.bytes[0] = pops_nothing(game.bytes, 1, 2);
    game.value += kept;
}

static void decimal(void)
{
    game.bytes[0] = next_in_bcd(8);
    game.bytes[0] += 7;
}

static void byte_result(void)
{
    game.value = low_half(0x35) + 24;
}

static void signed_result(void)
{
    game.value = negative() + 24;
}

static void bank(void)
{
    register uint16_t kept = 7;
    uses_bank(1);
    game.value = kept;
}

static void good_calls(void)
{
    register uint16_t kept = 7;
    keeps_bank(1);
    game.bytes[0] = first_of_three(4, NULL, 5) + second_by_cdecl(1, 2) + count_arguments(3, 0, 0);
    game.value = wide(2) + kept + wrong; /* good-calls */
}

static void first_branch(void)
{
    if (yes) {
        game.value = wrong + 1; /* first-branch */
    } else {
        game.value = total;
    }
}

static void second_branch(void)
{
    if (no) {
        game.value = total;
    } else {
        game.value = wrong + 1; /* second-branch */
    }
}

static void whole_statement(void)
{
    if (yes) {
        game.bytes[0] = yes;
        game.bytes[1] = no;
        game.value = wrong; /* whole-statement */
    } else {
        game.bytes[0] = no;
        game.bytes[1] = no;
        game.value = wrong;
    }
}

static void no_jump(void)
{
    if (yes) {
        game.bytes[0] = 7 + ON_6502; /* no-jump */
    } else {
        game.bytes[0] = 0;
    }
}

static void after_branches(void)
{
    if (yes) {
        game.value = total + 1;
    } else {
        game.value = total;
    }
    game.value = wrong; /* after-branches */
}

static void one_case(void)
{
    switch (yes) {
    case 0:
        game.bytes[0] = yes;
        break;
    case 1:
        game.bytes[0] = (uint8_t)wrong; /* one-case */
        break;
    default:
        game.bytes[0] = no;
        break;
    }
}

/* The cause is the later field, and is also written last. */
static void cause(void)
{
    game.bytes[0] = (uint8_t)wrong;
    game.value = game.bytes[0];
    ++game.bytes[0]; /* cause */
}

const struct mistake callers[] = {{"pops-too-much", too_much},
                                  {"pops-nothing", nothing},
                                  {"decimal-flag", decimal},
                                  {"byte-result", byte_result},
                                  {"signed-result", signed_result},
                                  {"register-bank", bank},
                                  {"good-calls", good_calls},
                                  {"first-branch", first_branch},
                                  {"second-branch", second_branch},
                                  {"whole-statement", whole_statement},
                                  {"no-jump", no_jump},
                                  {"after-branches", after_branches},
                                  {"one-case", one_case},
                                  {"cause", cause},
                                  {NULL, NULL}};
