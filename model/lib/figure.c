#include <string.h>

#include <twin64/port.h>
#include <twin64/static_locals.h>

uint8_t figure_wanted;

static const uint8_t widths[FIGURE_COUNT] = {FIGURE_CYCLES_WIDTH, FIGURE_CYCLES_WIDTH,
                                             FIGURE_VERDICT_WIDTH, FIGURE_STORAGE_WIDTH,
                                             FIGURE_STORAGE_WIDTH};
static uint8_t placed[FIGURE_COUNT];
static uint16_t cells[FIGURE_COUNT];

void figure_place(uint8_t figure, uint16_t cell)
{
    uint8_t at;

    port_check(cell + widths[figure] <= SCREEN_CELLS, "a figure runs off the end of the screen");
    placed[figure] = 1;
    cells[figure] = cell;
    for (at = 0; at < widths[figure]; ++at) {
        port_own_cell((uint16_t)(cell + at));
    }
    figure_show(figure, (const uint8_t *)(figure == FIGURE_VERDICT ? "00" : "--------"));
}

void figure_show(uint8_t figure, const uint8_t *codes)
{
    if (placed[figure]) {
        memcpy(c64_screen + cells[figure], codes, widths[figure]);
        memcpy(c64_screen2 + cells[figure], codes, widths[figure]);
    }
}
