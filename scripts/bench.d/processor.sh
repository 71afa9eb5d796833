# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

bench_processor() {
    heading "The 6502 core against sim65, on the same program"
    local ours theirs cycles
    cycles=$(build/tests/run6502 build/tests/workload.bin 200 | cut -d' ' -f2)
    ours=$(calculate "$cycles / $(seconds 3 build/tests/run6502 build/tests/workload.bin 200)")
    cycles=$(sim65 -c build/tests/workload.sim65 | grep -o '^[0-9]*')
    theirs=$(calculate "$cycles / $(seconds 3 sim65 build/tests/workload.sim65)")
    at_least "6502 core" "$ours / $theirs" 2 4 \
        "$(whole "$ours / 1e6") and $(whole "$theirs / 1e6") million cycles/s"
}
