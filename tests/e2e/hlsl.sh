#!/bin/bash
# The hlsl family: who is blamed, what skips, and outside compilers good and bad.
. "$(dirname "$0")/lib.sh"

SUM=hlsl.sum.u32.branch.varying
MIN=hlsl.min.u32.branch.varying
PREFIX=hlsl.prefix-sum.u32.branch.varying

# expect_result CASE 'STATUS [BLAME]' [PART_OF_MESSAGE]
expect_result() {
    jq --arg name "$1" 'select(.case == $name)' out/results.jsonl >result.json
    expect_equal "$(jq -r '[.status, .blame // empty] | join(" ")' result.json)" "$2"
    expect_in result.json "${3:-}"
}

# compiler LINE...: writes a compiler that runs these lines, which may change the HLSL file $1 or
# write the SPIR-V file $2, and then calls glslangValidator.
compiler() {
    printf '%s\n' '#!/bin/bash' "$@" >compiler
    cat >>compiler <<'END'
exec glslangValidator -D -V -S comp -e main --target-env vulkan1.1 "$1" -o "$2"
END
    chmod +x compiler
}

# compiler_that_on_min LINE: it does that for WaveActiveMin, and is sound otherwise.
compiler_that_on_min() {
    compiler "if grep -q WaveActiveMin \"\$1\"; then $1; fi"
}

run_with_compiler() {
    rm -rf out
    mkdir -p temporary
    TMPDIR=$PWD/temporary run "$WAVECTS" run --out out --repeats 0 \
        --hlsl-compiler './compiler {in} {out}' "$@"
    expect_equal "$(ls -A temporary)" ""
}

test_intrinsics_pass_in_divergent_flow() {
    run "$WAVECTS" run --out out 'hlsl.*.keys*' '!hlsl.prefix-[sp]*'
    expect_status 0
    expect_equal "$(jq -r '.status // empty' out/results.jsonl | sort -u)" pass
}

test_the_front_ends_failures_are_all_known_and_a_new_one_is_counted() {
    run "$WAVECTS" run --out out 'hlsl.prefix-[sp]*.f32x*'
    expect_status 0
    expect_match "$STDOUT" 'front end, not the driver, got [0-9]+ cases wrong\.'
    run "$WAVECTS" run --out out --overwrite --strict --repeats 0 hlsl.prefix-sum.f32x2.branch.varying
    expect_stdout "got 1 case wrong (1 new)."
}

test_an_altered_shader_fails_and_the_driver_is_blamed() {
    misbehave FAULT=wrong OPCODE=349 REPLACEMENT=351
    run "$WAVECTS" run --out out --repeats 0 "$SUM" "$MIN"
    expect_status 1
    expect_result "$SUM" "fail driver"
    expect_result "$MIN" pass
}

test_glslang_is_blamed_for_its_known_faults() {
    local vector=hlsl.all-equal.i32x3.branch.varying scalar=hlsl.all-equal.i32.branch.varying
    run "$WAVECTS" run --out out "$PREFIX" "$vector" "$scalar"
    expect_result "$PREFIX" "fail frontend" "IAdd InclusiveScan on u32"
    expect_result "$vector" "fail frontend" "AllEqual on u32x3"
    expect_result "$scalar" pass
    local version
    version=$(jq -r '.glslang_version // empty' out/results.jsonl)
    "$WAVECTS" bugs glslang-inclusive-prefix >record
    grep -qF "glslang-$version" record || skip "glslang $version has no recorded bugs"
    expect_status 0
    run "$WAVECTS" run --out strict --strict --repeats 0 "$PREFIX"
    expect_status 1
}

test_a_rejected_case_skips_and_its_neighbours_run() {
    local long=hlsl.sum.u64.branch.varying
    run "$WAVECTS" run --out out "$SUM" "$long" hlsl.lane-count.call-return
    expect_status 0
    expect_result "$long" skip "the HLSL front end rejects it"
    expect_result hlsl.lane-count.call-return skip "declares a built-in twice"
    expect_result "$SUM" pass
}

test_what_glslang_lacks_is_lowered_and_can_fail() {
    local name lowered=(hlsl.{match,multi-prefix-sum,multi-prefix-bit-and}.i32{,x2x2}.branch.varying
        hlsl.multi-prefix-count-bits.branch.varying hlsl.{sum,all-equal}.f32x2x2.branch.varying)
    run "$WAVECTS" run --out out "$SUM" "${lowered[@]}"
    expect_status 0
    expect_result "$SUM" pass native
    for name in "${lowered[@]}"; do
        expect_result "$name" pass lowered
    done
    # Each Shuffle becomes a ShuffleXor.
    rm -r out
    misbehave FAULT=wrong OPCODE=345 REPLACEMENT=346
    run "$WAVECTS" run --out out --repeats 0 "${lowered[@]:0:7}"
    for name in "${lowered[@]:0:7}"; do
        expect_result "$name" "fail driver" lowered
    done
}

test_glslangValidator_works_as_an_outside_compiler_without_the_known_list() {
    run "$WAVECTS" run --out out --repeats 0 --hlsl-compiler glslangValidator "$SUM" "$PREFIX"
    expect_status 1
    expect_result "$SUM" pass
    expect_result "$PREFIX" "fail frontend"
}

test_repro_never_runs_a_compiler_that_only_the_results_name() {
    compiler "touch ran"
    run_with_compiler "$PREFIX"
    rm ran
    run "$WAVECTS" repro "$PREFIX" --from out --out bug
    expect_status 2
    expect_stderr "give it to --hlsl-compiler: ./compiler"
    [[ ! -e ran ]] || fail "the compiler ran"
}

test_blame_follows_the_module_and_not_the_name() {
    compiler "sed -i s/WaveActiveMin/WaveActiveMax/ \"\$1\""
    run_with_compiler "$MIN" "$SUM"
    expect_result "$MIN" "fail frontend" "needs the SPIR-V UMin Reduce"
    expect_result "$SUM" pass

    # This one mends WavePrefixSum, so a wrong result is now the driver's.
    cat >compiler <<'END'
#!/bin/bash
glslangValidator -D -V -S comp -e main --target-env vulkan1.1 "$1" -o "$2" &&
    spirv-dis "$2" | sed s/InclusiveScan/ExclusiveScan/ >"$2.txt" &&
    spirv-as --target-env vulkan1.1 "$2.txt" -o "$2"
END
    run_with_compiler "$PREFIX"
    expect_result "$PREFIX" pass
    misbehave FAULT=wrong OPCODE=349 REPLACEMENT=351
    run_with_compiler "$PREFIX"
    expect_result "$PREFIX" "fail driver"
}

test_matrices_pass_with_a_compiler_that_takes_them() {
    compiler "sed -i -e 's/WaveActiveSum/by_rows/' -e '1i float2x2 by_rows(float2x2 m) \
{ return float2x2(WaveActiveSum(m[0]), WaveActiveSum(m[1])); }' \"\$1\""
    run_with_compiler hlsl.sum.f32x2x2.branch.varying
    expect_result hlsl.sum.f32x2x2.branch.varying pass native
}

test_a_failing_or_garbage_writing_compiler_skips_only_its_case() {
    local action reason
    while IFS='|' read -r action reason; do
        compiler_that_on_min "$action"
        run_with_compiler "$MIN" "$SUM"
        expect_status 0
        expect_result "$MIN" skip "$reason"
        expect_result "$SUM" pass
    done <<'END'
echo "$1: no minimum" >&2; exit 3|exited with status 3: shader.hlsl: no minimum
exit 0|wrote no SPIR-V module
echo garbage >"$2"; exit 0|it is not SPIR-V
printf '\3\2#\7\0\3\1\0garbage!garbage!' >"$2"; exit 0|spirv-val
sed -i 's/binding(0)/binding(5)/' "$1"|a binding that the source doesn't
END
}

test_a_crashing_or_hanging_compiler_is_blamed() {
    compiler_that_on_min "kill -KILL \$\$"
    run_with_compiler "$MIN" "$SUM"
    expect_status 1
    expect_result "$MIN" "crash frontend" "signal 9"
    expect_result "$SUM" pass
    compiler 'exec sleep 100'
    run_with_compiler --timeout 3 "$MIN"
    expect_status 1
    expect_result "$MIN" "timeout frontend" "didn't finish in time"
}

test_the_command_is_an_argument_list() {
    compiler "printf '%s\n' \"\${@:3}\" >arguments"
    mv compiler 'my compiler'
    run "$WAVECTS" show "$SUM" --spirv \
        --hlsl-compiler "'./my compiler' {in} {out}  \"a b\" \$HOME >file '' ;"
    expect_status 0
    expect_stdout OpGroupNonUniformIAdd
    expect_equal "$(paste -sd '|' arguments)" "a b|\$HOME|>file||;"
}

test_a_bad_command_is_refused_before_anything_runs() {
    local command reason
    while IFS='|' read -r command reason; do
        run "$WAVECTS" run --out out --hlsl-compiler "$command" "$SUM"
        expect_status 2
        expect_stderr "$reason"
        [[ ! -e out ]] || fail "a folder was made"
    done <<'END'
./absent {in} {out}|there is no program './absent'
false {in} {out}|fails on an empty shader
true {in}|{out} for the SPIR-V file
true "{in} {out}|never closed
 |the command is empty
END
}

run_tests
