# The 6502's half of twin64_add_game(NAME MACHINE vcs ...): a 4K ROM for the Atari 2600.

# Links `linked`, whose data block is still empty. It reads twin64_add_game's variables. All RAM is
# zero page, and there is none for register variables.
function(twin64_vcs_add_rom)
    set(port "${TWIN64_ROOT}/model/ports/vcs")
    if(DEFINED game_BANK)
        message(FATAL_ERROR "twin64_add_game(${name}): BANK does not apply to MACHINE vcs")
    endif()
    if(NOT DEFINED game_CC65_FLAGS)
        set(game_CC65_FLAGS -Ois)
    endif()
    if(NOT game_CONFIG)
        set(game_CONFIG "${port}/vcs.cfg")
    endif()
    twin64_cc65_compile(objects "${work}"
        SOURCES "${port}/kernel.s" "${port}/frame.s" "${port}/score.s" ${sources} ${game_ASSEMBLY}
        INCLUDES ${includes} DEFINITIONS ${game_DEFINITIONS} OVERLAY ${game_OVERLAY_LOCALS}
        FLAGS -t atari2600 --bss-name ZEROPAGE ${game_CC65_FLAGS})
    set(stem "${out}/${name}")
    add_custom_command(OUTPUT "${linked}" "${work}/${name}.lbl" "${stem}.lbl" "${stem}.map"
        COMMAND "${TWIN64_LD65}" -C "${game_CONFIG}" -o "${linked}" -Ln "${work}/${name}.lbl"
            -m "${stem}.map" ${objects} atari2600.lib ${or_withdraw}
        COMMAND "${CMAKE_COMMAND}" -E copy "${work}/${name}.lbl" "${stem}.lbl"
        DEPENDS ${objects} "${game_CONFIG}" COMMENT "Linking ${name}.bin" VERBATIM)
endfunction()
