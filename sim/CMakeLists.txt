# What a module's packer shares with twin64 itself.
file(GLOB base_sources CONFIGURE_DEPENDS base/*.c sdk/pack/*.c)
add_library(twin64_base STATIC ${base_sources})
target_include_directories(twin64_base PUBLIC . sdk "${PROJECT_SOURCE_DIR}/model/include")
target_compile_definitions(twin64_base PUBLIC _GNU_SOURCE)
target_link_libraries(twin64_base PUBLIC PkgConfig::CJSON PkgConfig::UV)

# All that the programs share. The rest of sdk/, and packers/, go into games' modules.
file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS
    formats/*.c hardware/*.c subject/*.c target/*.c analysis/*.c app/report/*.c)
list(FILTER sim_sources EXCLUDE REGEX "/stencils\\.c$")
add_library(twin64_sim STATIC ${sim_sources})
target_compile_definitions(twin64_sim PUBLIC
    MODULE_EXTENSION="${CMAKE_SHARED_MODULE_SUFFIX}" TWIN64_VERSION="${PROJECT_VERSION}")
find_package(Threads REQUIRED)
target_link_libraries(twin64_sim PUBLIC twin64_base PkgConfig::PNG GIF::GIF Threads::Threads m)

# The 6502's opcodes are spelt out hundreds of times in these, and clang takes minutes to optimise
# that with sanitizers in it. step.c has the same operations as the others, and keeps its checks.
if(TWIN64_SANITIZE)
    set_source_files_properties(hardware/cpu/run.c analysis/profile/idle.c target/builtin/watch_fast.c
        PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
    set_source_files_properties(hardware/cpu/step.c PROPERTIES COMPILE_OPTIONS -O0)
endif()

include(hardware/cpu/stencils.cmake)

# The command line. Each file of app/cli/commands is a command.
file(GLOB command_sources CONFIGURE_DEPENDS app/cli/commands/*.c)
string(REGEX REPLACE "[^;]*/([a-z]+)\\.c;?" "COMMAND(\\1)\n" command_list "${command_sources}")
file(CONFIGURE OUTPUT command_list.h CONTENT "${command_list}")
file(GLOB cli_sources CONFIGURE_DEPENDS app/cli/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
twin64_convert(art cli_sources "${CMAKE_CURRENT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/data/font.json")
add_library(twin64_cli STATIC ${cli_sources} ${command_sources})
target_include_directories(twin64_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(twin64_cli PUBLIC twin64_sim)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TWIN64_SANITIZE)
    set_source_files_properties(subject/game.c PROPERTIES COMPILE_DEFINITIONS TWIN64_LOADS_SANITIZER)
    target_link_options(twin64_sim INTERFACE LINKER:--export-dynamic-symbol=__asan_default_options)
endif()

add_executable(twin64 app/cli/main.c)
target_link_libraries(twin64 PRIVATE twin64_cli)
add_executable(twin64-build app/tools/build.c)
target_link_libraries(twin64-build PRIVATE twin64_sim)
add_executable(twin64-manual app/tools/manual.c)
target_link_libraries(twin64-manual PRIVATE twin64_cli)
add_executable(twin64-superinstructions app/tools/superinstructions.c)
target_link_libraries(twin64-superinstructions PRIVATE twin64_sim)
add_executable(twin64-interrupt-cycles app/tools/interrupt_cycles.c)
target_link_libraries(twin64-interrupt-cycles PRIVATE twin64_sim)
foreach(target twin64_base twin64_sim twin64_cli twin64 twin64-build twin64-manual
        twin64-superinstructions twin64-interrupt-cycles)
    target_compile_options(${target} PRIVATE ${TWIN64_WARNINGS} $<$<CONFIG:>:-O2>)
endforeach()

if(WIN32)
    enable_language(RC)
    target_sources(twin64_cli INTERFACE app/cli/windows.rc)
endif()

set_target_properties(twin64_base PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/sdk")

add_subdirectory(app/window)
