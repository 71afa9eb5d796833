twin64_add_test(guides SLOW guides.c)
twin64_add_test(links links.c)
