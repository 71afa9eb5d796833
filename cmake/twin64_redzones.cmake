# cmake "-DSOURCES=file;..." -DFOLDER=folder -DHEADER=file -P twin64_redzones.cmake
#
# Writes the header that the PC's builds include first. A game that uses `game` or `data` as plain
# bytes, for a save or a checksum, must see the 6502's layout, and so gets no redzones. Clearing a
# whole struct with memset is no such use.
file(GLOB headers "${FOLDER}/*.h")
set(all "")
foreach(file IN LISTS headers SOURCES)
    if(file)
        file(READ "${file}" text)
        string(APPEND all "${text}\n")
    endif()
endforeach()
string(REGEX REPLACE "//[^\n]*|/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" " " all "${all}")
string(REGEX REPLACE "[ \t\r\n]+" " " all "${all}")
string(REGEX REPLACE "memset ?\\( ?& ?(game|data) ?,[^;]*" "" all "${all}")

set(whole "(game|data) ?[^.A-Za-z0-9_ ]")
set(type "struct game_(state|data)")
set(content "")
if(all MATCHES "sizeof[ (]+${whole}|\\* ?\\) ?& ?${whole}|${type} ?[^* ]")
    set(content "#ifndef TWIN64_NO_REDZONES\n#define TWIN64_NO_REDZONES\n#endif\n")
endif()
file(CONFIGURE OUTPUT "${HEADER}" CONTENT "${content}")

list(PREPEND headers "${HEADER}:")
list(TRANSFORM headers REPLACE " " "\\\\ ")
list(JOIN headers " " rule)
file(WRITE "${HEADER}.d" "${rule}\n")
