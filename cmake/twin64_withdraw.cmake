# cmake -DGAME=STEM -P twin64_withdraw.cmake [-- COMMAND...]
#
# When any step of a game's build fails, what the last build left must not be tested in its place.
# With no command, this follows a step that has failed. With one, it is a compiler's launcher.
include("${CMAKE_CURRENT_LIST_DIR}/twin64_script_command.cmake")
if(command)
    execute_process(COMMAND ${command} RESULT_VARIABLE status)
    if(status EQUAL 0)
        return()
    endif()
endif()
file(REMOVE "${GAME}.dat" "${GAME}.prg" "${GAME}-packed.prg" "${GAME}.d64" "${GAME}.bin")
cmake_path(GET GAME FILENAME name)
message(FATAL_ERROR "${name} cannot be run until it builds again")
