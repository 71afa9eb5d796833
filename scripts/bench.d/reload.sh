# shellcheck shell=bash
# shellcheck disable=SC2154 # scripts/bench sets $work and $seed
# From saving a file to seeing it in the window, against the build alone.
#
# The game is changed so that each edit shows in the colour of its border. SDL's dummy display saves
# every picture that the window shows, so the time is that of the first one with the new colour.

# reload_new_game KIT HEADER VALUE: the border's colour is SHADE plus that value from its art.
reload_new_game() {
    twin64 new "$work/$1" --from "$1" >/dev/null
    cd "$work/$1" || return
    drawing=$(grep -l '^void game_draw(void)$' ./*.c)
    sed -i "s/^void game_draw(void)\$/static void draw_as_before(void)/" "$drawing"
    printf '#include "%s"\n#define SHADE 0\nvoid game_draw(void)\n{\n%s\n}\n' "$2" \
        "draw_as_before(); vic_write(VIC_BORDER, (SHADE + $3) & 15);" >>"$drawing"
    cmake -S . -B build >/dev/null
    cmake --build build >/dev/null
    mkdir shown
}

# reload_edit FILE ONE OTHER: turns the first ONE into OTHER, or else back.
reload_edit() {
    if grep -qF "$3" "$1"; then
        sed -i "0,/$3/s//$2/" "$1"
    else
        sed -i "0,/$2/s//$3/" "$1"
    fi
}

reload_edit_and_build() {
    reload_edit "$@"
    cmake --build build >/dev/null
}

# reload_await COMMAND...: until it succeeds, for a minute at most.
reload_await() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "bench: gave up on: $*" >&2 && return 1; }
        sleep 0.1
    done
}

# A pixel of the left border. A BMP has its width and height at byte 18, and its lowest row at 54.
reload_border() {
    local width height
    read -r width height < <(od -An -j18 -N8 -tu4 "$1") &&
        od -An -j$((54 + (3 * width + 3) / 4 * 4 * (2 * height / 3) + 3 * 20)) -N3 -tx1 "$1"
}

# reload_find_picture BORDER: sets `picture` to the first since the edit that has another border.
reload_find_picture() {
    local colour
    for picture in shown/*.bmp; do
        [[ $picture -nt edited ]] || continue
        colour=$(reload_border "$picture" 2>/dev/null) || return # it is still being written
        [[ $colour == "$1" ]] || return 0
    done
    return 1
}

# reload_seconds COMMAND...: the shortest of three times from that command to its new picture.
reload_seconds() {
    local best=0 taken border picture pictures
    for _ in 1 2 3; do
        pictures=(shown/*.bmp)
        border=$(reload_border "${pictures[-1]}")
        touch edited
        "$@"
        reload_await reload_find_picture "$border"
        taken=$(calculate "$(date -r "$picture" +%s.%N) - $(date -r edited +%s.%N)")
        is_true "$best != 0 && $best < $taken" || best=$taken
        reload_await test "build/games/$kit.prg" -nt edited
        sleep 1
    done
    echo "$best"
}

# reload_open FRAMES [OPTION...]: sets `window` to one that is paused after so many frames.
reload_open() {
    rm -f shown/*
    XDG_DATA_HOME=$work SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy SDL_VIDEO_DUMMY_SAVE_FRAMES=1 \
        env -C shown twin64 play "../build/games/$kit" --scale 1 --seed "$seed" \
        --frames "$1" --pause-at "$@" &
    window=$!
    reload_await compgen -G 'shown/*.bmp' >/dev/null
    sleep 0.5
}

reload_close() {
    kill "$window"
    wait "$window"
}

# reload_judge NAME BUILD_SECONDS COMMAND...
reload_judge() {
    local shown
    shown=$(reload_seconds "${@:3}")
    at_most "$kit: $1" "$shown / $2" 1.5 1.1 "$(milliseconds "$shown"); the build $(milliseconds "$2")"
}

# reload_game KIT ART ONE OTHER. The user builds after saving a source, and the window after art.
reload_game() {
    local kit=$1 frames window source_build art_build
    local source=("$drawing" 'SHADE 0' 'SHADE 4') art=("${@:2}")
    source_build=$(seconds 3 reload_edit_and_build "${source[@]}")
    art_build=$(seconds 3 reload_edit_and_build "${art[@]}")
    for frames in 50 180000; do # a second, and an hour
        reload_open $frames
        reload_judge "source, frame $frames" "$source_build" reload_edit_and_build "${source[@]}"
        reload_judge "art, frame $frames" "$art_build" reload_edit "${art[@]}"
        reload_close
    done
    reload_open 50 --against 6502
    reload_judge "twin view, frame 50" "$source_build" reload_edit_and_build "${source[@]}"
    reload_close
}

bench_reload() {
    heading "From saving a file to seeing it in the window, against the build alone"
    local drawing home=$PWD
    reload_new_game starter art.h 'art_sprites[3]'
    reload_game starter art.json '"##########' '"#######.##'
    reload_new_game platformer cast.h CAST_SHARED_2
    reload_game platformer art/cast.spm '"3":10' '"3":11'
    cd "$home" || return
}
