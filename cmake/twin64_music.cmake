# twin64_add_game's MUSIC: docs/music.md describes it.

# Sets `file` to the .sid that its ca65 source assembles to.
function(twin64_assemble_tune file)
    if(NOT TWIN64_CC65)
        message(FATAL_ERROR "twin64_add_game(${name}): MUSIC ${${file}} is assembly, which needs "
            "cc65. Install that, or name a .sid file")
    endif()
    cmake_path(GET ${file} STEM stem)
    set(made "${work}/${stem}.sid")
    add_custom_command(OUTPUT "${made}"
        COMMAND "${TWIN64_CA65}" -t none --create-dep "${made}.d" -o "${made}" "${${file}}" ${or_withdraw}
        COMMAND "${CMAKE_COMMAND}" -E rename "${made}" "${made}.o"
        COMMAND "${TWIN64_LD65}" -t none -o "${made}" "${made}.o" ${or_withdraw}
        DEPENDS "${${file}}" DEPFILE "${made}.d" COMMENT "Assembling ${stem}.sid" VERBATIM)
    set(${file} "${made}" PARENT_SCOPE)
endfunction()

# Sets `choices` to the memory maps that the build may pick from, each as ld65's options in one word.
function(twin64_list_memory_maps choices)
    if(DEFINED game_BANK OR game_BITMAP OR game_CONFIG)
        twin64_cc65_map_symbols(symbols)
        list(JOIN symbols " " options)
        set(${choices} "${options} " PARENT_SCOPE) # the space keeps an empty one in the list
        return()
    endif()
    set(maps "")
    foreach(bank 2 3 0 1)
        twin64_cc65_place_bank(symbols ${bank})
        list(JOIN symbols " " options)
        list(APPEND maps "${options}")
    endforeach()
    set(${choices} ${maps} PARENT_SCOPE)
endfunction()

# Adds the tune to `sources` and game_ASSEMBLY, and sets `music_options` to a file of ld65's options.
# It reads twin64_add_game's variables.
function(twin64_add_music)
    set(tune "${game_MUSIC}")
    if(tune MATCHES "\\.s$")
        twin64_assemble_tune(tune)
    endif()
    set(stem "${work}/twin64_tune")
    set(made "${stem}.c")
    if(TWIN64_CC65)
        twin64_cc65_config(config)
        twin64_list_memory_maps(choices)
        list(APPEND made "${stem}.s" "${stem}.options")
    else()
        set(config "")
        set(choices "")
    endif()
    add_custom_command(OUTPUT ${made}
        COMMAND ${TWIN64_BUILD_TOOL} music "${tune}" "${stem}" ${config} ${choices} ${or_withdraw}
        DEPENDS ${TWIN64_BUILD_TOOL} "${tune}" ${config} COMMENT "Playing ${name}'s tune" VERBATIM)
    set(sources ${sources} "${stem}.c" PARENT_SCOPE)
    set(game_ASSEMBLY ${game_ASSEMBLY} "${stem}.s" PARENT_SCOPE)
    set(music_options "${stem}.options" PARENT_SCOPE)
endfunction()
