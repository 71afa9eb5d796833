# cmake -DOBJECTS=A.o;B.o -DOUTPUT=locals.s -P twin64_locals_place.cmake
#
# The second half of OVERLAY_LOCALS. From the calls that twin64_locals_find.cmake listed, it puts a
# function's locals in the zero page just above those of all that it calls. So two functions share
# bytes unless both can be under way at once.
cmake_minimum_required(VERSION 3.21)

macro(add_function name size)
    list(APPEND functions ${name})
    set(${name}_size ${size})
    set(${name}_callees ${ARGN})
endmacro()

set(called_back _tile_flags_at) # the library calls it
list(TRANSFORM OBJECTS REPLACE "\\.o$" ".calls")
foreach(calls IN LISTS OBJECTS)
    include("${calls}")
endforeach()

# What is called through a pointer or by the library may come under any caller, so it shares nothing.
set(unshared "")
while(called_back)
    list(POP_BACK called_back name)
    if(name IN_LIST functions AND NOT name IN_LIST unshared)
        list(APPEND unshared ${name})
        list(APPEND called_back ${${name}_callees})
    endif()
endwhile()

# Those come first, one above another. Each function is placed after all that it calls.
set(text "")
set(total 0)
foreach(name IN LISTS unshared)
    set(${name}_start ${total})
    math(EXPR total "${total} + ${${name}_size}")
endforeach()
set(first_shared ${total})
while(functions)
    set(waiting ${functions})
    foreach(name IN LISTS waiting)
        set(start ${first_shared})
        foreach(callee IN LISTS ${name}_callees)
            if(callee IN_LIST functions)
                set(start "")
                break()
            elseif(${callee}_end GREATER start)
                set(start ${${callee}_end})
            endif()
        endforeach()
        if(start STREQUAL "")
            continue()
        elseif(name IN_LIST unshared)
            set(start ${${name}_start})
        endif()
        string(APPEND text "\t.exportzp ${name}_locals = locals + ${start}\n")
        list(REMOVE_ITEM functions ${name})
        math(EXPR ${name}_end "${start} + ${${name}_size}")
        if(${name}_end GREATER total)
            set(total ${${name}_end})
        endif()
    endforeach()
    if(functions STREQUAL waiting)
        list(JOIN functions " " functions)
        message(FATAL_ERROR "With OVERLAY_LOCALS no function may call itself, even through others. "
            "These do, or call one that does: ${functions}")
    endif()
endwhile()
file(WRITE "${OUTPUT}" "\t.segment \"ZEROPAGE\"\nlocals:\t.res ${total}\n${text}")
