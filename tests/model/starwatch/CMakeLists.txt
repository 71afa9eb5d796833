twin64_add_test(starwatch host.c)
twin64_add_test(starwatch_packer packer.c)
twin64_add_test(starwatch_saves saves.c)
twin64_add_test(starwatch_vice SLOW vice.c)
