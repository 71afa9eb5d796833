twin64_add_test(profile profile.c)
twin64_add_test(profile_vice SLOW vice.c)
twin64_add_test(profile_foreign foreign.c)
