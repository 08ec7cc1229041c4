#!/bin/bash
. "$(dirname "$0")/lib.sh"

sum=khr.add.inclusive.u32.branch.varying
IADD=349 IMUL=351 BLOCKS_AT_32=$((2 ** 32 / 2048)) BLOCKS_AT_64=$((2 ** 26 / 2048))

sweep() {
    run "$WAVECTS" run --depth exhaustive --out out "$@"
}

# field FILTER: its value in each case's result.
field() {
    tail -n +2 out/results.jsonl | jq -r "$1"
}

# interrupt ARGUMENT...: starts a run that would take hours, and stops it once it has saved progress.
interrupt() {
    "$WAVECTS" run --depth exhaustive --out out "$@" >first.log 2>&1 &
    local pid=$!
    while [[ ! -f out/progress.json ]] && kill -0 "$pid"; do
        sleep 0.1
    done
    kill "$pid"
    wait "$pid" || true
}

# leave_blocks COUNT: makes out that only so many are left at sizes 32 and 64.
leave_blocks() {
    jq "[.[0] + ({size: 32, blocks: ($BLOCKS_AT_32 - $1)}, {size: 64, blocks: ($BLOCKS_AT_64 - $1)})]" \
        out/progress.json >edited
    mv edited out/progress.json
}

test_lavapipe_passes_each_kind_of_sweep() {
    sweep --validate "$sum" khr.and.reduce.u64x3.branch.varying khr.min.exclusive.i8.branch.varying \
        khr.mul.reduce.u8x2.uniform.varying amd.max-nonuniform.inclusive.i16.branch.varying
    expect_status 0
    expect_stdout 'At size 8: all 256 active masks'
    expect_equal "$(field .status | uniq -c | xargs)" '5 pass'
    expect_equal "$(field "select(.case == \"$sum\") | .lanes")" $((2 ** 18 * 8))
    expect_in out/results.jsonl 'all 65,536 pairs of values at 2 lane positions'
    expect_in out/results.jsonl '"via":"lowered"'
    expect_equal "$(ls out)" results.jsonl
}

test_swiftshader_passes_at_size_4() {
    use_driver swiftshader
    sweep khr.or.exclusive.i32x2.branch.varying
    expect_status 0
    expect_in out/results.jsonl 'size 4: all 16 active masks'
}

test_a_fault_on_one_mask_is_named_and_the_printed_command_repeats_it() {
    misbehave FAULT=one-mask OPCODE=$IADD MASK=0xb6 LANE=5
    sweep "$sum" --repeats 1
    expect_status 1
    expect_equal "$(field .status)" fail
    expect_stdout 'mask 0xb6, lane 5'
    expect_match "$STDOUT" '^ +5 +yes .*<- wrong'
    local first repeat
    first=$(field .evidence)
    read -ra repeat < <(grep -oP 'repeat +\S+ \K.*' "$STDOUT")
    run "$WAVECTS" "${repeat[@]}" --out out --overwrite --repeats 0
    expect_equal "$(field .evidence)" "$first"
}

test_a_wrong_operator_is_caught_by_the_pairs() {
    misbehave FAULT=wrong OPCODE=$IADD REPLACEMENT=$IMUL
    sweep khr.add.reduce.u8.uniform.varying --repeats 0
    expect_status 1
    expect_stdout 'a pair of values, mask 0xff'
    run "$WAVECTS" repro khr.add.reduce.u8.uniform.varying --from out --out bug --time 1
    expect_status 0
}

test_a_lost_device_is_a_crash() {
    misbehave FAULT=lose OPCODE=$IADD
    sweep "$sum" --repeats 0
    expect_status 1
    expect_equal "$(field .status)" crash
}

test_other_cases_skip_with_the_reason() {
    sweep khr.add.reduce.f32.branch.varying
    expect_status 2
    expect_stdout 'only integer reductions and scans'
}

test_resume_goes_on_in_mid_case_and_size_64_says_what_it_covered() {
    use_driver radv
    local options=(amd.add-nonuniform.exclusive.u32.branch.varying --device radv:gfx10.3)
    interrupt "${options[@]}"
    expect_in first.log 'At size 32: all 4,294,967,296 active masks'
    expect_equal "$(jq '.[0] | .size == 32 and .blocks > 0' out/progress.json)" true
    leave_blocks 4
    sweep "${options[@]}" --resume
    expect_status 0
    expect_equal "$(field '[.status, .via, .lanes] | join(" ")')" \
        "pass emulated $((2 ** 32 * 32 + 2 ** 26 * 64))"
    expect_in out/results.jsonl 'size 64: not all masks, but 67,108,864 trials'
    expect_equal "$(ls out)" results.jsonl
}

test_a_fault_on_one_32_lane_mask_is_named() {
    use_driver radv
    misbehave FAULT=one-mask OPCODE=$IADD MASK=0xfffff6d3 LANE=17
    local options=("$sum" --device radv:gfx10.3 --repeats 0)
    interrupt "${options[@]}"
    leave_blocks 4
    sweep "${options[@]}" --resume
    expect_status 1
    expect_stdout 'subgroup size 32, trial 4294964947, mask 0xfffff6d3, lane 17; 1 of'

    run "$WAVECTS" repro "$sum" --from out --out bug --time 1
    expect_status 0
    expect_match bug/README.md '17 +yes .*<- wrong'
}

test_progress_that_does_not_fit_is_not_trusted() {
    sweep "$sum"
    sed -i 2d out/results.jsonl
    echo "[{\"case\": \"$sum\", \"size\": 8, \"blocks\": 129}]" >out/progress.json
    misbehave FAULT=one-mask OPCODE=$IADD MASK=1 LANE=0
    sweep "$sum" --resume --repeats 0
    expect_status 1
    expect_stdout 'progress.json: item 1 is not from this run; unfinished cases start over'
}

test_a_new_run_ignores_old_progress() {
    mkdir out
    echo "[{\"case\": \"$sum\", \"size\": 8, \"blocks\": 128}]" >out/progress.json
    misbehave FAULT=one-mask OPCODE=$IADD MASK=1 LANE=0
    sweep "$sum" --repeats 0
    expect_status 1
}

run_tests
