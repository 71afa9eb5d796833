twin64_add_test(manor host.c)
twin64_add_test(manor_vice SLOW vice.c)
