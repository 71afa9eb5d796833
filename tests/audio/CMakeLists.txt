twin64_add_test(audio sid.c listen.c)
