/* The VIC-II's bank on the PC. */
#ifndef SIM_SDK_MODULE_BANK_H
#define SIM_SDK_MODULE_BANK_H

#include <twin64/c64.h>

/*
 * With TWIN64_SANITIZE the arrays of c64.h are separate, so that AddressSanitizer catches a pointer
 * that leaves one. bank_gather then copies them to where twin64 reads them.
 */
#ifdef TWIN64_SANITIZED
extern uint8_t c64_bank[BANK_SIZE];
void bank_gather(void);
#else
#define bank_gather() ((void)0)
#endif

#endif
