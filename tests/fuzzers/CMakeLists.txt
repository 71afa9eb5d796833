# A libFuzzer harness for each parser. ./run builds and runs them, with clang. Any other build only
# knows of the files, so that the lint does.
option(TWIN64_FUZZERS "Build the libFuzzer harnesses; needs clang and TWIN64_SANITIZE" OFF)

add_library(fuzz_support OBJECT EXCLUDE_FROM_ALL support.c)
target_include_directories(fuzz_support PUBLIC ..)
target_compile_definitions(fuzz_support PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_link_libraries(fuzz_support PUBLIC twin64_sim PkgConfig::SDL2)

file(GLOB harnesses CONFIGURE_DEPENDS *.c)
list(FILTER harnesses EXCLUDE REGEX "/support\\.c$")
if(NOT TWIN64_FUZZERS)
    add_library(fuzzers OBJECT EXCLUDE_FROM_ALL ${harnesses})
    target_link_libraries(fuzzers PRIVATE fuzz_support)
    return()
endif()

# A game's packer is in its module, which is loaded afresh for each run. libFuzzer cannot follow
# code that comes and goes, so modules are under the sanitizers but do not steer the search.
target_compile_options(twin64_sim PRIVATE -fsanitize=fuzzer-no-link)
# The 6502's core parses nothing, and takes many minutes to compile with all that on.
file(GLOB core "${PROJECT_SOURCE_DIR}/sim/hardware/cpu/*.c")
set_source_files_properties(${core} TARGET_DIRECTORY twin64_sim
    PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
get_target_property(base_sources twin64_base SOURCES)
add_library(fuzz_base OBJECT ${base_sources})
target_link_libraries(fuzz_base PRIVATE twin64_base)
target_compile_options(fuzz_base PRIVATE -fsanitize=fuzzer-no-link)

add_custom_target(fuzzers)
foreach(harness IN LISTS harnesses)
    cmake_path(GET harness STEM name)
    add_executable(fuzz_${name} "${harness}")
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support fuzz_base)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
endforeach()
set(window "${PROJECT_SOURCE_DIR}/sim/app/window")
target_sources(fuzz_settings PRIVATE "${window}/settings.c" "${window}/bindings.c")
target_compile_options(fuzz_settings PRIVATE -fsanitize=fuzzer-no-link)
