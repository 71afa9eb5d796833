twin64_add_game(field SOURCES field.c DATA field.json)

twin64_add_test(scroll scroll.c)
target_link_libraries(test_scroll PRIVATE twin64_runtime)
twin64_add_test(scroll_vice SLOW vice.c)
