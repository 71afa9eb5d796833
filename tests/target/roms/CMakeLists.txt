twin64_add_test(roms_vice SLOW vice.c)
