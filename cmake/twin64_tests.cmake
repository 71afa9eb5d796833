# The tests that twin64_add_game gives a user's game. It reads that function's variables.
function(twin64_add_game_tests)
    set(module "$<TARGET_FILE:${target}>")
    set(diff ${TWIN64_PROGRAM} diff "${module}" --model both --on-time)
    add_test(NAME ${name}_diff_generated
        COMMAND ${diff} --seed 1 --frames 20000)
    foreach(script IN LISTS game_REGRESSIONS)
        cmake_path(GET script STEM stem)
        add_test(NAME ${name}_diff_${stem}
            COMMAND ${diff} --script "${script}")
    endforeach()
    if(NOT game_SCRIPT)
        return()
    endif()
    add_test(NAME ${name}_diff COMMAND ${diff})
    if(game_MACHINE STREQUAL "vcs")
        return() # a 2600 does not grade itself
    endif()

    # The test's name says where it runs, so that the built-in machine never passes for VICE.
    find_program(TWIN64_X64SC x64sc)
    set(on 6502)
    if(TWIN64_X64SC OR DEFINED ENV{TWIN64_VICE})
        set(on vice)
    endif()
    list(TRANSFORM game_EXPECT PREPEND "--expect=")
    add_test(NAME ${name}_verdict_on_${on}
        COMMAND ${TWIN64_PROGRAM} verdict "${module}" --on ${on} --model both ${game_EXPECT})
    set_tests_properties(${name}_verdict_on_${on} PROPERTIES SKIP_REGULAR_EXPRESSION "has no GAME_VERDICT")
endfunction()
