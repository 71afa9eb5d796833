twin64_add_test(channel channel.c)
