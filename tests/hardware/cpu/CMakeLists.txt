twin64_add_test(cpu paths.c)
if(TARGET twin64_stencils)
    twin64_add_test(cpu_translation translation.c)
endif()
twin64_add_test(cpu_vice SLOW vice.c)

add_executable(run6502 run6502.c)
target_link_libraries(run6502 PRIVATE twin64_sim)

# One program in two wrappings: workload.sim65 for sim65, and workload.bin for run6502, from $0200.
set(here "${CMAKE_CURRENT_BINARY_DIR}")
set(stem "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/workload")
twin64_cc65_compile(program "${here}" SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/workload.c" FLAGS -Oirs)
twin64_cc65_compile(ending "${here}" SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/image.s")
add_custom_command(OUTPUT "${stem}.sim65" "${stem}.bin"
    COMMAND "${TWIN64_LD65}" -t sim6502 -o "${stem}.sim65" ${program} sim6502.lib
    COMMAND "${TWIN64_LD65}" -C "${CMAKE_CURRENT_SOURCE_DIR}/image.cfg" -o "${stem}.bin"
        ${program} ${ending} sim6502.lib
    DEPENDS ${program} ${ending} image.cfg VERBATIM)
add_custom_target(workload ALL DEPENDS "${stem}.sim65" "${stem}.bin")
