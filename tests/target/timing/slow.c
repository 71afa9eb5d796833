/* A game that wastes as much time as its data says, and can get the machine wrong in other ways. */
#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/raster.h>

#define GAME_SUMMARY "a game that takes its time"
#define GAME_DATA                                                                    \
    FIELD(uint8_t, step_work) /* each of these is in thousands of cycles, roughly */ \
    FIELD(uint8_t, draw_work)                                                        \
    FIELD(uint8_t, from) /* the frames that do the work */                           \
    FIELD(uint8_t, to)                                                               \
    FIELD(uint8_t, needs_fire)                                                       \
    FIELD(uint8_t, is_load)                                                          \
    FIELD(uint8_t, overflows_on_ntsc)                                                \
    FIELD(uint8_t, has_splits)                                                       \
    FIELD(uint8_t, changes_bank)
#define GAME_STATE          \
    FIELD(uint8_t, frame)   \
    FIELD(uint8_t, is_busy) \
    FIELD(uint16_t, clock)
#define GAME_VERDICT EXPECT(clock, game.clock)

#ifdef IS_HALF_RATE
#define GAME_SCANS_PER_FRAME 2
#define GAME_NTSC_ONLY
#endif

#include <twin64/define.h>

/* The PC takes no time, and so has nothing to waste. */
static void work(uint8_t thousands)
{
    for (; game.is_busy && thousands != 0; --thousands) {
#ifdef __CC65__
        __asm__("sed"); /* so that interrupts come in decimal mode */
        __asm__("ldy #190");
    again:
        __asm__("dey");
        __asm__("bne %g", again);
        __asm__("cld");
#endif
    }
}

void game_init(void)
{
    if (data.has_splits) {
        raster_begin();
        raster_write(80, VIC_BORDER, YELLOW);
        raster_write(109, VIC_BORDER, GREEN);
        raster_write(125, VIC_BORDER, CYAN);
        raster_end();
    }
}

void game_step(void)
{
    ++game.frame;
    game.is_busy = game.frame >= data.from && game.frame <= data.to &&
                   (!data.needs_fire || input.joy & JOY_FIRE);
    if (game.is_busy && data.is_load) {
        frame_mark_load();
    }
    work(data.step_work);
    game.clock = (uint16_t)(game.frame + is_ntsc);
    if (is_ntsc && data.overflows_on_ntsc) {
        game.clock = (uint16_t)(game.frame * 1000U * 5U / 6U); /* FAULT */
    }
}

void game_draw(void)
{
    work(data.draw_work);
#ifdef __CC65__
    if (game.frame == 3 && data.changes_bank) {
        /* Through a variable, since cc65 from git stores elsewhere with the ?: in place. */
        uint8_t *const port = (uint8_t *)(data.changes_bank == 1 ? 0xDD00 : 0xDD02);
        *port ^= 2; /* BANK */
    }
#endif
}
