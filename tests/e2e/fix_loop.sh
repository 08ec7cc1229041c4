#!/bin/bash
# From a failure to its fix: the printed command, --rerun, --case-list, --bisect and --fail-fast.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"
. "$(dirname "$0")/made_up_results.bash"

cases_of() {
    jq -r '.case // empty' "$1/results.jsonl" | sort | xargs
}

test_a_printed_command_fails_on_that_driver_or_refuses() {
    local words id
    use_driver swiftshader
    multiply_wrongly
    printf 'rule: r\nfail *\n' >known.txt
    "$WAVECTS" run "$MUL" --known known.txt --out out >"$STDOUT"
    read -ra words < <(sed -n 's/^ *repeat *wavects //p' "$STDOUT")
    id=$(jq -r '.device.id // empty' out/results.jsonl)
    use_driver lavapipe swiftshader
    run "$WAVECTS" "${words[@]}" --known known.txt --repeats 0
    expect_status 1
    expect_match "$STDOUT" '^Device 1: SwiftShader'
    use_driver lavapipe
    run "$WAVECTS" "${words[@]}"
    expect_status 2
    run "$WAVECTS" run "$MUL" --driver "$id"
    expect_status 2
    expect_stderr "not $id"
}

test_an_emulated_devices_command_names_the_drivers_version() {
    result khr.a fail | save_run amd '.device += {selector: "radv:gfx9", id: "radv-1.0-gfx9"} | .timeout = 5'
    "$WAVECTS" report amd --out r.md
    expect_in r.md "khr.a --device radv:gfx9 --driver radv-1.0-gfx9 --seed 7 --depth standard --strict --timeout 5"
}

test_a_rerun_takes_the_failures_the_seed_and_the_driver_in_any_version() {
    use_driver lavapipe swiftshader
    {
        result "${FEW[0]}" pass
        result "$MUL" crash
        result "$XOR" fail '.known = true'
    } | save_run old '.device.id = "swiftshader-1.0"'
    run "$WAVECTS" run --rerun old --out all
    expect_status 0
    expect_equal "$(cases_of all)" "$MUL $XOR"
    expect_match "$STDOUT" '^Device 1: SwiftShader'
    expect_stdout "seed 7"
    run "$WAVECTS" run --rerun old --bisect --seed 0 --out new
    expect_status 0
    expect_equal "$(cases_of new)" "$MUL"
    expect_stdout "seed 0"
    run "$WAVECTS" run --rerun old '*.add.*'
    expect_status 2
    expect_stderr "no case that the patterns select went wrong"
}

test_a_rerun_never_runs_a_compiler_that_only_the_results_name() {
    result hlsl.sum.i32.branch.varying fail | save_run old '.hlsl_compiler = "cc {in} {out}"'
    run "$WAVECTS" run --rerun old
    expect_status 2
    expect_stderr "give it to --hlsl-compiler: cc"
}

test_a_case_list_is_read_as_people_save_it() {
    printf '\xef\xbb\xbf# mine\r\n %s \r\n\r\n%s,Fail\r\n%s\r\n' "${MUL^^}" "$XOR" "${FEW[0]}" >list.txt
    run "$WAVECTS" run --case-list list.txt '!*.add.*' --out out
    expect_status 0
    expect_equal "$(cases_of out)" "$MUL $XOR"
    echo khr.gone >>list.txt
    run "$WAVECTS" run --case-list list.txt
    expect_stderr "list.txt:6: there is no case 'khr.gone'"
    run "$WAVECTS" run --case-list /dev/null
    expect_status 2
}

test_bisect_tells_bad_from_cannot_tell() {
    printf 'rule: r\nfail *\n' >known.txt
    multiply_wrongly
    run "$WAVECTS" run "$MUL" --bisect --known known.txt --repeats 0
    expect_status 1
    misbehave FAULT=out-of-memory "OPCODE=$OP_IMUL" STAGE=compile
    run "$WAVECTS" run "$MUL" --bisect
    expect_status 125
    run "$WAVECTS" run --sead 1 --bisect
    expect_status 125
    use_driver none
    run "$WAVECTS" run "$MUL" --bisect
    expect_status 125
}

test_fail_fast_stops_and_its_report_fails_in_the_same_way() {
    multiply_wrongly
    run "$WAVECTS" run "$MUL" "$XOR" --no-batch --jobs 1 --repeats 0 --fail-fast --out out
    expect_status 1
    expect_equal "$(cases_of out)" "$MUL"
    run "$WAVECTS" report out --out r.md --check
    expect_status 1
}

run_tests
