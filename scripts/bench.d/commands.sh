# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

# scale NAME FRAMES COMMAND...: a run a hundred times longer may take a hundred times the time, and
# a quarter more for noise; and no more memory, within a megabyte.
scale() {
    local name=$1 frames=$2 short long small large detail
    shift 2
    set -- "$@" --seed "$seed" --frames
    time_and_memory "$@" "$frames"
    short=$taken small=$kilobytes
    time_and_memory "$@" $((100 * frames))
    long=$taken large=$kilobytes
    detail="$frames frames $(milliseconds "$short") ($(times_vice "$frames" "$short")x) $small kB;"
    detail+=" x100 $(milliseconds "$long") ($(times_vice $((100 * frames)) "$long")x) $large kB"
    holds "$name" "$long <= 125 * $short && $large <= $small + 1024" "$detail"
}

bench_commands() {
    heading "Each command on a short input and on one a hundred times longer, and times x64sc"
    find_games
    echo '{"checks": [{"type": "verdict"}]}' >"$work/checks.json"
    local game name
    for game in "${games[@]}"; do
        name=${game##*/}
        use_baseline "$game"
        scale "$name: expect" 20000 twin64 expect "$game"
        scale "$name: run --trace" 2000 twin64 run "$game" --trace /dev/null
        scale "$name: run --wav" 50 twin64 run "$game" --wav /dev/null
        scale "$name: run --gif" 20 twin64 run "$game" --gif /dev/null
        scale "$name: diff" 2000 twin64 diff "$game"
        scale "$name: diff --pixels" 50 twin64 diff "$game" --pixels
        scale "$name: diff --fast" 10000 twin64 diff "$game" --against vice --fast
        scale "$name: diff --against vice" 10 twin64 diff "$game" --against vice
        scale "$name: profile" 1000 twin64 profile "$game"
        scale "$name: verdict" 6 twin64 verdict "$game"
        scale "$name: verdict --on 6502" 6 twin64 verdict "$game" --on 6502
        scale "$name: check" 6 twin64 check "$game" "$work/checks.json"
    done
    heading "The same for the Atari 2600's game, still beside x64sc"
    scale "swarm: expect" 20000 twin64 expect swarm
    scale "swarm: run --trace" 2000 twin64 run swarm --trace /dev/null
    scale "swarm: run --wav" 50 twin64 run swarm --wav /dev/null
    scale "swarm: diff" 30 twin64 diff swarm
}
