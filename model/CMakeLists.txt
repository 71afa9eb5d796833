# Each folder of games/ is a bundled game.
set(TWIN64_GAME_DIRECTORY "${PROJECT_BINARY_DIR}/games")
set(TWIN64_GAME_WARNINGS ${TWIN64_WARNINGS})
file(GLOB game_lists CONFIGURE_DEPENDS games/*/CMakeLists.txt)
foreach(game_list IN LISTS game_lists)
    cmake_path(GET game_list PARENT_PATH game_folder)
    add_subdirectory("${game_folder}")
endforeach()
