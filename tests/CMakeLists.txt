# Each folder with a CMakeLists.txt holds the Check suites of one part of twin64, under
# the name that sim/ has for it.
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(TWIN64_GAME_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/games")

add_library(test_support STATIC support/main.c support/shell.c support/reference.c)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}"
    CC65_IS_FROM_GIT=$<BOOL:${TWIN64_CC65_HAS_C_SP}>)
target_link_libraries(test_support PUBLIC twin64_sim PkgConfig::CHECK)

# twin64_add_test(NAME [SLOW] [EMULATOR] file.c...) builds one suite, as the program and the test test_NAME.
# A SLOW suite spends its time in other programs, so the run under sanitizers leaves it out.
# One that drives VICE or Stella is labelled "emulator", by its name or by the keyword EMULATOR.
function(twin64_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "SLOW;EMULATOR" "" "")
    add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
    target_link_libraries(test_${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND test_${name})
    if(test_SLOW)
        set_tests_properties(${name} PROPERTIES LABELS slow COST 100)
    endif()
    if(test_EMULATOR OR name MATCHES "vice$|stella$|emulator$")
        set_property(TEST ${name} APPEND PROPERTY LABELS emulator)
    endif()
endfunction()

# twin64_plant_fault(NAME GAME FILE OLD NEW) builds a copy of a game with OLD replaced by NEW in
# one of its sources. Its PRG, held against the true game's module, has the fault on the 6502 alone.
function(twin64_plant_fault name game file old new)
    foreach(kind SOURCES PACKER ART DATA BANK OVERLAY_LOCALS)
        get_target_property(${kind} ${game} TWIN64_${kind})
    endforeach()
    if(NOT BANK STREQUAL "")
        list(PREPEND BANK BANK)
    endif()
    string(REPLACE TRUE OVERLAY_LOCALS overlay "${OVERLAY_LOCALS}")
    list(REMOVE_ITEM overlay FALSE)
    list(GET SOURCES 0 first)
    cmake_path(GET first PARENT_PATH from)
    set(to "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    file(GLOB originals RELATIVE "${from}" "${from}/*.[chs]")
    foreach(original IN LISTS originals)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${from}/${original}")
        file(READ "${from}/${original}" text)
        if(original STREQUAL file)
            string(FIND "${text}" "${old}" place)
            if(place EQUAL -1)
                message(FATAL_ERROR "${name}: ${file} no longer has '${old}'")
            endif()
            string(REPLACE "${old}" "${new}" text "${text}")
        endif()
        file(WRITE "${to}/draft" "${text}")
        file(COPY_FILE "${to}/draft" "${to}/${original}" ONLY_IF_DIFFERENT)
    endforeach()
    string(REPLACE "${from}/" "${to}/" SOURCES "${SOURCES}")
    twin64_add_game(${name} SOURCES ${SOURCES} PACKER ${PACKER} ART ${ART} DATA ${DATA} ${BANK} ${overlay})
endfunction()

file(GLOB suite_lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(suite_list IN LISTS suite_lists)
    cmake_path(GET suite_list PARENT_PATH suite_folder)
    add_subdirectory("${suite_folder}")
endforeach()
