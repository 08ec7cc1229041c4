#!/bin/bash
# Baselines, known faults, shards and deqp-runner's protocol.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

# Resuming a finished run judges its results anew without running a case.
judge() {
    [[ -d $SHARED/wrong ]] || (
        multiply_wrongly
        "$WAVECTS" run "${FEW[@]}" --out "$SHARED/wrong" >/dev/null || true
    )
    run "$WAVECTS" run "${FEW[@]}" --out "$SHARED/wrong" --resume "$@"
}

test_a_written_baseline_makes_the_same_failure_expected() {
    judge --write-baseline fails.txt
    expect_status 1
    expect_only "$SHARED/wrong" fail "$MUL"
    expect_equal "$(<fails.txt)" "$MUL,Fail"
    multiply_wrongly
    run "$WAVECTS" run "${FEW[@]}" --baseline fails.txt --out out
    expect_status 0
    expect_equal "$(field out "$MUL" '[.status, .expected] | join(" ")')" "fail true"
}

test_an_unexpected_pass_fails_the_run_until_the_baseline_is_updated() {
    printf '\xef\xbb\xbf# bug 1\r\n %s , FAIL \r\n%s,Crash\r\n' "$MUL" "$XOR" >fails.txt
    judge --baseline fails.txt --write-baseline fails.txt
    expect_status 1
    expect_stdout "fails.txt:3: unexpected pass: $XOR,Crash"
    expect_in fails.txt "# bug 1"
    run "$WAVECTS" report "$SHARED/wrong" --out r.xml --check
    expect_status 1
    expect_in r.xml 'type="unexpected pass"'
    judge --baseline fails.txt
    expect_status 0
}

test_lists_add_up_and_lines_that_match_no_case_are_named() {
    printf '%s,Fail\nspec@another suite@a test,Crash\n' "$MUL" >first.txt
    printf '%s\n' '\.exclusive\.i16x4\.' 'khr\.ad\.' >skips.txt
    printf 'rule: r\nfail khr.add.*.f16*\nfail khr.mull.*\n' >known.txt
    : >empty.txt
    judge --baseline first.txt --baseline empty.txt --skips skips.txt --skips empty.txt --known known.txt
    expect_status 0
    expect_equal "$(grep 'matches no case' "$STDOUT")" 'skips.txt:2: matches no case: khr\.ad\.
known.txt:3: matches no case: khr.mull.*'
    expect_stdout "first.txt:2: left to other suites"
}

test_writing_a_baseline_loses_nothing() {
    echo "$MUL,Fail" >fails.txt
    echo . >skips.txt
    run "$WAVECTS" run "$MUL" --skips skips.txt --write-baseline fails.txt --out out
    expect_status 2
    expect_equal "$(<fails.txt)" "$MUL,Fail"
    run "$WAVECTS" run "$MUL" --write-baseline out/results.jsonl
    expect_stderr "is for a run's results"
    run "$WAVECTS" run "$MUL" --skips skips.txt --write-baseline ./skips.txt
    expect_stderr "another of this run's lists"
}

test_stale_entries_are_named_but_unselected_ones_are_not() {
    printf '%s,Fail\n' "$MUL" khr.gone.reduce.u32 khr.add.reduce.f32.branch.varying >fails.txt
    judge --baseline fails.txt
    expect_status 0
    expect_stdout "fails.txt:2: stale entry, no such case: khr.gone.reduce.u32"
    expect_not_in "$STDOUT" fails.txt:3
}

test_another_status_than_the_baselines_is_a_new_failure() {
    echo "$MUL,Crash" >fails.txt
    judge --baseline fails.txt
    expect_status 1
    expect_stdout "fails.txt:1: the case now has another status"
}

test_a_listed_flake_does_not_count() {
    echo '\.mul\.' >flakes.txt
    judge --flakes flakes.txt
    expect_status 0
}

test_a_skipped_case_never_reaches_the_driver() {
    echo '\.mul\.' >skips.txt
    misbehave FAULT=lose-for-good "OPCODE=$OP_IMUL"
    run "$WAVECTS" run "${FEW[@]}" --skips skips.txt --out out
    expect_status 0
    expect_only out skip "$MUL"
}

test_a_known_fault_keeps_its_status_and_counts_only_when_strict() {
    printf 'rule: Products are sums.\nfail khr.mul.*\nfail khr.xor.*\n' >known.txt
    multiply_wrongly
    run "$WAVECTS" run "${FEW[@]}" --known known.txt --out out
    expect_status 0
    expect_equal "$(field out "$MUL" '[.status, .known] | join(" ")')" "fail true"
    expect_stdout "Known fault, 1 case: Products are sums."
    expect_stdout "known.txt:3: listed as a known fault, but now passes: $XOR"
    judge --known known.txt --strict
    expect_status 1
}

test_malformed_and_oversized_lists_are_refused() {
    printf 'a,Fail\nb,Wrong\n' >bad.txt
    judge --baseline bad.txt
    expect_status 2
    expect_stderr "bad.txt:2: 'Wrong' is not a status"
    judge --skips /dev/zero
    expect_status 2
    expect_stderr "larger than the limit"
}

test_deqp_runner_can_ask_about_the_device() {
    misbehave 'DEVICE_NAME=<script>&"GPU'
    run "$WAVECTS" --deqp-case=khr.info.renderer,khr.info.version,khr.info.extensions \
        --deqp-log-filename=log.qpa
    expect_status 0
    expect_equal "$(grep -c '^#beginTestCaseResult khr\.info\.' log.qpa)" 3
    expect_equal "$(grep -c '^#endTestCaseResult$' log.qpa)" 3
    expect_in log.qpa '<Text>&lt;script&gt;&amp;'
}

test_deqp_runner_gets_a_status_for_each_listed_case() {
    local clustered=khr.add.clustered2.u32.uniform.varying
    printf '%s\n' "$XOR" khr.gone "$MUL" "$clustered" >list.txt
    use_driver lavapipe
    multiply_wrongly
    run "$WAVECTS" --repeats 1 --deqp-caselist-file=list.txt --deqp-log-filename=log.qpa \
        --deqp-log-flush=disable --deqp-shadercache-filename=cache --deqp-shadercache-truncate=disable
    expect_status 1
    expect_equal "$(paste - - <"$STDOUT" | sed -E "s/^Test case '(.*)'\.\.\t  (\S+) \(.*\)$/\1 \2/" | sort)" \
        "$(printf '%s\n' "$XOR Pass" "khr.gone InternalError" "$MUL Fail" "$clustered NotSupported" | sort)"
    expect_in log.qpa "wavects run $MUL"
}

run_tests
