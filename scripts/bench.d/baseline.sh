# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables
# The baseline: x64sc in warp, merely playing a PRG, with no monitor.

declare -A vice_starts vice_rates

# plain_vice PRG OPTION... It ends with status 1 at a limit of cycles.
plain_vice() {
    XDG_CONFIG_HOME=$work XDG_CACHE_HOME=$work XDG_STATE_HOME=$work x64sc -default -console \
        -kernal "$roms"/kernal* -basic "$roms"/basic* -chargen "$roms"/chargen* -drive8type 0 \
        -warp +sound +autostart-delay-random -autostartprgmode 1 "${@:2}" -autostart "$1" ||
        [[ $2 == -limitcycles && $? == 1 ]]
}

# self_grading GAME OPTION...: makes the PRG that plays that input, and prints its path.
self_grading() {
    twin64 verdict "$@" --on host --out "$work/baseline.prg" --disk no-drive >/dev/null
    echo "$work/baseline.prg"
}

# use_baseline GAME|PRG: sets vice_start, the seconds that x64sc takes to start it, and vice_rate,
# in scans a second after that.
use_baseline() {
    local prg=$1 scan=19656 boot=200 scans=1000 whole_run
    roms=${roms:-$(twin64 doctor | sed -n 's/^ok  *ROMs  *//p' || true)}
    if [[ -z ${vice_rates[$1]:-} ]]; then
        [[ $prg == *.prg ]] || prg=$(self_grading "$1" --seed "$seed" --frames 600)
        vice_starts[$1]=$(seconds 2 plain_vice "$prg" -limitcycles $((boot * scan)))
        whole_run=$(seconds 2 plain_vice "$prg" -limitcycles $(((boot + scans) * scan)))
        vice_rates[$1]=$(calculate "$scans / ($whole_run - ${vice_starts[$1]})")
    fi
    vice_start=${vice_starts[$1]} vice_rate=${vice_rates[$1]}
    note "${1##*/}: x64sc" "$(whole "$vice_rate") scans/s, after $(milliseconds "$vice_start")"
}

# times_vice SCANS SECONDS: how many times as long x64sc takes for so many, with its start.
times_vice() {
    rounded "($vice_start + $1 / $vice_rate) / $2"
}
