twin64_add_test(machine machine.c)
twin64_add_test(machine_shortcuts shortcuts.c programs.c)
twin64_add_test(machine_foreign EMULATOR foreign.c programs.c)
twin64_add_test(machine_vice SLOW vice.c programs.c)

add_executable(draw_scans draw_scans.c)
target_link_libraries(draw_scans PRIVATE twin64_sim)
