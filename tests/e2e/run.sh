#!/bin/bash
# The commands run and devices, on a driver that works.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

test_a_run_names_its_device_and_writes_results() {
    run "$WAVECTS" run "${FEW[@]}" --validate --seed 7
    expect_status 0
    expect_match "$STDOUT" '^Device 0: llvmpipe'
    expect_match "$STDOUT" '^khr +native +7 '
    expect_not_in "$STDOUT" $'\e'
    expect_equal "$(verdicts wavects-results/latest | grep -c ' pass [1-9]')" 7
    expect_equal "$(jq -c 'select(.format) | [.format, .seed, .case_count]' wavects-results/latest/results.jsonl)" "[1,7,7]"

    run "$WAVECTS" run "${FEW[@]}" --seed 7 --resume
    expect_status 0
    expect_stdout "Resuming with 7"
}

test_in_a_checkout_results_go_to_the_ignored_folder() {
    mkdir results
    cp "$ROOT/wavects" . && cp "$ROOT/results/meson.build" results
    run "$WAVECTS" run "$MUL"
    expect_stdout "Results: results/runs/"
    expect_in results/runs/latest/results.jsonl "$MUL"
}

refused() {
    run "$WAVECTS" "${@:2}"
    expect_status 2
    expect_stderr "$1"
    expect_equal "$(ls)" ""
}

test_bad_usage_gets_one_message_and_leaves_nothing_behind() {
    refused "did you mean 'run'?" rnu
    refused "did you mean --seed?" run --sead=1
    refused "unknown option '-x'" run -x
    refused "--jobs needs a value" run --jobs
    refused "--strict takes no value" run --strict=yes
    refused "--jobs takes a whole number from 1 to 256, not '0'" run --jobs 0
    refused "--depth takes standard|full|exhaustive" run --depth deep
    refused "--shard takes I/N" run --shard 0/3
    refused "'--time', which is fuzz's; did you mean --timeout?" run --time 30
    refused "--cases can be given only once" run --cases a --cases b
    refused "contradict" run --resume --overwrite
    refused "unexpected argument 'x'" devices x
    refused "$MUL" run "${MUL/reduce/reduec}"
    refused "missing.txt: No such file" run "$MUL" --baseline missing.txt
    refused "no run to resume" run "$MUL" --resume
    refused 'no device matches' run "$MUL" --device $'\e[2J'
    expect_not_in "$STDERR" $'\e'
    use_driver none
    refused "driver" run "$MUL"
    refused "driver" devices
}

test_help_and_version() {
    run "$WAVECTS" --help
    expect_status 0
    expect_match "$STDOUT" '^  run +Run cases'
    run "$WAVECTS" run --help
    expect_stdout "--shard I/N"
    expect_stdout "Examples:"
    run "$WAVECTS" --version
    expect_match "$STDOUT" '^wavects [0-9]+\.'
}

test_a_run_in_which_every_case_skips_is_not_a_success() {
    use_driver swiftshader
    run "$WAVECTS" run khr.add.reduce.i8.uniform.varying --out out
    expect_status 2
    expect_stderr "nothing ran"
    expect_stdout shaderInt8
}

test_devices_are_listed_and_each_gets_a_subfolder() {
    use_driver swiftshader lavapipe
    run "$WAVECTS" devices
    expect_status 0
    expect_match "$STDOUT" '^0: llvmpipe.*\(default\)$'
    expect_match "$STDOUT" '^1: SwiftShader'
    run "$WAVECTS" run "$MUL" --device all --out out
    expect_status 0
    expect_equal "$(verdicts out/lavapipe-* out/swiftshader-* | grep -c ' pass ')" 2
}

test_overwriting_leaves_no_earlier_device_behind() {
    use_driver lavapipe swiftshader
    "$WAVECTS" run "$MUL" --device all --out out
    cp -r out old
    cp -r out/swiftshader-* out/mine
    use_driver lavapipe
    "$WAVECTS" run "$MUL" --device all --out out --overwrite
    expect_equal "$(echo out/*/results.jsonl)" "out/lavapipe-22.3.6/results.jsonl out/mine/results.jsonl"
    rm -r out/mine
    run "$WAVECTS" diff old out
    expect_status 2
    "$WAVECTS" run "$MUL" --out out --overwrite
    expect_equal "$(find out -name results.jsonl)" out/results.jsonl
    run "$WAVECTS" run "$MUL" --out out --resume --validate
    expect_stderr "another choice of --validate"
}

test_the_debugging_flags_show_the_drivers_output_live() {
    misbehave "OPCODE=$OP_IMUL" "SAY=dump of the shader"
    run "$WAVECTS" run "$MUL"
    expect_not_in "$STDERR" "dump of the shader"
    local flag
    for flag in --no-fork --no-batch; do
        run "$WAVECTS" run "$MUL" "$flag"
        expect_status 0
        expect_stderr "dump of the shader"
    done
}

test_output_that_cannot_be_written_is_no_success() {
    STATUS=0
    "$WAVECTS" run "$MUL" --out out >/dev/full 2>"$STDERR" || STATUS=$?
    expect_status 2
    expect_stderr "can't write to standard output"
}

test_without_workers_a_driver_that_exits_is_no_success() {
    misbehave FAULT=exit "OPCODE=$OP_IMUL" STAGE=compile
    run "$WAVECTS" run "$MUL" --no-fork
    expect_status 2
    expect_stderr "the driver ended the process"
}

test_without_workers_a_lost_device_ends_the_run() {
    misbehave FAULT=lose "OPCODE=$OP_IMUL"
    run "$WAVECTS" run "$MUL" --no-fork
    expect_status 2
    expect_stderr "the device was lost"
}

run_tests
