/* For the files that expand superinstructions.def. */
#ifndef SIM_HARDWARE_CPU_SEQUENCE_H
#define SIM_HARDWARE_CPU_SEQUENCE_H

#define SEQUENCE_MAX_LENGTH 6

/* EACH(F, a, b, c) is F(a) F(b) F(c). */
#define EACH(F, ...) \
    SEVENTH(__VA_ARGS__, EACH_6, EACH_5, EACH_4, EACH_3, EACH_2, , )(F, __VA_ARGS__)
#define SEVENTH(a, b, c, d, e, f, chosen, ...) chosen
#define EACH_2(F, a, b) F(a) F(b)
#define EACH_3(F, a, ...) F(a) EACH_2(F, __VA_ARGS__)
#define EACH_4(F, a, ...) F(a) EACH_3(F, __VA_ARGS__)
#define EACH_5(F, a, ...) F(a) EACH_4(F, __VA_ARGS__)
#define EACH_6(F, a, ...) F(a) EACH_5(F, __VA_ARGS__)

#define OPCODE_ITEM(name) OP_##name,

#endif
