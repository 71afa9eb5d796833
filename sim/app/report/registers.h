/* What the VIC-II's and the SID's registers are for. */
#ifndef SIM_APP_REPORT_REGISTERS_H
#define SIM_APP_REPORT_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

#define REGISTER_NAME_SIZE 32

/* "sprite 0 x" for $D000, and "voice 2 control" for $D40B. False if no register is there. */
bool register_name(uint16_t address, char name[REGISTER_NAME_SIZE]);

/* The same for the register that a difference is named after, as "VIC $D000" is. */
bool register_name_in(const char *field, char name[REGISTER_NAME_SIZE]);

#endif
