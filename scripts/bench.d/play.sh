# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

# play_load NAME MOST ARGUMENT...: SDL's dummy display draws in software, so this is an upper bound.
play_load() {
    XDG_DATA_HOME=$work SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy \
        /usr/bin/time -o "$work/time" -f '%U + %S' \
        timeout --preserve-status -s INT 3 twin64 play "${@:3}" --seed "$seed"
    at_most "$1" "($(tail -n 1 "$work/time")) * 100 / 3" "$2" "$2"
}

bench_play() {
    heading "play: per cent of one core, over three seconds with no display"
    find_games
    local game
    for game in "${games[@]}" swarm; do
        play_load "${game##*/}: play" 10 "$game"
    done
    for game in "${games[@]}"; do
        play_load "${game##*/}: play --against 6502" 20 "$game" --against 6502 --scale 1
    done
}
