# The PC's half of twin64_add_game.

option(TWIN64_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

# cc65's plain char is unsigned, so the PC's is too. A game always has debugging information, and
# unless the project has chosen a kind of build it is optimised, since it is run for millions of
# frames. `build` is plain or traced.
function(twin64_compile_as_model target build)
    target_compile_options(${target} PRIVATE -funsigned-char -g ${TWIN64_GAME_WARNINGS}
        $<$<CONFIG:>:-O2>)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_include_directories(${target} PRIVATE "${TWIN64_ROOT}/model/include"
        "${TWIN64_ROOT}/sim/sdk" "${TWIN64_ROOT}/sim")
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    # sim/sdk/module/bounds.c has the handler of this check, so it needs no library.
    set(check bounds)
    if(CMAKE_C_COMPILER_ID MATCHES "Clang")
        set(check array-bounds)
    endif()
    if(build STREQUAL "traced")
        twin64_compile_as_traced(${target})
    elseif(TWIN64_SANITIZE AND NOT TWIN64_IS_BUNDLED)
        twin64_compile_with_sanitizers(${target})
    endif()
    # With the check, gcc 12's SLP vectoriser gives a short sum of comparisons the wrong sign.
    target_compile_options(${target} PRIVATE -fsanitize=${check} -fno-sanitize-recover=${check}
        -fno-tree-slp-vectorize)
    if(TWIN64_SANITIZE)
        target_compile_definitions(${target} PUBLIC TWIN64_SANITIZED)
    endif()
endfunction()

function(twin64_compile_with_sanitizers target)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(${target} PRIVATE ${sanitizers})
    target_link_options(${target} PRIVATE ${sanitizers})
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type STREQUAL "MODULE_LIBRARY")
        target_link_libraries(${target} PRIVATE twin64_strings)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang") # which leaves its runtime to the program
        execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-runtime-dir
            OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
        target_link_options(${target} PRIVATE -shared-libsan "LINKER:-rpath,${runtime}")
    endif()
endfunction()

# Puts a call before each load and store, which sim/sdk/module/traced passes on to twin64. The other
# options keep any access from being hidden, and keep its source line.
function(twin64_compile_as_traced target)
    target_compile_definitions(${target} PRIVATE TWIN64_TRACED)
    target_compile_options(${target} PRIVATE -w -O1 -fno-lto -fno-sanitize=all -fsanitize=thread
        -fno-builtin -U_FORTIFY_SOURCE -fno-optimize-sibling-calls
        "$<$<C_COMPILER_ID:Clang,AppleClang>:SHELL:-mllvm -tsan-instrument-read-before-write>"
        "$<$<C_COMPILER_ID:Clang,AppleClang>:SHELL:-mllvm -simplifycfg-sink-common=false>"
        "$<$<C_COMPILER_ID:Clang,AppleClang>:SHELL:-mllvm -enable-tail-merge=false>")
    target_link_options(${target} PRIVATE -fno-sanitize=all)
endfunction()

# The static libraries twin64_runtime and twin64_runtime_traced.
function(twin64_host_add_runtime work)
    set(folder "${TWIN64_ROOT}/sim/sdk/module")
    file(GLOB stand_in CONFIGURE_DEPENDS "${folder}/*.c")
    list(FILTER stand_in EXCLUDE REGEX "/(module|console)\\.c$")
    add_library(twin64_runtime STATIC ${ARGN} ${stand_in})
    twin64_compile_as_model(twin64_runtime plain)

    file(GLOB callbacks CONFIGURE_DEPENDS "${folder}/traced/*.c")
    set_source_files_properties(${callbacks} "${folder}/print_to.c" "${folder}/redzones.c"
        PROPERTIES COMPILE_OPTIONS
        "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,twin64_runtime_traced>:-fno-sanitize=all;-O2>")
    add_library(twin64_runtime_traced STATIC ${ARGN} ${stand_in} ${callbacks})
    twin64_compile_as_model(twin64_runtime_traced traced)
    add_dependencies(twin64_runtime_traced twin64_runtime) # which generates the font
    foreach(library twin64_runtime twin64_runtime_traced)
        target_include_directories(${library} PRIVATE "${work}")
    endforeach()

    # Apart, so that only a module's printing is redirected.
    add_library(twin64_console OBJECT "${folder}/console.c")
    twin64_compile_as_model(twin64_console plain)
    target_compile_options(twin64_console PRIVATE -fno-sanitize=all -fno-lto -fno-builtin)
    if(TWIN64_SANITIZE AND NOT TWIN64_IS_BUNDLED)
        add_library(twin64_strings OBJECT "${folder}/traced/strings.c")
        twin64_compile_as_model(twin64_strings plain)
        target_compile_options(twin64_strings PRIVATE -fno-lto -fno-builtin -U_FORTIFY_SOURCE)
    endif()
endfunction()

# One build of the game: `plain` or `traced`. It reads twin64_add_game's variables.
function(twin64_host_add_build target build)
    set(frame_loop "${TWIN64_ROOT}/sim/sdk/module/module.c")
    if(game_MACHINE STREQUAL "vcs")
        set(frame_loop "${TWIN64_ROOT}/sim/sdk/module/vcs/module.c")
        list(APPEND game_DEFINITIONS TWIN64_NO_REDZONES) # the kernel fixes the layout of `game`
    endif()
    set_source_files_properties("${frame_loop}" PROPERTIES
        COMPILE_DEFINITIONS "TWIN64_SOURCE_FOLDER=\"${CMAKE_SOURCE_DIR}\"")
    add_library(${target} MODULE ${sources} ${game_TWIN} "${frame_loop}" ${ARGN}
        "${work}/twin64_redzones.h")
    target_include_directories(${target} PRIVATE ${includes} "${TWIN64_ROOT}/sim/sdk/module/libc")
    target_compile_definitions(${target} PRIVATE ${game_DEFINITIONS})
    target_compile_options(${target} PRIVATE "-include${work}/twin64_redzones.h")
    target_link_libraries(${target} PRIVATE twin64_console)
    twin64_compile_as_model(${target} ${build})
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TWIN64_SANITIZE)
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    elseif(MINGW)
        target_link_options(${target} PRIVATE -static-libgcc LINKER:--wrap=__imp___acrt_iob_func)
    endif()
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "$<1:${out}>")
    if(NOT TWIN64_IS_BUNDLED)
        foreach(launcher C_COMPILER_LAUNCHER C_LINKER_LAUNCHER)
            get_property(own TARGET ${target} PROPERTY ${launcher})
            set_property(TARGET ${target} PROPERTY ${launcher} ${withdraw_game} -- ${own})
        endforeach()
    endif()
endfunction()

# Gives the traced build whatever the project has added to the game's target by itself.
set(TWIN64_SHARED_PROPERTIES SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS LINK_LIBRARIES
    CACHE INTERNAL "")
function(twin64_share_additions target)
    foreach(property IN LISTS TWIN64_SHARED_PROPERTIES)
        get_property(added TARGET ${target} PROPERTY ${property})
        get_property(own TARGET ${target} PROPERTY TWIN64_OWN_${property})
        list(REMOVE_ITEM added ${own} "")
        set_property(TARGET ${target}_traced APPEND PROPERTY ${property} ${added})
    endforeach()
endfunction()

# NAME.so, and NAME.traced beside it. It reads twin64_add_game's variables.
function(twin64_host_add_module)
    string(REPLACE ";" "$<SEMICOLON>" scanned "-DSOURCES=${game_SOURCES};${game_TWIN};${game_PACKER}")
    add_custom_command(OUTPUT "${work}/twin64_redzones.h"
        COMMAND "${CMAKE_COMMAND}" "${scanned}" "-DFOLDER=${source_folder}"
            "-DHEADER=${work}/twin64_redzones.h" -P "${TWIN64_ROOT}/cmake/twin64_redzones.cmake"
        DEPENDS ${game_SOURCES} ${game_TWIN} ${game_PACKER} DEPFILE "${work}/twin64_redzones.h.d"
        COMMENT "" VERBATIM)
    twin64_host_add_build(${target} plain ${game_PACKER})
    target_link_libraries(${target} PRIVATE twin64_runtime)
    set_target_properties(${target} PROPERTIES
        TWIN64_SOURCES "${game_SOURCES}" TWIN64_PACKER "${game_PACKER}" TWIN64_ART "${game_ART}"
        TWIN64_DATA "${game_DATA}" TWIN64_BANK "${game_BANK}" TWIN64_OVERLAY_LOCALS ${game_OVERLAY_LOCALS})
    if(game_PACKER)
        if(NOT TARGET twin64_base)
            twin64_import_base()
        endif()
        target_link_libraries(${target} PRIVATE twin64_base)
        target_compile_definitions(${target} PRIVATE TWIN64_HAS_PACKER)
    endif()

    twin64_host_add_build(${target}_traced traced)
    target_link_libraries(${target}_traced PRIVATE twin64_runtime_traced)
    set_target_properties(${target}_traced PROPERTIES SUFFIX .traced EXPORT_COMPILE_COMMANDS OFF
        LINK_DEPENDS "$<TARGET_FILE:${target}>")
    # Only twin64's own library reports its calls: see sim/sdk/module/traced/accesses.c.
    target_compile_options(${target}_traced PRIVATE
        "$<IF:$<C_COMPILER_ID:GNU>,--param=tsan-instrument-func-entry-exit=0,-fno-sanitize-thread-func-entry-exit>")
    add_dependencies(${target}_traced ${target}) # which generates the art
    foreach(property IN LISTS TWIN64_SHARED_PROPERTIES)
        get_property(values TARGET ${target} PROPERTY ${property})
        set_property(TARGET ${target} PROPERTY TWIN64_OWN_${property} "${values}")
    endforeach()
    cmake_language(EVAL CODE "cmake_language(DEFER CALL twin64_share_additions ${target})")
endfunction()
