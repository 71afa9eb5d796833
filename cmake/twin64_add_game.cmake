# twin64_add_game(NAME SOURCES file...
#                 [DATA file.json] [PACKER file.c...] [ART file.json...] [SCRIPT file])
#
# Builds a game for both machines from the same sources. In the folder games/ of the build, or in
# TWIN64_GAME_DIRECTORY if that is set, it leaves the module NAME.so with NAME.dat and NAME.txt
# and, if cc65 is installed, NAME.prg, NAME.lbl, NAME.dbg and NAME.d64.
#
#   DATA     the default data file
#   PACKER   C for the PC alone that defines game_pack; without it, the generic packer reads DATA
#   ART      pixel art; ships.json becomes the header ships.h
#   SCRIPT   what plays when a command names no input

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
set(TWIN64_ROOT "${root}" CACHE INTERNAL "")
include("${CMAKE_CURRENT_LIST_DIR}/twin64_cc65.cmake")

# Appends the C made from each art file to the list named `list_name`.
function(twin64_convert_art list_name folder)
    foreach(json IN LISTS ARGN)
        cmake_path(GET json STEM stem)
        add_custom_command(OUTPUT "${folder}/${stem}.c" "${folder}/${stem}.h"
            COMMAND twin64-build art "${json}" "${folder}/${stem}"
            DEPENDS twin64-build "${json}" VERBATIM)
        list(APPEND ${list_name} "${folder}/${stem}.c" "${folder}/${stem}.h")
    endforeach()
    set(${list_name} ${${list_name}} PARENT_SCOPE)
endfunction()

# cc65's plain char is unsigned, so the PC's is too.
function(twin64_compile_as_model target)
    target_compile_options(${target} PRIVATE -funsigned-char ${TWIN64_GAME_WARNINGS})
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
endfunction()

# What every game shares, built once for each machine.
function(twin64_add_runtime)
    set(work "${CMAKE_BINARY_DIR}/twin64_runtime")
    file(MAKE_DIRECTORY "${work}")
    file(GLOB library CONFIGURE_DEPENDS "${TWIN64_ROOT}/model/lib/*.c")
    twin64_convert_art(library "${work}" "${TWIN64_ROOT}/data/font.json")

    file(GLOB stand_in CONFIGURE_DEPENDS "${TWIN64_ROOT}/sim/module/*.c")
    list(FILTER stand_in EXCLUDE REGEX "/module\\.c$")
    add_library(twin64_runtime STATIC ${library} ${stand_in})
    target_include_directories(twin64_runtime PRIVATE "${work}")
    target_link_libraries(twin64_runtime PUBLIC twin64_base)
    twin64_compile_as_model(twin64_runtime)

    if(TWIN64_CC65)
        file(GLOB port CONFIGURE_DEPENDS "${TWIN64_ROOT}/model/ports/c64/*.[cs]")
        twin64_cc65_compile(objects "${work}" SOURCES ${library} ${port})
        add_custom_command(OUTPUT "${work}/c64.lib"
            COMMAND "${CMAKE_COMMAND}" -E rm -f "${work}/c64.lib"
            COMMAND "${TWIN64_AR65}" a "${work}/c64.lib" ${objects}
            DEPENDS ${objects} VERBATIM)
        add_custom_target(twin64_runtime_c64 DEPENDS "${work}/c64.lib")
        add_dependencies(twin64_runtime_c64 twin64_runtime)
    endif()
endfunction()

function(twin64_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 game "" "DATA;SCRIPT" "SOURCES;PACKER;ART")
    if(game_UNPARSED_ARGUMENTS OR NOT game_SOURCES)
        message(FATAL_ERROR "twin64_add_game(${name}): expected SOURCES, and then any of "
            "DATA, PACKER, ART and SCRIPT")
    endif()
    foreach(kind SOURCES PACKER ART DATA SCRIPT)
        list(TRANSFORM game_${kind} PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/"
            REGEX "^([^/:]|$)[^:]*$")
    endforeach()
    if(NOT TARGET twin64_runtime)
        twin64_add_runtime()
    endif()

    set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}.work")
    set(out "${CMAKE_BINARY_DIR}/games")
    if(TWIN64_GAME_DIRECTORY)
        set(out "${TWIN64_GAME_DIRECTORY}")
    endif()
    file(MAKE_DIRECTORY "${work}" "${out}")
    if(NOT game_DATA)
        set(game_DATA "${work}/none.json")
        file(CONFIGURE OUTPUT "${game_DATA}" CONTENT "{}\n")
    endif()
    set(sources ${game_SOURCES})
    twin64_convert_art(sources "${work}" ${game_ART})
    list(GET game_SOURCES 0 first_source)
    cmake_path(GET first_source PARENT_PATH source_folder)

    add_library(${name} MODULE ${sources} ${game_PACKER} "${TWIN64_ROOT}/sim/module/module.c")
    target_include_directories(${name} PRIVATE "${source_folder}" "${work}")
    target_link_libraries(${name} PRIVATE twin64_runtime)
    twin64_compile_as_model(${name})
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "$<1:${out}>"
        TWIN64_SOURCES "${game_SOURCES}" TWIN64_PACKER "${game_PACKER}" TWIN64_ART "${game_ART}"
        TWIN64_DATA "${game_DATA}")
    if(game_PACKER)
        target_compile_definitions(${name} PRIVATE TWIN64_HAS_PACKER)
    endif()

    set(products "${out}/${name}.dat")
    set(linked "")
    if(TWIN64_CC65)
        set(linked "${work}/${name}.prg")
        twin64_cc65_compile(objects "${work}" SOURCES ${sources} INCLUDES "${source_folder}")
        twin64_cc65_link("${linked}" "${out}/${name}" ${objects})
        list(APPEND products "${out}/${name}.prg" "${out}/${name}.d64")
    endif()
    add_custom_command(OUTPUT ${products}
        COMMAND twin64-build game "$<TARGET_FILE:${name}>" "${game_DATA}" ${linked}
        DEPENDS twin64-build ${name} "${game_DATA}" ${linked} VERBATIM)
    if(game_SCRIPT)
        add_custom_command(OUTPUT "${out}/${name}.txt"
            COMMAND "${CMAKE_COMMAND}" -E copy "${game_SCRIPT}" "${out}/${name}.txt"
            DEPENDS "${game_SCRIPT}" VERBATIM)
        list(APPEND products "${out}/${name}.txt")
    endif()
    add_custom_target(${name}_files ALL DEPENDS ${products})
    add_dependencies(${name}_files ${name})
    if(TWIN64_CC65)
        add_dependencies(${name}_files twin64_runtime_c64)
    endif()
endfunction()
