/*
 * A game whose 6502 build goes wrong on frame 7000, for a cause on frame 1500, several batches of
 * --fast earlier. The joystick chooses the fault.
 */
#include <twin64/c64.h>
#include <twin64/game.h>

#define GAME_SUMMARY "goes wrong late on the 6502"
#define GAME_STATE         \
    FIELD(uint16_t, ticks) \
    FIELD(uint8_t, score)  \
    ARRAY(uint8_t, padding, 200)

#include <twin64/define.h>

#ifdef __CC65__
#define BORDER (*(volatile uint8_t *)0xD020)
#define IRQ_VECTOR (*(volatile uint16_t *)0xFFFE)
#define START 0x080D

static uint8_t hidden;

/* inc hidden; lsr $D019; rti */
static uint8_t handler[] = {0xEE, 0, 0, 0x4E, 0x19, 0xD0, 0x40};
static const uint8_t jam = 0x02;

/* The raster interrupt is pending, which the RAM does not show. */
static void take_interrupt(void)
{
    *(uint8_t **)(handler + 1) = &hidden;
    IRQ_VECTOR = (uint16_t)handler;
    __asm__("cli");
    __asm__("nop");
    __asm__("sei");
}

static void plant_cause(void)
{
    if (input.joy == JOY_UP) {
        hidden = 1;
    } else if (input.joy == JOY_DOWN) {
        BORDER = 5;
    } else if (input.joy == JOY_LEFT) {
        take_interrupt();
    }
}

static void show_fault(void)
{
    game.score = input.joy == JOY_DOWN ? BORDER % 16 == 5 : hidden != 0;
    while (input.joy == JOY_RIGHT) {
    }
    if (input.joy == JOY_FIRE) {
        ((void (*)(void))START)();
    } else if (input.joy == (JOY_FIRE | JOY_UP)) {
        ((void (*)(void))(uint16_t)&jam)();
    }
}
#endif

void game_init(void)
{
}

void game_step(void)
{
    ++game.ticks;
#ifdef __CC65__
    if (game.ticks == 1500) {
        plant_cause();
    } else if (game.ticks == 7000) {
        show_fault();
    }
#endif
}

void game_draw(void)
{
}
