# cmake -DGAME=STEM -P twin64_withdraw.cmake [-- COMMAND...]
#
# When any step of a game's build fails, what the last build left must not be tested in its place.
# With no command, this follows a step that has failed. With one, it is a compiler's launcher.
set(command "")
set(has_command OFF)
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(at RANGE ${last})
    if(has_command)
        string(REPLACE ";" "\\;" word "${CMAKE_ARGV${at}}")
        list(APPEND command "${word}")
    elseif(CMAKE_ARGV${at} STREQUAL "--")
        set(has_command ON)
    endif()
endforeach()
if(has_command)
    execute_process(COMMAND ${command} RESULT_VARIABLE status)
    if(status EQUAL 0)
        return()
    endif()
endif()
file(REMOVE "${GAME}.dat" "${GAME}.prg" "${GAME}.d64" "${GAME}.bin")
cmake_path(GET GAME FILENAME name)
message(FATAL_ERROR "${name} cannot be run until it builds again")
