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
    twin64_add_verdict_test(${name}_verdict_on_${on} --on ${on} --model both ${game_EXPECT})
endfunction()

# Only the build can tell if a game has a verdict, so ctest itself adds this test. With EXPECT it is
# always there, and fails if there is nothing to grade.
function(twin64_add_verdict_test test)
    set(program "${TWIN64_PROGRAM}")
    if(TARGET ${program})
        set(program "$<TARGET_FILE:${program}>")
    endif()
    get_property(has_configs GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(game_EXPECT OR has_configs OR CMAKE_CROSSCOMPILING)
        add_test(NAME ${test} COMMAND ${TWIN64_PROGRAM} verdict "${module}" ${ARGN})
        return()
    endif()
    list(JOIN ARGN "]] [[" options)
    file(GENERATE OUTPUT "${work}/${test}.cmake" CONTENT "set(has_verdict ON)
include([[${work}/data.cmake]] OPTIONAL)
if(has_verdict)
    add_test(${test} [[${program}]] verdict [[${module}]] [[${options}]])
endif()\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${work}/${test}.cmake")
endfunction()
