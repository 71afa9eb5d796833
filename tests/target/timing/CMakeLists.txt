twin64_add_game(slow SOURCES slow.c DATA slow.json)
twin64_add_game(slow_half SOURCES slow.c DATA slow.json DEFINITIONS IS_HALF_RATE BUDGET 30000)

twin64_add_test(timing timing.c)
twin64_add_test(timing_vice SLOW vice.c)
