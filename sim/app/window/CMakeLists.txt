# The window is a program of its own, twin64-play. Without SDL2, all the rest still builds.
pkg_check_modules(SDL2 IMPORTED_TARGET GLOBAL sdl2)
if(NOT SDL2_FOUND)
    message(STATUS "SDL2 is missing, so twin64 play will have no window")
    return()
endif()

file(GLOB view_sources CONFIGURE_DEPENDS *.c)
add_library(twin64_view STATIC ${view_sources})
target_link_libraries(twin64_view PUBLIC twin64_cli PkgConfig::SDL2)

add_executable(twin64-play ../tools/play.c)
target_link_libraries(twin64-play PRIVATE twin64_view)
if(MINGW)
    target_link_libraries(twin64-play PRIVATE -mconsole) # SDL2 asks for none, which would hide errors
endif()
foreach(target twin64_view twin64-play)
    target_compile_options(${target} PRIVATE ${TWIN64_WARNINGS} $<$<CONFIG:>:-O2>)
endforeach()
