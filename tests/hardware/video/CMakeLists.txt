twin64_add_game(scenes SOURCES scenes.c DATA scenes.json BITMAP)
twin64_add_game(racer SOURCES racer.c DATA racer.json)

twin64_add_test(video_picture picture.c)
twin64_add_test(video_vice SLOW vice.c)
twin64_add_test(video_scans scans.c)
twin64_add_test(video_scans_vice SLOW scans.c)
target_compile_definitions(test_video_scans PRIVATE AGAINST="6502")
target_compile_definitions(test_video_scans_vice PRIVATE AGAINST="vice")

# These two play the game's part themselves, on the PC's stand-in for a C64.
twin64_add_test(video_lists lists.c)
twin64_add_test(video_multiplex multiplex.c)
target_link_libraries(test_video_lists PRIVATE twin64_runtime)
target_link_libraries(test_video_multiplex PRIVATE twin64_runtime)
