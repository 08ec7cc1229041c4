#!/bin/bash
# Shaders of the user's own: their inputs, what their authors are told, and the faults that they show.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

SHADERS=$ROOT/tests/shaders

# shader FILE LINE...: eight invocations over `uint v[]`. The first LINE is line 6.
shader() {
    printf '%s\n' '#version 450' '#extension GL_KHR_shader_subgroup_arithmetic : require' \
        '#extension GL_KHR_shader_subgroup_shuffle : require' \
        'layout(local_size_x = 8) in; layout(binding = 0) buffer B { uint v[]; };' \
        'void main() { uint i = gl_LocalInvocationIndex;' "${@:2}" '}' >"$1"
}

# words FILE COUNT
words() {
    od -An -v -tu4 -N $((4 * $2)) "$1" | xargs
}

# refused TEXT ARGUMENT...
refused() {
    run "$WAVECTS" run "${@:2}" --out never
    expect_status 2
    expect_stderr "$1"
    [[ ! -e never ]]
}

# refused_entry TEXT KEYS: of a case whose shader is SPIR-V assembly, and so quick to build.
refused_entry() {
    mkdir -p mine
    printf 'cases:\n  - {shader: %s, %s}\n' "$SHADERS/kernels/double.spvasm" "$2" >mine/a.yaml
    refused "$1" 'shader.*' --cases mine
    expect_stderr 'mine/a.yaml:2: '
}

test_the_oracle_gives_the_values_that_were_worked_out() {
    use_driver none
    run "$WAVECTS" run 'shader.*' '!shader.open.*' --cases "$SHADERS/known_values" --device oracle \
        --size 8 --jobs 1 --out out
    expect_status 0
    expect_equal "$(verdicts out | grep -c ' pass ')" 7
    # SignedZeroInfNanPreserve doesn't list NMin, so that shader's value is right but not promised.
    expect_equal "$(field out shader.min-of-prefix-and-own .status)" warn
    expect_not_in "$STDOUT" 'is expected to be'
    expect_equal "$(field out shader.next-lane .via)" oracle
    expect_stdout 'no driver was judged'
}

test_a_shader_file_runs_with_the_options_given() {
    shader 'My Sum.COMP' 'v[gl_GlobalInvocationID.x] = subgroupInclusiveAdd(v[gl_GlobalInvocationID.x]);'
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' 'My Sum.COMP'
    run "$WAVECTS" run 'My Sum.COMP' --fill index --groups 2 --dump dump --out out
    expect_status 0
    expect_equal "$(verdicts out)" 'shader.my-sum pass 16 null'
    expect_equal "$(words dump/0-0.bin 17)" '0 1 3 6 10 15 21 28 8 17 27 38 50 63 77 92 16'
    expect_equal "$(stat -c %s dump/0-0.bin)" 4096

    head -c 32 dump/0-0.bin >input.bin
    run "$WAVECTS" show 'My Sum.COMP' --out sum.spv
    run "$WAVECTS" run sum.spv --buffer 0=input.bin --device oracle --size 4 --dump again --out two
    expect_status 0
    expect_equal "$(words again/0-0.bin 99)" '0 1 4 10 10 25 46 74'

    run "$WAVECTS" run 'My Sum.COMP' --fill zero --groups 2 --out out --resume
    expect_status 2
    expect_stderr 'other shaders or inputs'
}

test_a_case_file_gives_every_kind_of_input() {
    run "$WAVECTS" run shader.{bindings,addresses,compact,double} --cases "$SHADERS/kernels" \
        --validate --jobs 1 --out out
    expect_status 0
    expect_equal "$(verdicts out | grep -c ' pass ')" 4
}

test_the_author_is_told_what_the_shader_relies_on() {
    shader lane.comp 'v[i] = i == 2 ? 0 : subgroupShuffle(i, i == 1 ? 2 : 0);'
    shader race.comp 'v[0] = i;'
    shader far.comp 'v[i] = v[v[i]];'
    shader idle.comp 'if (i > 8) v[i] = 1;'
    shader sum.comp 'v[i] = subgroupAdd(1);'
    run "$WAVECTS" run lane.comp sum.comp --device oracle --jobs 1 --out cpu
    expect_status 0
    expect_equal "$(field cpu shader.lane .status)" warn
    expect_match "$STDOUT" 'line 6 reads lane 2, which is inactive'
    expect_stdout 'sizes 8 to 128: differs from size 4, first at v[0] in binding 0.0'

    # The driver would crash on any of these three, if it got them.
    misbehave FAULT=crash OPCODE=61,62 STAGE=compile
    run "$WAVECTS" run race.comp far.comp --jobs 1 --out out
    expect_equal "$(verdicts out | cut -d' ' -f2 | xargs)" 'error error'
    expect_match <(field out shader.race .message) 'race.comp: .*line 6.*race'
    expect_stdout 'try --fill index'
    behave
    run "$WAVECTS" run idle.comp --device oracle --size 8 --out idle
    expect_equal "$(field idle shader.idle .status)" error
}

test_a_loop_that_may_not_end_is_kept_from_the_driver() {
    shader loop.comp 'for (uint k = subgroupShuffle(i, i + 1); k > 0; k--) v[i]++;'
    run "$WAVECTS" run loop.comp --jobs 1 --out out
    expect_equal "$(field out shader.loop .status)" error
    expect_stdout 'line 6 starts a loop that may not end'
    expect_stdout 'The shader was not dispatched'
}

test_a_bare_case_records_nothing_and_so_needs_one_row() {
    mkdir mine
    shader mine/row.comp 'v[i] = subgroupMul(i + 2);'
    sed 's/local_size_x = 8/&, local_size_y = 2/' mine/row.comp >mine/rows.comp
    printf '%s\n' 'cases:' '  - {name: row, shader: row.comp, record: bare}' \
        '  - {name: rows, shader: rows.comp, record: bare}' \
        '  - {name: recorded, shader: rows.comp, record: ballots}' >mine/a.yaml
    multiply_wrongly
    run "$WAVECTS" run shader.{row,rows,recorded} --cases mine --jobs 1 --repeats 0 --out out
    expect_equal "$(verdicts out | cut -d' ' -f1,2 | xargs)" \
        'shader.recorded fail shader.row fail shader.rows skip'
    expect_match <(field out shader.rows .message) 'its workgroup has several rows'
    # Only a recording can tell which operation was wrong.
    expect_equal "$(field out shader.recorded '.sizes[].symptoms[]')" shader.operation
    expect_equal "$(field out shader.row '.sizes[].symptoms[]')" shader.output
}

test_hlsl_registers_of_one_number_are_different_buffers() {
    printf '%s\n' 'cbuffer C : register(b0) { uint n; };' 'StructuredBuffer<uint> I : register(t0);' \
        'RWStructuredBuffer<uint> O : register(u0);' \
        '[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { O[i] = WaveActiveSum(I[i] + n); }' >sum.hlsl
    run "$WAVECTS" run sum.hlsl --dump dump --out out
    expect_status 0
    expect_equal "$(echo dump/*)" 'dump/0-0.bin dump/0-100.bin dump/0-200.bin'
}

test_a_line_of_an_included_file_names_that_file() {
    printf 'void put(uint i)\n{\n    v[0] = i;\n}\n' >put.glsl
    shader race.comp 'put(i);'
    sed -i '4a #include "put.glsl"' race.comp
    run "$WAVECTS" run race.comp --device oracle --size 8 --out out
    expect_stdout 'line 3 of put.glsl has a data race'
}

test_a_driver_may_refuse_a_shader_with_huge_variables() {
    shader small.comp 'v[i] = 1;'
    shader huge.comp 'uint a[20000];' 'a[v[i] % 20000] = 1;' 'v[i] = a[v[i] % 20000];'
    misbehave FAULT=refuse OPCODE=61,62 STAGE=compile
    run "$WAVECTS" run small.comp huge.comp --jobs 1 --repeats 0 --out out
    expect_equal "$(verdicts out | cut -d' ' -f1,2 | xargs)" 'shader.huge error shader.small fail'
}

test_a_missed_expectation_is_not_the_drivers_fault() {
    mkdir mine
    echo "cases: {shader: $SHADERS/kernels/double.spvasm, buffers: {0: 21}, expect: {0: 43}}" >mine/a.yaml
    run "$WAVECTS" run shader.double --cases mine --out out
    expect_equal "$(field out shader.double '"\(.status) \(.blame)"')" 'error null'
    expect_stdout 'mine/a.yaml:1: '
    expect_stdout 'expected to be 43, but is 42'
}

test_a_wrong_operation_is_found_and_can_be_repeated() {
    shader bug.comp 'uint x = subgroupMax(v[i]) - i;' 'x = subgroupInclusiveMul(x);' 'v[i] = subgroupXor(x) + x;'
    multiply_wrongly
    run "$WAVECTS" run bug.comp --fill index --repeats 0 --out out --write-baseline fails.txt
    expect_status 1
    expect_equal "$(field out shader.bug '"\(.status) \(.blame)"')" 'fail driver'
    expect_match "$STDOUT" 'line 7'
    expect_match "$STDOUT" '^ +1 +yes +6 +42 +13 +<- wrong'
    expect_in fails.txt shader.bug,Fail
    expect_match "$STDOUT" 'repeat +wavects run bug.comp .* --fill index'

    run "$WAVECTS" run --rerun out --repeats 0 --out rerun
    expect_equal "$(field rerun shader.bug .evidence)" "$(field out shader.bug .evidence)"

    run "$WAVECTS" repro shader.bug --from out --out bug
    expect_status 0
    cc -std=c99 -Wall -Wextra -Wpedantic -Werror bug/repro.c -lvulkan -o bug/repro
    run "$WAVECTS" run shader.bug --cases bug --repeats 0 --baseline fails.txt --out again
    expect_status 0
    expect_equal "$(field again shader.bug .rule)" "$(field out shader.bug .rule)"
    behave
    run bug/repro
    expect_status 0
    expect_match "$STDOUT" ' v\[[0-9]+\]$'
}

test_a_fault_that_recording_hides_shows_in_the_buffers() {
    shader bug.comp 'v[i] = subgroupInclusiveMul(v[i] + 2);'
    # Only the code that records subgroup operations has an OpULessThanEqual.
    misbehave FAULT=wrong "OPCODE=$OP_IMUL" "REPLACEMENT=$OP_IADD" UNLESS=178
    run "$WAVECTS" run bug.comp --fill index --repeats 0 --out out
    expect_status 1
    expect_stdout 'Recording its subgroup operations hides the fault.'
    expect_match "$STDOUT" '^ +4 +v\[1\] +6 +5 +<- wrong'
}

test_bad_input_is_refused_before_any_device_is_opened() {
    use_driver none
    shader good.comp 'v[i] = 1;'
    shader typo.comp 'v[i] = j;'
    printf 'OpCapability Shader\nOpNonsense\n' >bad.spvasm
    printf 'not SPIR-V, is it...' >bad.spv
    printf 123 >short.bin
    refused 'missing.comp: No such file' missing.comp
    refused "typo.comp:6: 'j' : undeclared" typo.comp
    shader both.comp 'v[i] = n;'
    sed -i '4a layout(binding = 0) uniform U { uint n; };' both.comp
    refused 'both a uniform and a storage buffer' both.comp
    refused 'bad.spvasm:2: ' bad.spvasm
    refused 'bad.spv: it is not SPIR-V' bad.spv
    refused 'there is a case shader.bad already' bad.spv bad.spvasm
    refused 'one to three numbers' good.comp --groups 0
    refused 'power of two' good.comp --size 12
    refused 'BINDING=FILE' good.comp --buffer short.bin
    refused 'for a shader file' khr.add.reduce.u32.uniform.varying --fill zero
    refused 'no exhaustive depth' good.comp --depth exhaustive
    refused 'the shader declares 4' "$SHADERS/kernels/double.spvasm" --buffer 0=short.bin
    refused_entry 'no such thing; it has 0' 'buffers: {7: 1}'
    refused_entry 'is not a value of type u32' 'buffers: {0: 1.5}'
    refused_entry '3 values are given, and there is room for 1' 'expect: {0: 1..3}'
    refused_entry 'no such specialization constant' 'constants: {N: 1}'
    refused_entry 'is ballots or bare' 'record: none'
    refused_entry 'unknown key' 'group: 2'
}

run_tests
