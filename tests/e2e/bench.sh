#!/bin/bash
. "$(dirname "$0")/lib.sh"

few='khr.add.*.u32.uniform.varying'

# seconds PART: its CPU time in the first figure.
seconds() {
    grep -m 1 -oP "$1 +\\K[0-9.]+(?= s)" "$STDOUT"
}

test_the_parts_add_up_to_the_whole() {
    run "$WAVECTS" bench reference --select "$few"
    expect_status 0
    expect_stdout "\$ wavects run '$few'"
    expect_match "$STDOUT" 'peak memory of one [1-9][0-9]* MB'
    local part sum=0
    for part in 'driver start' 'driver compile' dispatch 'front end' 'trial generation' oracle \
        'planning, results'; do
        sum=$sum+$(seconds "$part")
    done
    awk "BEGIN { d = $sum - $(seconds CPU); exit !(d * d < 0.0001) }" || fail "$sum is not the whole"
    [[ $(seconds 'driver compile') != 0.000 ]] || fail "the driver's time was not seen"
    [[ $(seconds 'front end') != 0.000 ]] || fail "the front end's time was not seen"
}

test_one_shader_a_case_is_compared_with_the_batched_run() {
    run "$WAVECTS" bench unbatched --jobs 1 --select 'khr.add.??clusive.u32.uniform.varying'
    expect_status 0
    expect_match "$STDOUT" 'cases 2, gone wrong 0, .* pipelines 1,'
    expect_match "$STDOUT" 'cases 2, gone wrong 0, .* pipelines 2,'
    expect_stdout 'against reference: cases x1.0, CPU x'
}

test_list_needs_no_device_and_nothing_is_left_behind() {
    use_driver none
    TMPDIR=$PWD run "$WAVECTS" bench list launcher
    expect_status 0
    expect_match "$STDOUT" '^  wall [0-9.]+ s, CPU'
    expect_stdout 'launcher: not measured'
    expect_equal "$(ls -A)" ''
}

test_a_command_that_fails_gives_no_figure() {
    run "$WAVECTS" bench reference --select khr.nothing
    expect_status 2
    expect_stderr khr.nothing
    expect_not_in "$STDOUT" wall
}

test_an_unknown_figure_is_refused() {
    run "$WAVECTS" bench speed
    expect_status 2
    expect_stderr "no figure called 'speed'"
    expect_stderr reference
}

run_tests
