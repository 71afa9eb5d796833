# Compiling and linking for the 6502. Without cc65, TWIN64_CC65 is false and games are PC only.

find_program(TWIN64_CC65 cc65)
if(TWIN64_CC65)
    cmake_path(GET TWIN64_CC65 PARENT_PATH cc65_folder)
    find_program(TWIN64_CA65 ca65 HINTS "${cc65_folder}" REQUIRED)
    find_program(TWIN64_LD65 ld65 HINTS "${cc65_folder}" REQUIRED)
    find_program(TWIN64_AR65 ar65 HINTS "${cc65_folder}" REQUIRED)
else()
    message(STATUS "cc65 not found: games will have no PRG")
endif()

set(TWIN64_CC65_FLAGS -Oirs CACHE STRING "cc65's flags for games")

# Sets `objects` to the object files of the .c and .s files among SOURCES. The target "none" keeps
# literals in ASCII, as on the PC; "c64" would turn them into PETSCII.
function(twin64_cc65_compile objects work)
    cmake_parse_arguments(PARSE_ARGV 2 compile "" "" "SOURCES;INCLUDES")
    set(includes "${TWIN64_ROOT}/model/include" "${work}" ${compile_INCLUDES})
    list(TRANSFORM includes PREPEND -I)
    set(headers ${compile_SOURCES})
    list(FILTER headers INCLUDE REGEX "\\.h$")
    list(FILTER compile_SOURCES INCLUDE REGEX "\\.[cs]$")
    set(made "")
    foreach(source IN LISTS compile_SOURCES)
        cmake_path(GET source FILENAME file)
        set(stem "${work}/${file}")
        set(target --dep-target "${stem}.o")
        if(file MATCHES "\\.c$")
            set(commands
                COMMAND "${TWIN64_CC65}" -t none -g ${TWIN64_CC65_FLAGS} ${includes}
                    --create-dep "${stem}.d" ${target} -o "${stem}.s" "${source}"
                COMMAND "${TWIN64_CA65}" -t none -g -o "${stem}.o" "${stem}.s")
        else()
            set(commands COMMAND "${TWIN64_CA65}" -t none -g ${includes}
                --create-dep "${stem}.d" -o "${stem}.o" "${source}")
        endif()
        add_custom_command(OUTPUT "${stem}.o" ${commands} DEPENDS "${source}" ${headers}
            DEPFILE "${stem}.d" COMMENT "Building 6502 object ${file}.o" VERBATIM)
        list(APPEND made "${stem}.o")
    endforeach()
    set(${objects} ${made} PARENT_SCOPE)
endfunction()

# Links `prg`, whose data block is still empty, and leaves the labels and debug file at `stem`.
function(twin64_cc65_link prg stem)
    set(config "${TWIN64_ROOT}/model/ports/c64/c64.cfg")
    set(runtime "${CMAKE_BINARY_DIR}/twin64_runtime/c64.lib")
    cmake_path(REPLACE_EXTENSION prg LAST_ONLY .lbl OUTPUT_VARIABLE labels)
    add_custom_command(OUTPUT "${prg}" "${labels}" "${stem}.lbl" "${stem}.dbg"
        COMMAND "${TWIN64_LD65}" -C "${config}" -u __STARTUP__ -o "${prg}" -Ln "${labels}"
            --dbgfile "${stem}.dbg" ${ARGN} "${runtime}" none.lib
        COMMAND "${CMAKE_COMMAND}" -E copy "${labels}" "${stem}.lbl"
        DEPENDS ${ARGN} "${config}" "${runtime}" VERBATIM)
endfunction()
