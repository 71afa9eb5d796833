twin64_add_test(blame blame.c)
twin64_add_test(blame_vice SLOW vice.c)

twin64_add_game(mistakes
    SOURCES mistakes/game.c mistakes/traps.c mistakes/faults.c mistakes/innocents.c mistakes/callers.c
    ASSEMBLY mistakes/count.s mistakes/calls.s TWIN mistakes/count.c mistakes/calls_twin.c
    DATA mistakes/none.json)
target_compile_options(mistakes PRIVATE -w -fno-sanitize=all) # the mistakes are meant
