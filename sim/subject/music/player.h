/* Runs a module's tune on twin64's 6502. */
#ifndef SIM_SUBJECT_MUSIC_PLAYER_H
#define SIM_SUBJECT_MUSIC_PLAYER_H

#include <twin64/module.h>

/* The hook `call_tune` of struct module_hooks. */
const char *player_call(const struct tune_program *program, uint16_t routine, uint8_t a,
                        void (*write_chip)(uint16_t address, uint8_t value));

#endif
