# The stencils from which emit.c makes the PC's own code. Without them the 6502 is interpreted.
option(TWIN64_TRANSLATE "Translate the 6502's hot code, on x86-64 Linux" ON)
if(NOT TWIN64_TRANSLATE OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR
   NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    return()
endif()

# Whatever the rest is built with, each function must be plain code that can be copied anywhere.
add_library(twin64_stencils OBJECT hardware/cpu/stencils.c)
set_target_properties(twin64_stencils PROPERTIES
    POSITION_INDEPENDENT_CODE OFF INTERPROCEDURAL_OPTIMIZATION OFF C_VISIBILITY_PRESET default)
target_include_directories(twin64_stencils PRIVATE .)
target_compile_options(twin64_stencils PRIVATE ${TWIN64_WARNINGS} -O2 -g0 -ffunction-sections
    -fno-pic -fno-pie -fplt -fno-lto -fno-sanitize=all -fno-stack-protector -fcf-protection=none
    -fomit-frame-pointer -fno-tree-vectorize -U_FORTIFY_SOURCE)

add_executable(twin64-stencils app/tools/stencils.c)
target_link_libraries(twin64-stencils PRIVATE twin64_base)
target_compile_options(twin64-stencils PRIVATE ${TWIN64_WARNINGS})

set(table "${CMAKE_CURRENT_BINARY_DIR}/stencils/stencil_table.h")
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/stencils")
add_custom_command(OUTPUT "${table}"
    COMMAND twin64-stencils "$<TARGET_OBJECTS:twin64_stencils>" "${table}"
    DEPENDS twin64-stencils twin64_stencils "$<TARGET_OBJECTS:twin64_stencils>" VERBATIM)
target_sources(twin64_sim PRIVATE "${table}")
set_source_files_properties(hardware/cpu/run.c hardware/cpu/emit.c PROPERTIES
    COMPILE_DEFINITIONS CPU_CAN_TRANSLATE=1 INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/stencils")
