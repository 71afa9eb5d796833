# cmake -DSOURCE=F.c -DSTEM=F.c -P twin64_locals_find.cmake
#
# The first half of OVERLAY_LOCALS. STEM.s is cc65's output, with static locals. This moves each
# function's locals to an address that twin64_locals_place.cmake will choose, and lists in
# STEM.calls how many bytes they take and what the function calls.
cmake_minimum_required(VERSION 3.21)

# Gives `label` the next bytes of `function`, whose `code` and `size` it changes.
macro(allocate label bytes)
    string(REPLACE "\t${function}: near\n" "\t${function}: near\n${label} := ::${key}_locals + ${size}\n"
        code "${code}")
    math(EXPR size "${size} + ${bytes}")
endmacro()

# A lone byte parameter arrives in A, and cc65 pushes it. If the function has no other use for the
# C stack, the parameter becomes a local. cc65's library has its names in lower case.
function(make_parameter_local)
    string(REGEX MATCH "\n\t[a-z][^\n]*" first_instruction "${code}")
    string(REGEX MATCHALL "\tjsr +pusha\n" pushes "${code}")
    if(NOT "${first_instruction}\n" STREQUAL "\n${pushes}")
        return()
    endif()
    string(REPLACE "${pushes}" "\tsta Parameter\n" code "${code}")
    string(REGEX REPLACE " +\\((c_)?sp(\\),y|,x\\))" " Parameter" code "${code}")
    string(REGEX REPLACE "\t(ldy +#\\$00|tay)\n(\tlda Parameter\n\ttay)" "\\2" code "${code}")
    string(REGEX REPLACE "\tlda Parameter\n\ttay\n\tlda " "\tldy Parameter\n\tlda " code "${code}")
    string(REGEX REPLACE "\tjsr +incsp1\n" "" code "${code}")
    string(REGEX REPLACE "\tjmp +incsp1\n" "\trts\n" code "${code}")
    if(code MATCHES " incsp1\n")
        string(REPLACE " incsp1\n" " Return\n" code "${code}")
        string(REPLACE "\n.endproc" "\nReturn:\trts\n.endproc" code "${code}")
    endif()
    set(stackless "(as[lr]|sh[lr]|mul|inc|dec|neg|compl|bneg)ax?[0-9]*|bool[a-z]+")
    string(REGEX REPLACE "\tj[a-z][a-z] +(${stackless})\n" "" others "${code}")
    if(NOT others MATCHES "\t(j[a-z][a-z] +[a-z]|[a-z]+ +\\(?(c_)?sp)")
        allocate(Parameter 1)
        set(code "${code}" PARENT_SCOPE)
        set(size ${size} PARENT_SCOPE)
    endif()
endfunction()

# Two files may each have a static function of one name, so the file's name is added to those.
function(make_keys list_name)
    set(keys "")
    foreach(symbol IN LISTS ${list_name})
        if(NOT symbol IN_LIST shared)
            string(APPEND symbol _in_${file_name})
        endif()
        list(APPEND keys ${symbol})
    endforeach()
    list(REMOVE_DUPLICATES keys)
    set(${list_name} ${keys} PARENT_SCOPE)
endfunction()

function(find_symbols list_name before text)
    string(REGEX MATCHALL "${before}_[A-Za-z0-9_]+" found "${text}")
    list(TRANSFORM found REPLACE "^${before}" "")
    set(${list_name} ${found} PARENT_SCOPE)
endfunction()

file(STRINGS "${SOURCE}" statics REGEX "^[ \t]+static[ \t][^=]*;")
if(statics)
    message(FATAL_ERROR "${SOURCE}: OVERLAY_LOCALS would overlay a function's static too, so move "
        "it out of the function:\n${statics}")
endif()
file(READ "${STEM}.s" rest)
cmake_path(GET STEM FILENAME file_name)
string(MAKE_C_IDENTIFIER "${file_name}" file_name)
find_symbols(shared "\t\\.[a-z]+port\t+" "${rest}")

# The port calls GAME_PREPARE through game_timing, but never from inside another call.
string(REGEX REPLACE "\n_game_timing:\n[^\n]*" "" others "${rest}")
find_symbols(pointed_at "[.#][<>adr]+[(\t]" "${others}")
make_keys(pointed_at)
list(JOIN pointed_at " " pointed_at)
set(calls "list(APPEND called_back ${pointed_at})\n")

set(done "")
while(rest MATCHES "\n\\.proc\t(_[A-Za-z0-9_]+)")
    set(function ${CMAKE_MATCH_1})
    set(key ${function})
    make_keys(key)
    string(FIND "${rest}" "\n.endproc" length)
    string(LENGTH "\n.endproc" more)
    math(EXPR length "${length} + ${more}")
    string(SUBSTRING "${rest}" 0 ${length} code)
    string(SUBSTRING "${rest}" ${length} -1 rest)

    # One of over four bytes is an array or a struct, and stays out of the zero page.
    set(size 0)
    while(code MATCHES "\n(([LM][0-9A-F]+):\n\t\\.res\t([1-4]),\\$00\n)")
        string(REPLACE "${CMAKE_MATCH_1}" "" code "${code}")
        allocate(${CMAKE_MATCH_2} ${CMAKE_MATCH_3})
    endwhile()
    make_parameter_local()
    string(PREPEND done "\t.importzp ${key}_locals\n")
    string(APPEND done "${code}")
    find_symbols(callees "\tj[a-z][a-z] +" "${code}")
    make_keys(callees)
    list(JOIN callees " " callees)
    string(APPEND calls "add_function(${key} ${size} ${callees})\n")
endwhile()
file(WRITE "${STEM}.s" "${done}${rest}")
file(WRITE "${STEM}.calls" "${calls}")
