#!/bin/bash
# The workgroup, queue and atomic families pass on a sound driver, and fail with an altered shader.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

OP_ATOMIC_IADD=234 OP_ATOMIC_ISUB=235 OP_ATOMIC_SMIN=236 OP_ATOMIC_UMIN=237 OP_ATOMIC_XOR=242
OP_ATOMIC_EXCHANGE=229 OP_SMAX=356 OP_UMAX=357 OP_ULESS=176 OP_ULESS_OR_EQUAL=178

# expect_all STATUS ARGUMENT...: every case of that run has the status.
expect_all() {
    local status=$1
    shift
    rm -rf out
    run "$WAVECTS" run --strict --out out "$@"
    expect_equal "$(verdicts out | cut -d ' ' -f 2 | sort -u)" "$status"
}

# expect_caught OPCODE REPLACEMENT ARGUMENT...
expect_caught() {
    behave
    expect_all pass "${@:3}"
    misbehave FAULT=wrong "OPCODE=$1" "REPLACEMENT=$2"
    expect_all fail "${@:3}"
    expect_status 1
}

test_a_subtraction_that_adds_fails_in_every_memory_and_scope() {
    expect_caught "$OP_ATOMIC_ISUB" "$OP_ATOMIC_IADD" \
        atomic.subtract.u32.branch.{varying.scope-device,uniform.result-unused} \
        atomic.subtract.i64.branch.varying.address-varying.memory-shared.scope-subgroup
    expect_stdout "some serial order"
}

test_a_minimum_with_the_wrong_sign_fails() {
    expect_caught "$OP_ATOMIC_SMIN" "$OP_ATOMIC_UMIN" atomic.min.i32.branch.varying.record-bare
}

test_an_exchange_that_mixes_fails() {
    expect_caught "$OP_ATOMIC_EXCHANGE" "$OP_ATOMIC_XOR" atomic.exchange.u32.while.varying
}

test_a_counter_that_moves_the_wrong_way_fails() {
    expect_caught "$OP_ATOMIC_ISUB" "$OP_ATOMIC_IADD" \
        queue.consume-{ballot,mbcnt,atomic}.both-arms.address-site
    expect_stdout "a slot of its own"
    expect_equal "$(field out queue.consume-mbcnt.both-arms.address-site .via)" lowered
    expect_equal "$(field out queue.consume-ballot.both-arms.address-site .via)" native
}

test_a_queue_only_warns_where_lanes_may_regroup() {
    misbehave FAULT=wrong "OPCODE=$OP_ATOMIC_ISUB" "REPLACEMENT=$OP_ATOMIC_IADD"
    expect_all warn queue.consume-ballot.while
    expect_all fail queue.consume-atomic.while
}

test_a_wrong_subgroup_scan_fails_the_workgroups() {
    local name=workgroup.amd-max-nonuniform.exclusive.i32.branch.varying
    expect_caught "$OP_SMAX" "$OP_UMAX" "$name"
    expect_equal "$(field out "$name" .via)" lowered
}

test_a_subgroup_that_is_combined_twice_fails() {
    expect_caught "$OP_ULESS" "$OP_ULESS_OR_EQUAL" workgroup.add.inclusive.u32.uniform.varying
    expect_stdout "in order of subgroup"
}

test_pinned_trials_mix_the_families_and_explain_a_fault() {
    mkdir cases
    cat >cases/mixed.yaml <<'END'
format: 1
cases:
  - name: mixed
    flow: branch
    shape: 4
    steps:
      - {op: atomic.subtract, type: u32, memory: shared, address: varying}
      - {op: queue.append-atomic, scope: device}
      - {op: workgroup.add-nonuniform, mode: inclusive, type: i32}
    trials:
      - mask: [2]
        inputs: [{values: 5, arguments: 3}, {}, {values: 7}]
END
    expect_caught "$OP_ATOMIC_ISUB" "$OP_ATOMIC_IADD" --cases cases pinned.mixed
    expect_match "$STDOUT" "atomic.subtract, cell 3, which went from [0-9]+ to [0-9]+ in 1 access"
    expect_match "$STDOUT" "2 +yes +5 +[0-9]+, leaving [0-9]+ +[0-9]+, leaving [0-9]+ +<- wrong"
}

run_tests
