# The examples are built here too, so that the compiler's checks and the lint see them.
set(TWIN64_GAME_WARNINGS ${TWIN64_WARNINGS})
file(GLOB example_lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*/CMakeLists.txt")
foreach(example_list IN LISTS example_lists)
    cmake_path(GET example_list PARENT_PATH example)
    cmake_path(GET example FILENAME name)
    add_subdirectory("${example}" ${name})
endforeach()

twin64_add_test(new new.c)
twin64_add_test(sdk SLOW EMULATOR sdk.c)
twin64_add_test(builds SLOW builds.c)

twin64_add_game(broken SOURCES broken/game.c DATA broken/none.json SCRIPT broken/script.txt)
target_compile_options(broken PRIVATE -fno-sanitize=address,object-size) # its overruns are for twin64 to catch
twin64_add_game(checksum SOURCES checksum.c SCRIPT broken/script.txt)
twin64_add_test(contract contract.c)
twin64_add_test(contract_vice SLOW vice.c)

# 3,000 bytes that pack well, and add up to 156,000.
string(REPEAT "1234567" 428 level)
file(CONFIGURE OUTPUT level.bin CONTENT "${level}4444")
twin64_add_game(roomy SOURCES roomy/game.c DATA roomy/data.json SCRIPT roomy/script.txt BITMAP
    PACKED "${CMAKE_CURRENT_BINARY_DIR}/level.bin")
twin64_add_test(room room.c)
