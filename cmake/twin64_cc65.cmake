# The 6502's half of twin64_add_game. Without cc65, TWIN64_CC65 is false and games are PC only.

find_program(TWIN64_CC65 cc65)
if(TWIN64_CC65)
    cmake_path(GET TWIN64_CC65 PARENT_PATH cc65_folder)
    find_program(TWIN64_CA65 ca65 HINTS "${cc65_folder}" REQUIRED)
    find_program(TWIN64_LD65 ld65 HINTS "${cc65_folder}" REQUIRED)
    find_program(TWIN64_AR65 ar65 HINTS "${cc65_folder}" REQUIRED)
    # Debian's 2.19 prints "V2.18 - Debian 2.19-1", so the last number counts.
    execute_process(COMMAND "${TWIN64_CC65}" --version OUTPUT_VARIABLE said ERROR_VARIABLE said)
    string(REGEX REPLACE ".*[ V]([0-9]+\\.[0-9]+)( - Git [0-9a-f]+|).*" "\\1\\2" said "${said}")
    set(TWIN64_CC65_VERSION "${said}" CACHE INTERNAL "")
    # For twin64/c_sp.inc. The version cannot tell: sources on both sides of the change say 2.19.
    set(probe "${CMAKE_BINARY_DIR}/CMakeFiles/twin64_cc65_probe")
    file(WRITE "${probe}.c" "char probe;\n")
    execute_process(COMMAND "${TWIN64_CC65}" -o "${probe}.s" "${probe}.c" COMMAND_ERROR_IS_FATAL ANY)
    file(STRINGS "${probe}.s" imports REGEX "importzp.*c_sp")
    list(LENGTH imports has_c_sp)
    set(TWIN64_CC65_HAS_C_SP ${has_c_sp} CACHE INTERNAL "")
else()
    message(STATUS "cc65 not found: games will have no PRG")
endif()

set(TWIN64_CC65_FLAGS -Oirs CACHE STRING "cc65's flags for games")

# Sets `options` to name the next of the game's 32 pairs of segments.
function(twin64_cc65_name_segments options)
    get_property(used GLOBAL PROPERTY twin64_segments_of_${name})
    list(LENGTH used count)
    math(EXPR number "${count} % 32")
    set_property(GLOBAL APPEND PROPERTY twin64_segments_of_${name} ${number})
    set(${options} --code-name CODE_${number} --rodata-name RODATA_${number} PARENT_SCOPE)
endfunction()

# Sets `objects` to the object files of the .c and .s files among SOURCES. The target "none" keeps
# literals in ASCII, as on the PC; "c64" would turn them into PETSCII. If OVERLAY is true, one
# more object holds the locals of them all.
function(twin64_cc65_compile objects work)
    cmake_parse_arguments(PARSE_ARGV 2 compile "" "OVERLAY" "SOURCES;INCLUDES;FLAGS;DEFINITIONS")
    set(includes "${TWIN64_ROOT}/model/include" "${work}" ${compile_INCLUDES})
    list(TRANSFORM includes PREPEND "--bin-include-dir;" OUTPUT_VARIABLE binaries)
    list(TRANSFORM includes PREPEND -I)
    list(TRANSFORM compile_DEFINITIONS PREPEND -D)
    set(headers ${compile_SOURCES})
    list(FILTER headers INCLUDE REGEX "\\.h$")
    list(FILTER compile_SOURCES INCLUDE REGEX "\\.[cs]$")
    set(made "")
    set(overlaid "")
    set(locals_script "${TWIN64_ROOT}/cmake/twin64_locals")
    if(compile_OVERLAY)
        list(APPEND compile_FLAGS --static-locals)
        set(script_files "${locals_script}_find.cmake" "${locals_script}_place.cmake")
    endif()
    foreach(source IN LISTS compile_SOURCES)
        cmake_path(GET source FILENAME file)
        set(stem "${work}/${file}")
        while("${stem}.o" IN_LIST made) # the same name in another folder
            string(APPEND stem _)
        endwhile()
        set(target --dep-target "${stem}.o")
        if(file MATCHES "\\.c$")
            set(segments "")
            if(spread_config) # twin64_link.cmake places each of these by itself
                twin64_cc65_name_segments(segments)
            endif()
            set(find_locals "")
            if(compile_OVERLAY)
                set(find_locals COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${source}" "-DSTEM=${stem}"
                    -P "${locals_script}_find.cmake" ${or_withdraw})
                list(APPEND overlaid "${stem}.o")
            endif()
            set(commands
                COMMAND "${TWIN64_CC65}" -t none -g ${segments} ${compile_FLAGS} ${compile_DEFINITIONS} ${includes}
                    --create-full-dep "${stem}.d" ${target} -o "${stem}.s" "${source}" ${or_withdraw}
                ${find_locals} COMMAND "${TWIN64_CA65}" -t none -g -o "${stem}.o" "${stem}.s")
        else()
            set(commands COMMAND "${TWIN64_CA65}" -t none -g ${includes} ${binaries}
                -DCC65_HAS_C_SP=${TWIN64_CC65_HAS_C_SP}
                --create-dep "${stem}.d" -o "${stem}.o" "${source}")
        endif()
        add_custom_command(OUTPUT "${stem}.o" ${commands} ${or_withdraw} DEPENDS "${source}" ${headers} ${script_files}
            DEPFILE "${stem}.d" COMMENT "Building 6502 object ${file}.o" VERBATIM)
        list(APPEND made "${stem}.o")
    endforeach()
    if(overlaid)
        add_custom_command(OUTPUT "${work}/locals.o"
            COMMAND "${CMAKE_COMMAND}" "-DOBJECTS=${overlaid}" "-DOUTPUT=${work}/locals.s"
                -P "${locals_script}_place.cmake" ${or_withdraw}
            COMMAND "${TWIN64_CA65}" -t none -g -o "${work}/locals.o" "${work}/locals.s"
            DEPENDS ${overlaid} COMMENT "Placing the locals of ${name}" VERBATIM)
        list(APPEND made "${work}/locals.o")
    endif()
    set(${objects} ${made} PARENT_SCOPE)
endfunction()

function(twin64_cc65_archive library)
    add_custom_command(OUTPUT "${library}"
        COMMAND "${CMAKE_COMMAND}" -E rm -f "${library}"
        COMMAND "${TWIN64_AR65}" a "${library}" ${ARGN}
        DEPENDS ${ARGN} VERBATIM)
endfunction()

function(twin64_cc65_add_runtime work)
    file(GLOB port CONFIGURE_DEPENDS "${TWIN64_ROOT}/model/ports/c64/*.[cs]")
    twin64_cc65_compile(objects "${work}" SOURCES ${ARGN} ${port} FLAGS ${TWIN64_CC65_FLAGS})
    twin64_cc65_archive("${work}/c64.lib" ${objects})
    set(unpacker "${TWIN64_ROOT}/model/ports/unpacker/unpacker")
    twin64_cc65_compile(object "${work}" SOURCES "${unpacker}.s")
    add_custom_command(OUTPUT "${work}/unpacker.prg"
        COMMAND "${TWIN64_LD65}" -C "${unpacker}.cfg" -o "${work}/unpacker.prg" "${object}" none.lib
        DEPENDS "${object}" "${unpacker}.cfg" VERBATIM)
    add_custom_target(twin64_runtime_c64 DEPENDS "${work}/c64.lib" "${work}/unpacker.prg")
    add_dependencies(twin64_runtime_c64 twin64_runtime)
endfunction()

# Sets `symbols` to ld65's options for a VIC bank: c64.cfg says what each symbol is.
function(twin64_cc65_place_bank symbols bank)
    set(bank_0 __BANK__=0x0000 __PROGRAM__=0x4000 __PROGRAM_END__=0xCC00)
    set(bank_1 __BANK__=0x4000 __PROGRAM_END__=0x6000)
    set(bank_2 __BANK__=0x8000)
    set(bank_3 __BANK__=0xC000 __PROGRAM_END__=0xC600 __METER__=0xC600 __HIGH_END__=0xD000
        __STACKSTART__=0x0800 __STACKSIZE__=0x0300)
    if(game_NO_SPRITES) # the meter takes the place of the shapes
        list(FILTER bank_3 EXCLUDE REGEX "PROGRAM_END|METER|HIGH_END")
        list(APPEND bank_3 __PROGRAM_END__=0xD000 __METER__=0xF000 __HIGH_END__=0xFA00)
    endif()
    if(NOT DEFINED bank_${bank})
        message(FATAL_ERROR "twin64_add_game(${name}): BANK is 0, 1, 2 or 3, not '${bank}'")
    endif()
    list(TRANSFORM bank_${bank} PREPEND -D OUTPUT_VARIABLE options)
    set(${symbols} ${options} PARENT_SCOPE)
endfunction()

# These two read twin64_add_game's variables.
function(twin64_cc65_config config)
    if(NOT game_CONFIG)
        set(game_CONFIG "${TWIN64_ROOT}/model/ports/c64/c64.cfg")
    endif()
    set(${config} "${game_CONFIG}" PARENT_SCOPE)
endfunction()

function(twin64_cc65_map_symbols symbols)
    set(options "")
    if(game_BITMAP)
        set(options -D__BANK__=0x4000 -D__PROGRAM_END__=0xCC00)
    elseif(DEFINED game_BANK)
        twin64_cc65_place_bank(options "${game_BANK}")
    endif()
    set(${symbols} "${options}" PARENT_SCOPE)
endfunction()

# Links `linked`, whose data block is still empty. It reads twin64_add_game's variables.
function(twin64_cc65_add_program)
    if(NOT DEFINED game_CC65_FLAGS)
        set(game_CC65_FLAGS ${TWIN64_CC65_FLAGS})
    endif()
    twin64_cc65_config(game_CONFIG)
    if(game_BITMAP)
        set(spread_config "${work}/bitmap.cfg")
    endif()
    twin64_cc65_map_symbols(symbols)
    if(music_options)
        set(symbols "@${music_options}")
    endif()
    twin64_cc65_add_art(art_library)
    list(REMOVE_ITEM sources "" ${imported_art})
    twin64_cc65_compile(objects "${work}" SOURCES ${sources} ${game_ASSEMBLY} INCLUDES ${includes}
        OVERLAY ${game_OVERLAY_LOCALS} FLAGS ${game_CC65_FLAGS} DEFINITIONS ${game_DEFINITIONS})
    list(APPEND objects ${art_library})
    set(runtime "${CMAKE_BINARY_DIR}/twin64_runtime/c64.lib")
    set(stem "${out}/${name}")
    # For blame: the compiler, and the folder that paths are shown from.
    list(JOIN game_CC65_FLAGS " " flags)
    file(CONFIGURE OUTPUT "${stem}.cc65" CONTENT "cc65 @TWIN64_CC65_VERSION@ @flags@\n@CMAKE_SOURCE_DIR@\n" @ONLY)
    add_custom_command(OUTPUT "${linked}" "${work}/${name}.lbl" "${stem}.lbl" "${stem}.dbg" "${stem}.map"
        COMMAND "${CMAKE_COMMAND}" -DNAME=${name} "-DCONFIG=${game_CONFIG}" "-DMAP=${stem}.map"
            "-DSPREAD_CONFIG=${spread_config}" -P "${TWIN64_ROOT}/cmake/twin64_link.cmake" --
            "${TWIN64_LD65}" ${symbols} -u __STARTUP__ -o "${linked}"
            -Ln "${work}/${name}.lbl" --dbgfile "${stem}.dbg"
            ${objects} "${runtime}" none.lib ${or_withdraw}
        COMMAND "${CMAKE_COMMAND}" -E copy "${work}/${name}.lbl" "${stem}.lbl"
        DEPENDS ${objects} ${music_options} "${game_CONFIG}" "${runtime}" COMMENT "Linking ${name}.prg" VERBATIM)
endfunction()
