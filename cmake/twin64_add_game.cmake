# twin64_add_game(NAME SOURCES file... [option...]): docs/build.md has the options.
#
# Builds a game for both machines from the same sources. In the folder games/ of the build, or in
# TWIN64_GAME_DIRECTORY if that is set, it leaves the module NAME.so with NAME.traced, NAME.dat,
# NAME.txt and, if cc65 is installed, NAME.prg, NAME-packed.prg, NAME.d64, NAME.lbl, NAME.dbg and NAME.map. With
# MACHINE vcs the second machine is an Atari 2600, and NAME.bin is its ROM.

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
set(TWIN64_ROOT "${root}" CACHE INTERNAL "")
include("${CMAKE_CURRENT_LIST_DIR}/twin64_host.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/twin64_cc65.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/twin64_art.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/twin64_music.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/twin64_vcs.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/twin64_tests.cmake")

# Has `twin64-build KIND` turn each file into C, which it appends to the list named `list_name`.
function(twin64_convert kind list_name folder)
    foreach(file IN LISTS ARGN)
        cmake_path(GET file FILENAME stem)
        if(kind MATCHES "art$")
            cmake_path(GET file STEM stem)
        endif()
        string(MAKE_C_IDENTIFIER "${stem}" stem)
        add_custom_command(OUTPUT "${folder}/${stem}.c" "${folder}/${stem}.h"
            COMMAND ${TWIN64_BUILD_TOOL} ${kind} "${file}" "${folder}/${stem}" ${or_withdraw}
            DEPENDS ${TWIN64_BUILD_TOOL} "${file}" VERBATIM)
        list(APPEND ${list_name} "${folder}/${stem}.c" "${folder}/${stem}.h")
    endforeach()
    set(${list_name} ${${list_name}} PARENT_SCOPE)
endfunction()

# What every game shares, built once for each machine.
function(twin64_add_runtime)
    set(work "${CMAKE_BINARY_DIR}/twin64_runtime")
    file(MAKE_DIRECTORY "${work}")
    file(GLOB library CONFIGURE_DEPENDS "${TWIN64_ROOT}/model/lib/*.c")
    twin64_convert(art library "${work}" "${TWIN64_ROOT}/data/font.json"
        "${TWIN64_ROOT}/data/font_extension.json")
    twin64_host_add_runtime("${work}" ${library})
    if(TWIN64_CC65)
        twin64_cc65_add_runtime("${work}" ${library})
    endif()
endfunction()

# Sets game_OPTION for each option, with every file's path made absolute.
macro(twin64_read_options)
    set(one_file DATA SCRIPT EXPECT CONFIG MUSIC)
    set(many_files SOURCES PACKER ART ASSETS PACKED ASSEMBLY TWIN REGRESSIONS)
    cmake_parse_arguments(PARSE_ARGV 1 game "BITMAP;NO_SPRITES;OVERLAY_LOCALS"
        "MACHINE;BANK;BUDGET;DATA;SCRIPT;EXPECT;CONFIG;MUSIC" "${many_files};CC65_FLAGS;DEFINITIONS")
    if(game_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "twin64_add_game(${name}): unexpected '${game_UNPARSED_ARGUMENTS}'")
    elseif(NOT game_SOURCES)
        message(FATAL_ERROR "twin64_add_game(${name}) needs SOURCES")
    elseif(DEFINED game_MACHINE AND NOT game_MACHINE MATCHES "^(c64|vcs)$")
        message(FATAL_ERROR "twin64_add_game(${name}): MACHINE is c64 or vcs, not '${game_MACHINE}'")
    elseif(game_BITMAP AND DEFINED game_BANK AND NOT game_BANK STREQUAL "1")
        message(FATAL_ERROR "twin64_add_game(${name}): BITMAP needs BANK 1, the only one with "
            "neither a character ROM nor the chips in its lower half")
    elseif("BUDGET" IN_LIST game_KEYWORDS_MISSING_VALUES OR DEFINED game_BUDGET AND
            (NOT game_BUDGET MATCHES "^[1-9][0-9]*$" OR game_BUDGET GREATER 5000000))
        message(FATAL_ERROR "twin64_add_game(${name}): BUDGET is 1 to 5000000 cycles, not '${game_BUDGET}'")
    elseif(DEFINED game_BUDGET AND game_MACHINE STREQUAL "vcs")
        message(FATAL_ERROR "twin64_add_game(${name}): a 2600's frame is its budget, so BUDGET is "
            "for the C64 alone")
    elseif(game_NO_SPRITES AND (NOT game_BANK STREQUAL "3" OR game_MUSIC))
        message(FATAL_ERROR "twin64_add_game(${name}): NO_SPRITES is for BANK 3 with no MUSIC")
    elseif(game_OVERLAY_LOCALS AND game_ASSEMBLY)
        message(FATAL_ERROR "twin64_add_game(${name}): OVERLAY_LOCALS cannot follow calls through ASSEMBLY")
    elseif(game_PACKED AND game_MACHINE STREQUAL "vcs")
        message(FATAL_ERROR "twin64_add_game(${name}): a 2600 has no memory to unpack PACKED files to")
    elseif(game_PACKED MATCHES "\\.json(;|$)")
        message(FATAL_ERROR "twin64_add_game(${name}): PACKED takes no JSON: list it under ART")
    elseif(game_EXPECT AND NOT game_SCRIPT)
        message(FATAL_ERROR "twin64_add_game(${name}): EXPECT needs the SCRIPT whose end it describes")
    elseif(game_EXPECT AND game_MACHINE STREQUAL "vcs")
        message(FATAL_ERROR "twin64_add_game(${name}): EXPECT would never be graded, since a 2600 game "
            "has no verdict test")
    elseif(game_KEYWORDS_MISSING_VALUES MATCHES "(^|;)(EXPECT|SCRIPT)(;|$)")
        message(FATAL_ERROR "twin64_add_game(${name}): ${CMAKE_MATCH_2} names no file")
    elseif(game_MUSIC AND game_MACHINE STREQUAL "vcs")
        message(FATAL_ERROR "twin64_add_game(${name}): MUSIC needs a SID, which a 2600 lacks")
    elseif(game_ASSEMBLY AND NOT game_TWIN OR game_SOURCES MATCHES "\\.s(;|$)")
        message(FATAL_ERROR "twin64_add_game(${name}): the PC cannot run assembly. Name it under "
            "ASSEMBLY, and the same functions in C under TWIN")
    endif()
    foreach(kind IN LISTS one_file many_files)
        list(TRANSFORM game_${kind} PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/:][^:]*$")
    endforeach()
    if(DEFINED game_BUDGET)
        list(APPEND game_DEFINITIONS TWIN64_BUDGET=${game_BUDGET})
    endif()
    if(game_BITMAP)
        list(APPEND game_DEFINITIONS TWIN64_HAS_BITMAP)
    endif()
    if(game_NO_SPRITES)
        list(APPEND game_DEFINITIONS TWIN64_NO_SPRITES)
    endif()
    if(game_MUSIC)
        list(APPEND game_DEFINITIONS TWIN64_HAS_MUSIC)
    endif()
endmacro()

function(twin64_add_game name)
    twin64_read_options()
    if(NOT TARGET twin64_runtime)
        twin64_add_runtime()
    endif()
    set(target ${name})
    if(name MATCHES "^(all|clean|help|install|package|test|twin64)$")
        set(target game_${name}) # the name itself is taken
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
    # Every command that builds the game ends with ${or_withdraw}.
    set(withdraw_game "${CMAKE_COMMAND}" "-DGAME=${out}/${name}"
        -P "${TWIN64_ROOT}/cmake/twin64_withdraw.cmake")
    set(or_withdraw || ${withdraw_game})
    set(sources ${game_SOURCES})
    twin64_add_art()
    twin64_convert(asset sources "${work}" ${game_ASSETS})
    set(music_options "")
    if(game_MUSIC)
        twin64_add_music()
    endif()
    list(GET game_SOURCES 0 first_source)
    cmake_path(GET first_source PARENT_PATH source_folder)
    set(includes "${source_folder}" "${CMAKE_CURRENT_SOURCE_DIR}" "${work}")

    twin64_host_add_module()
    set(products "${out}/${name}.dat")
    set(linked "")
    if(TWIN64_CC65 AND game_MACHINE STREQUAL "vcs")
        set(linked "${work}/${name}.bin")
        twin64_vcs_add_rom()
        list(APPEND products "${out}/${name}.bin")
    elseif(TWIN64_CC65)
        set(linked "${work}/${name}.prg")
        twin64_cc65_add_program()
        list(APPEND products "${out}/${name}.prg" "${out}/${name}-packed.prg" "${out}/${name}.d64")
        list(APPEND linked "${CMAKE_BINARY_DIR}/twin64_runtime/unpacker.prg")
    endif()
    # A new module must never meet the last of its other builds, even if the build stops or goes no further.
    add_custom_command(TARGET ${target} PRE_LINK
        COMMAND "${CMAKE_COMMAND}" -E rm -f "${out}/${name}.traced"
            "${out}/${name}.prg" "${out}/${name}-packed.prg" "${out}/${name}.d64" "${out}/${name}.bin"
        VERBATIM)
    string(REPLACE ";" "$<SEMICOLON>" checked_sources "-DSOURCES=${game_SOURCES}")
    add_custom_command(OUTPUT ${products}
        COMMAND "${CMAKE_COMMAND}" "${checked_sources}" "-DFOLDER=${source_folder}"
            -P "${TWIN64_ROOT}/cmake/twin64_check_lists.cmake" ${or_withdraw}
        COMMAND ${TWIN64_BUILD_TOOL} game "$<TARGET_FILE:${target}>" "${game_DATA}"
            "${work}/data.d" ${linked} ${or_withdraw}
        DEPFILE "${work}/data.d"
        DEPENDS ${TWIN64_BUILD_TOOL} ${target} "${game_DATA}" ${linked}
        COMMENT "Packing ${name}" VERBATIM)
    if(game_SCRIPT)
        add_custom_command(OUTPUT "${out}/${name}.txt"
            COMMAND "${CMAKE_COMMAND}" -E copy "${game_SCRIPT}" "${out}/${name}.txt"
            DEPENDS "${game_SCRIPT}" VERBATIM)
        list(APPEND products "${out}/${name}.txt")
    endif()
    add_custom_target(${name}_files ALL DEPENDS ${products})
    add_dependencies(${name}_files ${target} ${target}_traced)
    if(TWIN64_CC65)
        add_dependencies(${name}_files twin64_runtime_c64)
    endif()
    if(NOT TWIN64_IS_BUNDLED)
        twin64_add_game_tests()
    endif()
endfunction()
