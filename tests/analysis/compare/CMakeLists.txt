foreach(fault RANGE 1 6)
    twin64_add_game(planted_${fault} SOURCES planted.c DEFINITIONS PLANTED=${fault})
endforeach()
twin64_add_test(compare_vice SLOW vice.c)
