twin64_add_game(card SOURCES card.c)
twin64_add_test(check checks.c)
twin64_add_test(check_vice SLOW vice.c)
twin64_add_test(check_foreign SLOW EMULATOR foreign.c)
