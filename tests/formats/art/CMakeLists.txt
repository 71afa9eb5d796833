foreach(suite charpad png sprites)
    twin64_add_test(art_${suite} ${suite}.c import.c)
endforeach()

twin64_add_test(art_project SLOW project.c import.c ../../app/window/drive.c)
target_link_libraries(test_art_project PRIVATE twin64_view)
