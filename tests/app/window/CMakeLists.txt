if(NOT TARGET twin64_view)
    message(FATAL_ERROR "The tests need SDL2")
endif()

twin64_add_game(trap SOURCES trap.c DATA trap.json)

twin64_add_test(view_drop drop.c)
twin64_add_test(view_foreign foreign.c drive.c)
twin64_add_test(view_player player.c drive.c)
twin64_add_test(view_reload reload.c drive.c)
twin64_add_test(view_twin twin.c drive.c)
twin64_add_test(view_typing typing.c drive.c)
twin64_add_test(view_units units.c drive.c)
twin64_add_test(view_window SLOW window.c)
foreach(suite drop foreign player reload twin typing units)
    target_link_libraries(test_view_${suite} PRIVATE twin64_view)
endforeach()
# It is the window itself, which looks for its runner beside it.
set_target_properties(test_view_drop PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
