#include <twin64/raster.h>

#include <twin64/chips.h>

struct raster_lists raster;

static uint8_t next;

void raster_begin(void)
{
    next = raster.ready ^ RASTER_LIST_SIZE;
}

void raster_write(uint8_t line, uint8_t reg, uint8_t value)
{
    raster.line[next] = line;
    raster.target[next] = reg;
    raster.value[next] = value;
    ++next;
}

void raster_end(void)
{
    raster.line[next] = RASTER_END;
    raster.ready ^= RASTER_LIST_SIZE;
}

void raster_release_frame(void)
{
    static uint8_t from;
    static uint8_t target;

    raster_begin();
    for (from = raster.ready; raster.line[from] != RASTER_END; ++from) {
        target = raster.target[from];
        if (target != VIC_BORDER && target != VIC_CONTROL_X && target != VIC_CONTROL_Y) {
            raster.x[next] = raster.x[from];
            raster.x_high[next] = raster.x_high[from];
            raster.pointer[next] = raster.pointer[from];
            raster.colour[next] = raster.colour[from];
            raster_write(raster.line[from], target, raster.value[from]);
        }
    }
    raster_end();
}
