#!/bin/bash
# wavects repro: what it shrinks to, and that its files show the fault.
. "$(dirname "$0")/lib.sh"

IADD=349 IMUL=351 UMIN=354 UMAX=357

# A layer that was built with the sanitizers loads only into a program that has them too.
build_program() {
    local compiler=(cc)
    if grep -q __asan_init "$WAVECTS"; then
        compiler=(clang "-fsanitize=address,undefined")
    fi
    "${compiler[@]}" -std=c99 -Wall -Wextra -Wpedantic -Werror bug/repro.c -lvulkan -o bug/repro
}

# The program leaves cleaning up to its exit.
run_program() {
    ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0:handle_segv=0 run bug/repro
}

# needs_mesa_22 DRIVER: only another version excuses a test of a real fault.
needs_mesa_22() {
    run "$WAVECTS" devices
    expect_match "$STDOUT" "$1-[0-9]"
    grep -qF "$1-22.3.6" "$STDOUT" || skip "another version of $1"
}

test_a_wrong_result_shrinks_to_a_program_that_fails_only_on_the_faulty_driver() {
    misbehave FAULT=wrong OPCODE=$UMIN REPLACEMENT=$UMAX 'DRIVER_INFO=Mesa 1.0 <b>|*x*'
    run "$WAVECTS" repro khr.min.inclusive.u16x3.nested.inner.live-pressure --out bug
    expect_status 0
    expect_in bug/shader.comp "{ uint inputs[]; }"
    expect_in bug/shader.comp "results[id] = subgroupInclusiveMin(inputs[id]);"
    expect_not_in bug/shader.comp allot
    (($(wc -l <bug/shader.comp) < 12))
    spirv-val --target-env vulkan1.1 bug/shader.spv
    expect_in bug/README.md "**Rule broken:** An inclusive scan"
    expect_in bug/README.md "<- wrong"
    expect_in bug/README.md "Inputs: {values: ["
    expect_not_in bug/README.md "<b>|"
    expect_in bug/repro.amber "SPIRV-BIN TARGET_ENV vulkan1.2 FILE shader.spv"
    expect_match bug/repro.amber '^EXPECT buffer1 IDX 4 EQ [0-9]+ # results\[1\]$'

    build_program
    run_program
    expect_status 1
    expect_stdout "results[1]  <- wrong"
    run "$WAVECTS" run 'pinned.*-shrunk' --cases bug --out faulty
    expect_status 1

    behave
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation run_program
    expect_status 0
    expect_not_in "$STDOUT" VUID
    run "$WAVECTS" run 'pinned.*-shrunk' --cases bug --out sound
    expect_status 0
    use_driver swiftshader
    run_program
    expect_status 0

    sed -i s/InclusiveMin/InclusiveMax/ bug/shader.comp
    run_program
    expect_status 1
    expect_stdout "shader.comp has been edited"
    echo "nonsense" >>bug/shader.comp
    run_program
    expect_status 2
}

test_a_program_whose_values_depend_on_the_size_cannot_tell_at_another() {
    misbehave FAULT=wrong OPCODE=$IADD REPLACEMENT=$IMUL
    printf '%s\n' '#version 450' '#extension GL_KHR_shader_subgroup_arithmetic : require' \
        'layout(local_size_x = 8) in;' 'layout(binding = 0) buffer B { uint v[]; };' \
        'void main() { v[gl_LocalInvocationIndex] = subgroupAdd(3u); }' >sum.comp
    glslangValidator --target-env vulkan1.1 -o sum.spv sum.comp
    run "$WAVECTS" repro sum.spv --out bug
    expect_status 0
    build_program
    behave
    run_program
    expect_status 0
    use_driver swiftshader
    run_program
    expect_status 2
}

test_a_fault_in_the_ids_keeps_its_steps_and_its_script_can_fail() {
    needs_mesa_22 lavapipe
    run "$WAVECTS" repro pinned.ids-in-two-dimensions --out bug
    expect_status 0
    expect_in bug/case.yaml "flow: [op]"
    expect_match bug/repro.amber '^EXPECT buffer1 IDX [0-9]+ NE [0-9]+'
    build_program
    run_program
    expect_status 1
}

test_a_batch_of_contexts_is_judged_whole() {
    misbehave FAULT=wrong OPCODE=$UMIN REPLACEMENT=$UMAX
    run "$WAVECTS" repro context.{add,mul,min}-reduce.u32.from-negation --out bug
    expect_status 0
    expect_equal "$(grep -o 'subgroup[A-Z][a-z]*' bug/shader.comp)" subgroupMin
}

test_included_files_go_into_the_shader() {
    misbehave FAULT=wrong OPCODE=$UMIN REPLACEMENT=$UMAX
    echo 'uint least(uint x) { return subgroupMin(x); }' >least.glsl
    printf '%s\n' '#version 450' '#extension GL_KHR_shader_subgroup_arithmetic : require' \
        '#include "least.glsl"' 'layout(local_size_x = 4) in;' \
        'layout(binding = 0) buffer B { uint v[]; };' \
        'void main() { v[gl_LocalInvocationIndex] = least(gl_LocalInvocationIndex); }' >least.comp
    run "$WAVECTS" repro least.comp --out bug
    expect_in bug/shader.comp subgroupMin
    expect_not_in bug/shader.comp "#include"
}

# The shader that asks for the lanes' ids shifts them.
test_a_case_keeps_its_steps_where_lanes_seem_out_of_order() {
    misbehave FAULT=wrong OPCODE=196 REPLACEMENT=194
    run "$WAVECTS" repro khr.add.reduce.u32.branch.varying --out bug
    expect_status 0
    expect_in bug/case.yaml "flow: [op]"
}

test_a_real_fault_of_lavapipe_22_needs_its_nan() {
    needs_mesa_22 lavapipe
    run "$WAVECTS" repro khr.max.reduce.f16.uniform.varying.floats-nan --out bug
    expect_status 0
    expect_match bug/case.yaml 'values: .*nan'
    expect_in bug/shader.comp "// SignedZeroInfNanPreserve 16"
    run "$WAVECTS" run 'pinned.*-shrunk' --cases bug --out again
    expect_status 1
    build_program
    run_program
    expect_status 1
}

test_a_crash_that_needs_two_cases_of_a_batch_shrinks_from_the_run() {
    misbehave FAULT=crash STAGE=compile OPCODE=$IADD,$IMUL SAY="last words"
    run "$WAVECTS" run 'khr.[am][du]?.reduce.[iu]32.branch.varying' --repeats 1 --out results
    expect_status 1
    local victim
    victim=$(jq -r 'select(.batch) | .case' results/results.jsonl | head -n 1)
    run "$WAVECTS" repro "$victim" --from results --out bug
    expect_status 0
    expect_equal "$(grep -oE 'subgroup(Add|Mul)' bug/shader.comp | sort | xargs)" "subgroupAdd subgroupMul"
    expect_in bug/README.md "last words"
    build_program
    run_program
    expect_status 1
    expect_stdout "The driver crashed"
    behave
    run_program
    expect_status 0
}

test_a_hang_is_shrunk_for_as_long_as_there_is_time() {
    misbehave FAULT=hang OPCODE=$IADD
    run "$WAVECTS" repro khr.add.reduce.u32.nested.varying --timeout 3 --time 2 --out bug
    expect_status 0
    expect_stdout "More --time"
    expect_in bug/README.md timeout
    expect_in bug/case.yaml "flow: [op]"
}

test_an_emulated_target_gets_marked_machine_code_and_a_program_for_exec() {
    use_driver radv
    needs_mesa_22 radv
    run "$WAVECTS" repro khr.min.clustered2.u32.branch.literal --device radv:gfx9 --out bug
    expect_status 0
    expect_match bug/machine-code.s 'buffer_store_dword .*<- FIRST WRONG HERE: .* has [0-9]+, expected'
    expect_match bug/machine-code.s 'v_readlane_b32 .*<- leads to it'
    expect_in bug/README.md emulated
    expect_in bug/README.md "exec --device radv:gfx9 -- ./repro"

    cc -std=c99 bug/repro.c -lvulkan -o bug/repro
    run "$WAVECTS" exec --device radv:gfx9 -- bug/repro
    expect_status 1
    expect_stdout "<- wrong"
    use_driver lavapipe
    run bug/repro
    expect_not_in "$STDOUT" "<- wrong"
}

test_what_cannot_be_shrunk_is_refused_and_nothing_is_written() {
    local name=khr.add.reduce.u32.uniform.varying
    run "$WAVECTS" repro $name --out bug
    expect_status 2
    expect_stderr "passes on"
    run "$WAVECTS" repro $name
    expect_stderr "needs --out"
    run "$WAVECTS" repro $name khr.add.reduce.u32.branch.varying --out bug
    expect_stderr "don't share a shader"
    "$WAVECTS" run $name --out results
    run "$WAVECTS" repro $name --from results --out bug
    expect_stderr "did not go wrong"
    run "$WAVECTS" repro fuzz.1.1 --from results --out bug
    expect_stderr "has no result for"
    [[ ! -e bug ]]
    run "$WAVECTS" repro $name --out results
    expect_status 2
    expect_stderr "is not empty"
}

run_tests
