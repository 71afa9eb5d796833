# The PC's half of twin64_add_game.

option(TWIN64_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

# cc65's plain char is unsigned, so the PC's is too. A game always has debugging information, and
# unless the project has chosen a kind of build it is optimised, since it is run for millions of
# frames.
function(twin64_compile_as_model target)
    target_compile_options(${target} PRIVATE -funsigned-char -g ${TWIN64_GAME_WARNINGS}
        $<$<CONFIG:>:-O2>)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_include_directories(${target} PRIVATE "${TWIN64_ROOT}/model/include" "${TWIN64_ROOT}/sim"
        "${TWIN64_ROOT}/sim/sdk")
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(TWIN64_SANITIZE AND NOT TWIN64_IS_BUNDLED)
        set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${sanitizers})
        target_link_options(${target} PRIVATE ${sanitizers})
        if(CMAKE_C_COMPILER_ID STREQUAL "Clang") # which leaves its runtime to the program
            execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-runtime-dir
                OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
            target_link_options(${target} PRIVATE -shared-libsan "LINKER:-rpath,${runtime}")
        endif()
    endif()
endfunction()

function(twin64_host_add_runtime work)
    file(GLOB stand_in CONFIGURE_DEPENDS "${TWIN64_ROOT}/sim/sdk/module/*.c")
    list(FILTER stand_in EXCLUDE REGEX "/module\\.c$")
    add_library(twin64_runtime STATIC ${ARGN} ${stand_in})
    target_include_directories(twin64_runtime PRIVATE "${work}")
    twin64_compile_as_model(twin64_runtime)
endfunction()

# It reads twin64_add_game's variables.
function(twin64_host_add_module)
    set(frame_loop "${TWIN64_ROOT}/sim/sdk/module/module.c")
    if(game_MACHINE STREQUAL "vcs")
        set(frame_loop "${TWIN64_ROOT}/sim/sdk/module/vcs/module.c")
    endif()
    add_library(${target} MODULE ${sources} ${game_TWIN} ${game_PACKER} "${frame_loop}")
    target_include_directories(${target} PRIVATE ${includes})
    target_compile_definitions(${target} PRIVATE ${game_DEFINITIONS})
    target_link_libraries(${target} PRIVATE twin64_runtime)
    twin64_compile_as_model(${target})
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TWIN64_SANITIZE)
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    elseif(MINGW)
        target_link_options(${target} PRIVATE -static-libgcc)
    endif()
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "$<1:${out}>"
        TWIN64_SOURCES "${game_SOURCES}" TWIN64_PACKER "${game_PACKER}" TWIN64_ART "${game_ART}"
        TWIN64_DATA "${game_DATA}" TWIN64_BANK "${game_BANK}")
    if(game_PACKER)
        if(NOT TARGET twin64_base)
            twin64_import_base()
        endif()
        target_link_libraries(${target} PRIVATE twin64_base)
        target_compile_definitions(${target} PRIVATE TWIN64_HAS_PACKER)
    endif()
endfunction()
