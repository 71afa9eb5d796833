/* The C64's side of port.h. */
#include <twin64/port.h>

void port_wait_frame(void);

void port_own_cell(uint16_t cell)
{
    (void)cell; /* only the PC compares */
}

void port_show_grade(uint8_t border)
{
    port_wait_frame();
    vic_write(VIC_BORDER, border);
    vic_write(VIC_CONTROL_X, GRADED_CONTROL_X(vic_read(VIC_CONTROL_X)));
    vic_write(VIC_CONTROL_Y, GRADED_CONTROL_Y(vic_read(VIC_CONTROL_Y)));
}
