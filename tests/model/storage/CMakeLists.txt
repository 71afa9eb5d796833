twin64_add_game(memo SOURCES memo.c)
twin64_add_test(storage host.c)
twin64_add_test(disks disks.c)
twin64_add_test(storage_vice SLOW vice.c)
