twin64_add_test(audio_sid sid.c listen.c)
twin64_add_test(audio_tia tia.c listen.c)
twin64_add_test(audio_wav EMULATOR wav.c listen.c)
twin64_add_test(audio_sidplayfp SLOW sidplayfp.c listen.c)
