twin64_add_test(cli usage.c)
twin64_add_test(scripts scripts.c)
twin64_add_test(emulator emulator.c)
twin64_add_game(ratio SOURCES ratio.c)
target_compile_options(ratio PRIVATE -fno-sanitize=all) # its crash is for twin64 to catch
twin64_add_game(unruly SOURCES unruly.c)
