# The library's own sources, on a stand-in for the SID that the suite can read.
set(library "${PROJECT_SOURCE_DIR}/model/lib")
twin64_add_test(library rules.c
    "${library}/sort.c" "${library}/decimal.c" "${library}/random.c")
twin64_add_test(library_sound sound.c "${library}/sound.c" "${library}/sound_voices.c")
target_link_libraries(test_library_sound PRIVATE m)

twin64_add_test(library_locals locals.c)
twin64_add_game(overlaid OVERLAY_LOCALS SOURCES overlaid.c)
