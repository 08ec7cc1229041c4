#!/bin/bash
# A run survives whatever the driver does, and whatever is done to the run.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

# Sanitizers would report on the layer's crashes.
crash_with() {
    ASAN_OPTIONS+=:handle_segv=0
    misbehave FAULT=crash "$@"
}

test_a_crash_costs_only_the_guilty_case_and_its_output_is_kept() {
    crash_with "OPCODE=$OP_IMUL" STAGE=compile "SAY=assertion failed in lower_mul"
    run "$WAVECTS" run "${FEW[@]}" --out out --repeats 1
    expect_status 1
    expect_only out crash "$MUL"
    expect_equal "$(field out "$MUL" .blame)" driver
    expect_stdout "signal 11"
    expect_stdout "creating the pipeline"
    expect_stdout "assertion failed in lower_mul"
    expect_equal "$(grep -c lower_mul out/results.jsonl)" 1
}

test_a_crash_in_a_lowered_case_is_labelled_so() {
    local name=amd.add-nonuniform.reduce.u32.uniform.varying
    crash_with "OPCODE=$OP_IADD"
    run "$WAVECTS" run "$name" --out out --repeats 0
    expect_equal "$(field out "$name" '.status + " " + .via')" "crash lowered"
    expect_stdout "running the shader"
}

# Only a rerolled shader has an OpPhi here. The last case makes a second batch.
test_what_only_rerolling_provokes_is_told_and_one_batch_runs_as_written() {
    local phi=245 batch=(khr.{add,mul,min}.reduce.u32.uniform.varying)
    misbehave FAULT=wrong "OPCODE=$OP_IADD,$phi" "REPLACEMENT=$OP_IMUL"
    run "$WAVECTS" run "${batch[@]}" khr.min.reduce.u32.branch.varying --out out
    expect_status 0
    expect_stdout "1 passing case went wrong while rerolled"
    expect_in out/results.jsonl "rerolled it gave fail"
    run "$WAVECTS" run "${batch[@]}" --out out --overwrite
    expect_not_in out/results.jsonl rerolled
}

test_a_hang_costs_only_the_guilty_case() {
    misbehave FAULT=hang "OPCODE=$OP_XOR"
    run "$WAVECTS" run "${FEW[@]}" --out out --timeout 5
    expect_status 1
    expect_only out timeout "$XOR"
}

test_a_lost_gpu_costs_only_the_guilty_case() {
    misbehave FAULT=lose "OPCODE=$OP_IMUL" DISCRETE=1
    run "$WAVECTS" run "${FEW[@]}" --out out --repeats 1 --no-batch --jobs 2
    expect_status 1
    expect_only out crash "$MUL"
    expect_stdout VK_ERROR_DEVICE_LOST
}

test_running_out_of_memory_is_an_error_of_the_guilty_case_alone() {
    misbehave FAULT=out-of-memory "OPCODE=$OP_IMUL" STAGE=compile
    run "$WAVECTS" run "${FEW[@]}" --out out --repeats 0
    expect_status 1
    expect_only out error "$MUL"
    expect_equal "$(field out "$MUL" '[.blame, .resource_error] | join(" ")')" " true"
    expect_stdout _MEMORY
}

test_a_device_that_stays_dead_ends_the_run_and_blames_no_case() {
    misbehave FAULT=lose-for-good "OPCODE=$OP_IMUL"
    run "$WAVECTS" run "${FEW[@]}" --out out --timeout 5 --no-batch --jobs 1
    expect_status 2
    expect_stderr "the device stays dead"
    expect_stderr "The case at hand was $MUL"
    expect_stdout "The run is unfinished"
    expect_equal "$(verdicts out | grep -vc ' pass ')" 0
}

test_wrong_one_time_in_three_is_a_flake() {
    misbehave FAULT=flaky "OPCODE=$OP_IMUL" "REPLACEMENT=$OP_IADD"
    run "$WAVECTS" run "${FEW[@]}" --out out
    expect_status 1
    expect_only out flake "$MUL"
}

test_a_failure_that_needs_a_neighbour_keeps_it_in_the_repeat_command() {
    misbehave FAULT=wrong "OPCODE=$OP_IMUL,$OP_XOR" "REPLACEMENT=$OP_IADD"
    run "$WAVECTS" run "${FEW[@]}" --out out --repeats 1
    expect_status 1
    expect_only out fail "$MUL"
    expect_equal "$(field out "$MUL" '.batch | join(" ")')" "$MUL $XOR"
    local repeat
    read -ra repeat < <(sed -n 's/^ *repeat *wavects //p' "$STDOUT")
    run "$WAVECTS" "${repeat[@]}" --repeats 0
    expect_status 1
    run "$WAVECTS" run --rerun out --repeats 0 --out again
    expect_equal "$(verdicts again | cut -d ' ' -f 2 | xargs)" "fail pass"
}

# Leaves a run with some results and a hung worker. Its processes' ids go into $family.
start_a_stuck_run() {
    misbehave FAULT=hang "OPCODE=$OP_XOR"
    "$WAVECTS" run "${FEW[@]}" --no-batch --jobs 2 --out out >"$STDOUT" 2>"$STDERR" &
    parent=$!
    trap 'kill -KILL "$parent" 2>/dev/null || true' EXIT
    eventually has_lines out/results.jsonl "${#FEW[@]}"
    behave
    mapfile -t family < <(descendants "$parent")
    expect_equal "${#family[@]}" 4
}

descendants() {
    local child children
    read -ra children <"/proc/$1/task/$1/children" || true
    for child in "${children[@]}"; do
        echo "$child"
        descendants "$child"
    done
}

eventually() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        "$@" && return
        sleep 0.1
    done
    fail "it never held that $*"
}

has_lines() {
    [[ -f $1 ]] && (($(wc -l <"$1") >= $2))
}

all_gone() {
    local pid
    for pid; do
        ! grep -qs '^State:.[^Z]' "/proc/$pid/status" || return 1
    done
}

plain_verdicts() {
    [[ -d $SHARED/plain ]] || "$WAVECTS" run "${FEW[@]}" --out "$SHARED/plain" >/dev/null
    verdicts "$SHARED/plain"
}

test_a_killed_run_leaves_no_process_and_resumes_to_the_same_verdicts() {
    start_a_stuck_run
    run "$WAVECTS" run "${FEW[@]}" --no-batch --out out --resume
    expect_status 2
    expect_stderr "out is in use by another run"

    kill -KILL "$parent"
    eventually all_gone "$parent" "${family[@]}"
    printf '{"case":"%s","sta' "$XOR" >>out/results.jsonl
    run "$WAVECTS" run "${FEW[@]}" --no-batch --out out --resume
    expect_status 0
    expect_stdout "Resuming with 6"
    expect_equal "$(verdicts out)" "$(plain_verdicts)"
}

test_ctrl_c_says_that_the_run_is_unfinished() {
    start_a_stuck_run
    kill -INT "$parent"
    STATUS=0
    wait "$parent" || STATUS=$?
    expect_status 130
    expect_stdout "The run is unfinished: 6 of 7"
    expect_stderr "--resume completes the run"
    eventually all_gone "${family[@]}"
}

test_a_full_disk_keeps_whole_lines_and_the_batch_resumes() {
    plain_verdicts >expected
    local room=$(($(head -n 3 "$SHARED/plain/results.jsonl" | wc -c) + 50))
    run bash -c 'set -o pipefail; "$@" | cat' - prlimit --fsize="$room" "$WAVECTS" run "${FEW[@]}" --out out
    expect_status 2
    expect_stderr "out/results.jsonl: File too large"
    expect_equal "$(verdicts out | wc -l)" 2
    run "$WAVECTS" run "${FEW[@]}" --out out --resume
    expect_status 0
    expect_equal "$(verdicts out)" "$(<expected)"
}

test_a_torn_header_resumes_but_changed_case_files_do_not() {
    mkdir out mine
    printf '{"format":1,"wavec\0\0\0' >out/results.jsonl
    cp "$ROOT/tests/data/0.1.0/cases/product.yaml" mine
    run "$WAVECTS" run "$MUL" --cases mine --out out --resume
    expect_status 0
    sed -i s/mul/add/ mine/product.yaml
    run "$WAVECTS" run "$MUL" --cases mine --out out --resume
    expect_status 2
    expect_stderr "another version of the case files"
}

test_an_earlier_run_is_neither_overwritten_nor_mixed_with_another() {
    plain_verdicts >/dev/null
    cp -r "$SHARED/plain" out
    refused() {
        run "$WAVECTS" run "${FEW[@]}" --out out "${@:2}"
        expect_status 2
        expect_stderr "$1"
        cmp out/results.jsonl "$SHARED/plain/results.jsonl"
    }
    refused "holds an earlier run"
    refused "another seed" --resume --seed 5
    refused "another selection" --resume "!$MUL"
    misbehave "DRIVER_INFO=Mesa 99.1.0"
    refused "another device or driver" --resume
    run "$WAVECTS" run "$MUL" --out out --overwrite
    expect_status 0
    expect_equal "$(verdicts out | wc -l)" 1
}

run_tests
