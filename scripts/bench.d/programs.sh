# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

# scan_rate NAME FLOOR GOAL FRAMES KEY COMMAND...: on one core, for FRAMES and for a hundredth of
# them. KEY is where the command's JSON says how many scans its machines really ran.
scan_rate() {
    local name=$1 floor=$2 goal=$3 frames=$4 key=$5 scans short small detail
    shift 5
    set -- taskset --cpu-list 0 "$@" --json --frames
    time_and_memory "$@" $((frames / 100))
    short=$taken small=$kilobytes
    time_and_memory "$@" "$frames"
    scans=$(json_number "$key" <"$work/said")
    detail="$scans scans $(milliseconds "$taken") $kilobytes kB; 1/100 $(milliseconds "$short") $small kB"
    if ((status != 0 || scans < 2000)); then
        # Blame and shrinking run scans that are not counted, and a short run is all start-up.
        note "$name" "$(rounded "$scans / $taken / $vice_rate"), not judged: it ends early or has a finding. $detail"
    else
        at_least "$name" "$scans / $taken / $vice_rate" "$floor" "$goal" "$detail"
    fi
}

bench_programs() {
    heading "Other people's programs on one core, times x64sc's rate in warp"
    find_programs
    local prg name second worst_status=1
    for prg in "$programs"/*.prg; do
        [[ $prg != *.b.prg ]] || continue
        name=${prg##*/} second=${prg%.prg}.b.prg
        use_baseline "$prg"
        scan_rate "$name: run" 50 300 20000 frames \
            twin64 run "$prg" --step scan "${program_input[@]}"
        at_least "$name: every picture" \
            "2000 / $(seconds 1 build/tests/draw_scans "$prg" 2000) / $vice_rate" 5 20
        scan_rate "$name: profile" 20 100 10000 frames \
            twin64 profile "$prg" --step scan "${program_input[@]}"
        scan_rate "$name: fuzz" 20 100 30000 emulated_scans \
            twin64 fuzz "$prg" --seed "$seed" --seconds 3 --findings 1 --jobs 1 --no-vice \
            --out "$work/found"
        [[ ! -f $second ]] || scan_rate "$name: diff A B" 20 100 2000 emulated_scans \
            twin64 diff "$prg" "$second" "${program_input[@]}"
    done
}
