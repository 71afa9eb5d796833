/* The C64 port's cycle figures. The frame loop calls all of this outside the timed span. */
#ifndef TWIN64_METER_H
#define TWIN64_METER_H

#include <stdint.h>

extern uint32_t meter_cycles;    /* the last frame's cost */
extern uint8_t port_frame_flags; /* and its enum frame_flag */

/* Over a self-grading run. */
extern uint16_t meter_frames;
extern uint32_t meter_worst; /* of the frames that are not loads, as is the median */
extern uint32_t meter_median;
extern uint16_t meter_loads;
extern uint16_t meter_late;
extern uint16_t meter_first_late;
extern uint16_t meter_wrong_bank; /* the first frame after which the VIC-II showed another bank */

void meter_show_figures(void);
void meter_begin(void);
void meter_record(void);    /* the last of meter_frames, unless it has been */
uint8_t meter_passes(void); /* no frame was late, over the budget or in another bank */
void meter_show_summary(void);

#endif
