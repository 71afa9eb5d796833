/*
 * Predicts a 2600 game's RAM, on the built-in processor with no chips, so that a second Stella can
 * start a later batch early. A prediction is never taken on trust: see stella.c.
 */
#ifndef SIM_TARGET_STELLA_PREDICTION_H
#define SIM_TARGET_STELLA_PREDICTION_H

#include "target/stella/batch.h"

struct rom_predictor;

/* At frame 0. Release it with free. */
struct rom_predictor *rom_predictor_new(const struct rom *rom);

void rom_predictor_play(struct rom_predictor *predictor, const struct batch_plan *plan);

/* NULL once the ROM has hung, jammed, or read a register that the port does not read. */
const uint8_t *rom_predictor_ram(const struct rom_predictor *predictor);

/* Between two frames, whether these differ only in bytes that will be written before any read. */
bool rom_has_same_ram(const struct rom *rom, const uint8_t *ram, const uint8_t *other);

#endif
