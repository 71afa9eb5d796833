/* The C64 port's cycle figures. The frame loop calls all of this outside the timed span. */
#ifndef TWIN64_METER_H
#define TWIN64_METER_H

#include <stdint.h>

extern uint32_t meter_cycles; /* the last frame's cost */

/* Over a self-grading run. */
extern uint16_t meter_frames;
extern uint32_t meter_worst;
extern uint32_t meter_median;

void meter_show_figures(void);
void meter_begin(void);
void meter_record(void);
uint8_t meter_within_budget(void);
void meter_show_summary(void);

#endif
