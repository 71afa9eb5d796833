#include "meter.h"

#include <string.h>

#include <twin64/game.h>
#include <twin64/grade.h>
#include <twin64/port.h>
#include <twin64/text.h>
#include <twin64/timing.h>

/*
 * The median comes from a histogram, since a script has more frames than the machine has memory.
 * Costs below 256 have a bin each. Above that each doubling has 128, so a bin is within 0.8%.
 */
enum histogram {
    EXACT_BINS = 256,
    BINS_PER_DOUBLING = 128,
    BIN_COUNT = EXACT_BINS + 8 * BINS_PER_DOUBLING
};

IN_SEGMENT("METER", static uint16_t bins[BIN_COUNT];)

uint16_t meter_frames;
uint32_t meter_worst;
uint32_t meter_median;
uint16_t meter_loads;
uint16_t meter_late;
uint16_t meter_first_late;
uint16_t meter_wrong_bank;

static uint8_t digits[FIGURE_CYCLES_WIDTH];

static void format(uint32_t number)
{
    if (number <= UINT16_MAX) {
        text_decimal(digits, (uint16_t)number, FIGURE_CYCLES_WIDTH);
        return;
    }
    if (number > 99999UL) {
        number = 99999UL;
    }
    text_decimal(digits, (uint16_t)(number / 10), FIGURE_CYCLES_WIDTH - 1);
    text_decimal(digits + FIGURE_CYCLES_WIDTH - 1, (uint16_t)(number % 10), 1);
}

void meter_show_figures(void)
{
    static uint32_t worst_sample;

    figure_wanted = 0;
    format(meter_cycles);
    figure_show(FIGURE_LAST, digits);
    if (meter_cycles > worst_sample) {
        worst_sample = meter_cycles;
        figure_show(FIGURE_WORST, digits);
    }
}

void meter_begin(void)
{
    c64_fill((uint8_t *)bins, 0, sizeof bins);
}

/* Two inverted pins of CIA 2 choose it. */
static uint8_t shows_own_bank(void)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return (~*(volatile uint8_t *)0xDD00 & 3) == (uintptr_t)c64_screen / BANK_SIZE;
}

void meter_record(void)
{
    static uint16_t recorded;
    static uint16_t cycles;
    static uint16_t bin;

    if (recorded == meter_frames) {
        return;
    }
    recorded = meter_frames;
    if (!shows_own_bank() && meter_wrong_bank == 0) {
        meter_wrong_bank = meter_frames;
    }
    if (port_frame_flags & FRAME_LOAD) {
        ++meter_loads;
        return;
    }
    if (port_frame_flags & FRAME_LATE && ++meter_late == 1) {
        meter_first_late = meter_frames;
    }
    if (meter_cycles > meter_worst) {
        meter_worst = meter_cycles;
    }
    cycles = meter_cycles > UINT16_MAX ? UINT16_MAX : (uint16_t)meter_cycles;
    for (bin = 0; cycles >= EXACT_BINS; bin += BINS_PER_DOUBLING) {
        cycles >>= 1;
    }
    bin += cycles;
    ++bins[bin];
}

uint8_t meter_passes(void)
{
    return meter_late == 0 && meter_worst <= grade_budget && meter_wrong_bank == 0;
}

/* The top of the middle frame's bin, so that the figure never flatters. */
static void find_median(void)
{
    static uint16_t bin;
    static uint16_t seen;
    static uint8_t doublings;

    if (meter_frames == meter_loads) {
        return;
    }
    for (bin = 0; (seen += bins[bin]) <= (meter_frames - meter_loads) / 2; ++bin) {
    }
    meter_median = meter_worst;
    if (bin != BIN_COUNT - 1) {
        for (; bin >= EXACT_BINS; bin -= BINS_PER_DOUBLING) {
            ++doublings;
        }
        meter_median = (((uint32_t)bin + 1) << doublings) - 1;
    }
    if (meter_median > meter_worst) {
        meter_median = meter_worst;
    }
}

static void show(uint8_t column, uint32_t number)
{
    format(number);
    memcpy(c64_screen + SCREEN_CELL(GRADE_ROW, GRADE_METER_COLUMN) + column, digits, sizeof digits);
    memcpy(c64_screen2 + SCREEN_CELL(GRADE_ROW, GRADE_METER_COLUMN) + column, digits,
           sizeof digits);
}

void meter_show_summary(void)
{
    find_median();
    show(1, meter_frames);
    show(8, meter_worst);
    show(15, meter_median);
}
