# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables
# What is timed: the bundled games, a new user's games, and other people's programs.

games=()
bundled_c64_games=(rooms manor lanes shmup starwatch)

# Fills `games` with the bundled C64 games, and with two that are built as a user builds them.
find_games() {
    ((${#games[@]} == 0)) || return 0
    games=("${bundled_c64_games[@]}")
    local kit
    for kit in starter platformer; do
        twin64 new "$work/my_$kit" --from $kit >/dev/null
        (cd "$work/my_$kit" && build_in build 2>/dev/null)
        games+=("$work/my_$kit/build/games/my_$kit")
    done
}

# Without a folder of programs, makes one from those of cc65's samples that run on and on. A key
# ends them, so they get no input.
find_programs() {
    program_input=(--seed "$seed")
    [[ -z $programs ]] || return 0
    programs=$work/programs
    program_input=(--script /dev/null)
    mkdir "$programs"
    local name
    for name in fire mandelbrot nachtm plasma; do
        cp "$(cl65 --print-target-path)/../samples/$name.c" "$programs"
        (cd "$programs" && cl65 -g -Oirs -Wl --dbgfile,$name.dbg -o $name.prg $name.c &&
            cl65 -g -O -Wl --dbgfile,$name.b.dbg -o $name.b.prg $name.c) 2>/dev/null
    done
}
