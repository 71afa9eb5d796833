twin64_add_test(shmup_classic classic.c)
twin64_add_test(shmup_campaign campaign.c)
twin64_add_test(shmup_data data.c)
twin64_add_test(shmup_vice SLOW vice.c)
