# Fills sdk/ in the build folder with what a user's game is built from, and sdk/kits/ with what
# `twin64 new` copies. The build folder is then laid out as an installed twin64 is.
set(sdk "${PROJECT_BINARY_DIR}/sdk")
set(sdk_files "")

# Copies the files that match the patterns under `from` to the same places under `to`.
function(twin64_stage from to)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/${from}/" OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false
        RELATIVE "${PROJECT_SOURCE_DIR}/${from}" ${patterns})
    list(FILTER files EXCLUDE REGEX "CMakeLists.txt")
    foreach(file IN LISTS files)
        add_custom_command(OUTPUT "${sdk}/${to}${file}"
            COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/${from}/${file}" "${sdk}/${to}${file}"
            DEPENDS "${PROJECT_SOURCE_DIR}/${from}/${file}" COMMENT "Copying ${to}${file}" VERBATIM)
        list(APPEND sdk_files "${sdk}/${to}${file}")
    endforeach()
    set(sdk_files ${sdk_files} PARENT_SCOPE)
endfunction()

# A kit's CMakeLists.txt is the game's own, made to stand alone. `twin64 new` fills in the @ words.
function(twin64_stage_kit name from)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${from}/CMakeLists.txt")
    file(READ "${from}/CMakeLists.txt" game)
    string(REGEX REPLACE "set\\(data [^)]*\\)\n" "" game "${game}")
    string(REPLACE "\${data}/" "data/" game "${game}")
    string(REPLACE "\${PROJECT_SOURCE_DIR}/sim/" "" game "${game}")
    string(REPLACE "twin64_add_game(${name}" "twin64_add_game(@NAME@" game "${game}")
    file(WRITE "${sdk}/kits/${name}/CMakeLists.txt"
        "cmake_minimum_required(VERSION 3.21)\nproject(@NAME@ C)\n"
        "find_package(twin64 REQUIRED HINTS \"@TWIN64@\")\nenable_testing()\n\n${game}")
    file(COPY_FILE "${PROJECT_SOURCE_DIR}/examples/README.md.in" "${sdk}/kits/${name}/README.md")
    file(WRITE "${sdk}/kits/${name}/.gitignore" "/build*/\n")
endfunction()

twin64_stage(. "" cmake/*.cmake data/font*.json model/include/twin64/* model/lib/* model/ports/*/*
    sim/base/*.h sim/sdk/module/* sim/sdk/module/*/* sim/sdk/pack/*.h
    sim/hardware/c64/vic_lines.h sim/hardware/video/listed.h)

file(GLOB examples CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/examples" examples/*/CMakeLists.txt)
foreach(name IN LISTS examples)
    cmake_path(GET name PARENT_PATH name)
    twin64_stage_kit(${name} "${PROJECT_SOURCE_DIR}/examples/${name}")
    twin64_stage(examples/${name} kits/${name}/ * */*)
endforeach()

file(GLOB games CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/model/games" model/games/*/CMakeLists.txt)
foreach(name IN LISTS games)
    cmake_path(GET name PARENT_PATH name)
    twin64_stage_kit(${name} "${PROJECT_SOURCE_DIR}/model/games/${name}")
    twin64_stage(model/games/${name} kits/${name}/ *)
    twin64_stage(data/${name} kits/${name}/data/ *)
    twin64_stage(sim/packers/${name} kits/${name}/packers/${name}/ *)
endforeach()

add_custom_target(twin64_sdk ALL DEPENDS ${sdk_files})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS examples/README.md.in)

include(CMakePackageConfigHelpers)
configure_file("${CMAKE_CURRENT_LIST_DIR}/twin64Config.cmake.in" twin64Config.cmake @ONLY)
write_basic_package_version_file(twin64ConfigVersion.cmake COMPATIBILITY SameMinorVersion)
