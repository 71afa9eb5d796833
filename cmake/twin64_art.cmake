# The ART of twin64_add_game. These read its variables.

# Appends each file's C to `sources`. An editor's file gives arrays that a game may not want, such as
# the empty map of a font, so its C also goes into `imported_art`.
function(twin64_add_art)
    set(imported "")
    foreach(file IN LISTS game_ART)
        cmake_path(GET file STEM stem)
        string(MAKE_C_IDENTIFIER "${stem}" stem)
        if("${work}/${stem}.c" IN_LIST sources)
            message(FATAL_ERROR "twin64_add_game(${name}): two ART files would both make ${stem}.h. "
                "Rename ${file}")
        endif()
        twin64_convert(art sources "${work}" "${file}")
        if(NOT file MATCHES "\\.json$")
            list(APPEND imported "${work}/${stem}.c")
        endif()
    endforeach()
    set(sources ${sources} PARENT_SCOPE)
    set(imported_art ${imported} PARENT_SCOPE)

    # For the window, which builds the game again when one of these files, or the tune, is saved.
    set(watched ${game_ART} ${game_MUSIC})
    if(watched)
        list(JOIN watched "\n" files)
        file(CONFIGURE OUTPUT "${out}/${name}.art" @ONLY
            CONTENT "@CMAKE_COMMAND@\n@CMAKE_BINARY_DIR@\n@name@_files\n@files@\n")
    else()
        file(REMOVE "${out}/${name}.art")
    endif()
endfunction()

# Sets `library` to one with an object for each imported array, of which ld65 links those in use.
function(twin64_cc65_add_art library)
    set(parts "")
    foreach(source IN LISTS imported_art)
        cmake_path(GET source STEM stem)
        foreach(part RANGE 9) # no file gives more than ten arrays
            file(CONFIGURE OUTPUT "${work}/${stem}.${part}.c"
                CONTENT "#define ART_PART ${part}\n#include \"${stem}.c\"\n")
            twin64_cc65_compile(object "${work}" SOURCES "${work}/${stem}.${part}.c" "${work}/${stem}.h")
            list(APPEND parts "${object}")
        endforeach()
    endforeach()
    set(${library} "" PARENT_SCOPE)
    if(parts)
        twin64_cc65_archive("${work}/art.lib" ${parts})
        set(${library} "${work}/art.lib" PARENT_SCOPE)
    endif()
endfunction()
