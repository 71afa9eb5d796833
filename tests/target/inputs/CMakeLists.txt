twin64_add_game(duel SOURCES duel.c)
twin64_add_game(duel_keys SOURCES duel.c DEFINITIONS GAME_CONTROL_KEYS GAME_JOYSTICK=1 HAS_BUG)

twin64_add_test(inputs inputs.c)
twin64_add_test(inputs_vice SLOW vice.c)
