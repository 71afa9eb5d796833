cmake_minimum_required(VERSION 3.21)
project(twin64 VERSION 0.1.0 LANGUAGES C)

option(TWIN64_WERROR "Treat warnings in twin64's own source as errors" OFF)
option(TWIN64_TESTS "Build the tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(TWIN64_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g -O1)
    add_link_options(-fsanitize=address,undefined)
endif()
if(MINGW)
    add_link_options(-static-libgcc)
endif()
set(TWIN64_WARNINGS -Wall -Wextra -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    $<$<BOOL:${TWIN64_WERROR}>:-Werror>)

find_package(PkgConfig REQUIRED)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET GLOBAL libuv)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng zlib)
find_package(GIF 5.1 REQUIRED)

# What twin64_add_game runs. For an installed twin64, twin64Config.cmake sets them.
set(TWIN64_PROGRAM twin64 CACHE INTERNAL "")
set(TWIN64_BUILD_TOOL twin64-build CACHE INTERNAL "")
include(cmake/twin64_add_game.cmake)

add_subdirectory(sim)

# A project that takes twin64 in with FetchContent wants the tools, and not the bundled games.
if(PROJECT_IS_TOP_LEVEL)
    set(TWIN64_IS_BUNDLED ON)
    add_subdirectory(model)
    include(cmake/package/sdk.cmake)
    include(cmake/package/install.cmake)
endif()
if(TWIN64_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
