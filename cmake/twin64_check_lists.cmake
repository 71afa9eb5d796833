# cmake "-DSOURCES=file;..." -DFOLDER=folder -P twin64_check_lists.cmake
#
# A list that <twin64/define.h> does not see is silently empty, and its checks all pass. This fails
# for one whose name is misspelt, or that stands in a .c file other than the one with define.h.
file(GLOB headers "${FOLDER}/*.h")
list(REMOVE_ITEM headers ${SOURCES})
set(all "")
set(header_defines OFF)
foreach(file IN LISTS SOURCES headers)
    file(READ "${file}" text)
    string(REGEX REPLACE "\\\\\r?\n" " " "text_${file}" "${text}")
    string(APPEND all "${text_${file}}\n")
    if(NOT file MATCHES "\\.c$" AND text MATCHES "twin64/define\\.h")
        set(header_defines ON)
    endif()
endforeach()

set(list_of_EXPECT GAME_VERDICT)
set(list_of_HOLDS GAME_INVARIANTS)
foreach(file IN LISTS SOURCES headers)
    string(REGEX MATCHALL "\n[ \t]*#[ \t]*define[ \t]+[A-Za-z0-9_]+[ \t]+(EXPECT|HOLDS)[ \t]*\\("
        definitions "\n${text_${file}}")
    foreach(definition IN LISTS definitions)
        string(REGEX MATCH "([A-Za-z0-9_]+)[ \t]+(EXPECT|HOLDS)[ \t]*\\($" found "${definition}")
        set(name ${CMAKE_MATCH_1})
        set(list ${list_of_${CMAKE_MATCH_2}})
        string(REGEX MATCHALL "[^A-Za-z0-9_]${name}[^A-Za-z0-9_]" uses "${all}")
        string(REGEX MATCHALL "${name}" uses "${uses}")
        list(LENGTH uses use_count)
        cmake_path(GET file FILENAME file_name)
        if(NOT name STREQUAL list AND use_count EQUAL 1 AND name MATCHES "^GAME")
            message(FATAL_ERROR "${file}: nothing uses ${name}. Is it meant to be ${list}?")
        elseif(name STREQUAL list AND file MATCHES "\\.c$" AND NOT header_defines AND
               NOT "${text_${file}}" MATCHES "twin64/define\\.h|\\.c\"" AND NOT all MATCHES "${file_name}\"")
            message(FATAL_ERROR "${file}: ${list} counts only in the file that includes "
                "<twin64/define.h>, or in a header before that")
        endif()
    endforeach()
endforeach()
