twin64_add_test(cli usage.c)
twin64_add_test(scripts scripts.c)
twin64_add_test(emulator emulator.c)
twin64_add_game(unruly SOURCES unruly.c)
