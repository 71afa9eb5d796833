twin64_add_test(programs programs.c build.c)
twin64_add_test(programs_vice SLOW vice.c build.c)
twin64_add_test(programs_interrupts interrupts.c build.c)
twin64_add_test(programs_watch watch.c build.c)
