twin64_add_test(solve solve.c)
twin64_add_test(guard guard.c)

twin64_add_game(maze SOURCES maze.c DATA maze.json)
# Its crashes are meant, and are for twin64 to catch.
target_compile_options(maze PRIVATE -fno-sanitize=all)
