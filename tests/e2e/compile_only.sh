#!/bin/bash
# --compile-only, and the probe that offers it. with_mesa.sh has the compilers that need Mesa 26.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

OP_STORE=62

test_a_device_that_executes_nothing_gets_one_message() {
    misbehave FAULT=idle OPCODE=$OP_STORE
    run "$WAVECTS" run "${FEW[@]}" --out out
    expect_status 2
    expect_match "$STDERR" "executes nothing.*--compile-only"
    expect_equal "$(cat "$STDOUT" "$STDERR" | wc -l)" 1
    [[ ! -e out ]] || fail "it left results"
    run "$WAVECTS" run "$MUL" --no-fork --bisect --out out
    expect_status 125
    expect_stderr "executes nothing"
}

test_the_probe_stays_out_of_a_drivers_dumps() {
    misbehave OPCODE=$OP_STORE STAGE=compile "SAY=dump of a shader"
    run "$WAVECTS" run "$MUL" --no-fork --repeats 0 --out out
    expect_equal "$(grep -c "dump of a shader" "$STDERR")" 1
}

test_a_case_that_compiles_is_never_called_right() {
    misbehave FAULT=wrong "OPCODE=$OP_IMUL" "REPLACEMENT=$OP_IADD"
    "$WAVECTS" run "$MUL" --repeats 0 --out ran || true
    run "$WAVECTS" run "$MUL" --compile-only --out out
    expect_status 0
    expect_equal "$(field out "$MUL" '"\(.status) \(.lanes) \(.via)"')" "pass 0 compiled"
    cp "$STDOUT" report.txt
    local file
    for file in report.{txt,md,xml,html}; do
        [[ -f $file ]] || "$WAVECTS" report out --out "$file"
        expect_in "$file" "compiled, not run"
        expect_not_in "$file" "case right"
        expect_not_in "$file" "no faults"
    done
    expect_match report.md '^\| khr.mul.* ○1 '
    expect_in report.html '"mark":"compiled-only"'
    expect_match report.xml '<testsuite name="[^"]* compiled, not run"'
    run "$WAVECTS" diff ran out
    expect_stdout "fail -> pass (compiled, not run)"
    expect_stdout " 0 fixed"
    run "$WAVECTS" run "$MUL" --out out --resume
    expect_status 2
    expect_stderr "choice of --compile-only"
    run "$WAVECTS" bugs --update cases out
    expect_status 2
    expect_stderr "without --compile-only"
}

test_compiling_is_never_taken_for_a_fix() {
    misbehave FAULT=wrong "OPCODE=$OP_IMUL" "REPLACEMENT=$OP_IADD"
    "$WAVECTS" run "$MUL" --repeats 0 --write-baseline fails.txt --out ran || true
    run "$WAVECTS" run "$MUL" --compile-only --baseline fails.txt --write-baseline fails.txt --out out
    expect_status 0
    expect_in fails.txt "$MUL,Fail"
    run "$WAVECTS" run --rerun ran --compile-only --out again
    expect_status 2
    expect_stderr "only compiling them can't repeat that"
    run "$WAVECTS" report out --index --out pages/README.md
    expect_status 2
    expect_stderr "can't be the driver's page"
}

test_lowered_and_context_cases_are_labelled_like_the_rest() {
    run "$WAVECTS" run amd.add.reduce.i32.uniform.varying "$("$WAVECTS" list 'context.*' | sed -n 1p)" \
        --compile-only --out out
    expect_equal "$(jq -r 'select(.case) | "\(.status) \(.via)"' out/results.jsonl | xargs)" \
        "pass compiled pass compiled"
}

test_a_refusal_is_the_drivers_and_is_cut_to_its_reason() {
    local listing
    listing=$(seq -f 'listing %g' 3000)
    misbehave FAULT=refuse STAGE=compile "OPCODE=$OP_IMUL" \
        "SAY=$listing"$'\nthread panicked at a.rs:7:\nno such op\n'"$listing"
    run "$WAVECTS" run "$MUL" "$XOR" --compile-only --repeats 0 --out out
    expect_status 1
    expect_equal "$(field out "$MUL" '"\(.status) \(.blame) \(.via)"')" "fail driver compiled"
    expect_equal "$(field out "$MUL" .message | tail -n +2)" $'thread panicked at a.rs:7:\nno such op'
    expect_match <(field out "$MUL" '.symptoms[]') '^refusal .* said:no-such-op$'
    expect_match "$STDOUT" "repeat .* --compile-only"
    expect_stdout "1 of 2 cases wrong. 1 case compiled, not run"
    expect_not_in "$STDOUT" "listing 3000"
    expect_in out/results.jsonl "listing 3000"
    behave
    run "$WAVECTS" run --rerun out --out again
    expect_equal "$(field again "$MUL" '"\(.status) \(.via)"')" "pass compiled"
}

test_lavapipe_is_made_to_compile_what_it_would_leave_for_the_dispatch() {
    misbehave FAULT=crash STAGE=dispatch "OPCODE=$OP_IMUL"
    run "$WAVECTS" run "$MUL" --compile-only --repeats 0 --out out
    expect_match <(field out "$MUL" '.symptoms[]') '^crash compiling'
}

test_a_whole_shader_is_compiled_without_the_oracle() {
    printf '%s\n' '#version 450' 'layout(local_size_x = 64) in;' \
        'layout(binding = 0) buffer B { uint v[]; };' \
        'void main() { v[0] = gl_LocalInvocationIndex; }' >race.comp
    run "$WAVECTS" run race.comp --compile-only --out out
    expect_equal "$(field out shader.race '"\(.status) \(.lanes) \(.via)"')" "pass 0 compiled"
    misbehave FAULT=crash STAGE=compile OPCODE=$OP_STORE
    run "$WAVECTS" run race.comp --compile-only --repeats 0 --out crashed
    expect_equal "$(field crashed shader.race '"\(.status) \(.via)"')" "crash compiled"
}

test_an_emulated_gpu_and_the_exhaustive_depth_only_compile_too() {
    use_driver radv
    misbehave FAULT=crash "OPCODE=$OP_IMUL"
    run "$WAVECTS" run khr.mul.reduce.u32.branch.varying --device radv:gfx9 --depth exhaustive \
        --compile-only --out out
    expect_status 0
    expect_stdout "1 case compiled, not run"
}

test_what_needs_a_run_or_a_driver_is_refused() {
    local arguments message
    while IFS='|' read -r arguments message; do
        # shellcheck disable=SC2086 # they are several words
        run "$WAVECTS" run "$MUL" $arguments --out out
        expect_status 2
        expect_stderr "$message"
    done <<'END'
--compile-only --device oracle|--compile-only needs a driver
--compile-only --dump buffers|--dump needs a device that runs
--device nvk:gf100|the compilers without hardware are nvk:gk104,
--device turnip:a750|Turnip was not found; install it and its no-op shim
END
}

run_tests
