#!/bin/bash
# The codegen family on real compilers. tests/unit/test_isa_lint.c has the rules' finer points.
. "$(dirname "$0")/lib.sh"

COST=codegen.cost.khr-add.inclusive.f32
SCAN=codegen.dpp.khr-add.inclusive.f32.branch.varying
SUBTRACT=codegen.subtract.atomic-subtract.i32.branch.varying
APPEND=codegen.append.queue-append-atomic.branch.memory-shared

# field CASE FILTER
field() {
    jq -r --arg name "$1" "select(.case == \$name) | $2" out/results.jsonl
}

run_all_topics_on() {
    run "$WAVECTS" run --device "$1" --out out "$COST" "$SCAN" "$SUBTRACT" "$APPEND"
}

test_they_skip_without_amd_machine_code() {
    run_all_topics_on 0
    expect_status 2
    expect_equal "$(jq -r 'select(.case) | .status + " " + .message' out/results.jsonl | sort -u)" \
        "skip needs AMD machine code from VK_KHR_pipeline_executable_properties"
}

test_aco_fuses_its_scan_but_negates_to_subtract() {
    use_driver radv
    run_all_topics_on radv:gfx9
    expect_status 0
    expect_equal "$(field "$SCAN" .status)" pass
    expect_equal "$(field "$SUBTRACT" .status)" warn
    expect_in out/results.jsonl "could be: buffer_atomic_sub"
    expect_match <(field "$APPEND" '.status + " " + .message') '^pass one atomic a wave: ds_add'
    expect_equal "$(field "$COST" .lanes)" \
        "$("$WAVECTS" show "$COST" --isa --device radv:gfx9 | sed '/^====/,$d' | grep -cE '^\s+[a-z]+_')"
}

test_llvm_leaves_moves_apart_under_partial_masks() {
    use_driver radv
    run_all_topics_on radv-llvm:gfx9
    expect_status 0
    expect_equal "$(field "$SCAN" .status)" warn
    expect_match <(field "$SCAN" .message) 'could be: v_add_f32_dpp .* row_bcast:15 row_mask:0xa'
}

test_costs_reach_diff() {
    use_driver radv
    "$WAVECTS" run --device radv:gfx9 --out aco "$COST"
    "$WAVECTS" run --device radv-llvm:gfx9 --out llvm "$COST"
    run "$WAVECTS" diff aco llvm
    expect_status 0
    expect_match "$STDOUT" "$COST at size 64: [0-9]+ -> [0-9]+ instructions"
    run "$WAVECTS" diff aco llvm --max-growth 5
    expect_status 1
}

test_an_altered_shader_fails_and_has_no_cost() {
    use_driver radv
    misbehave FAULT=wrong OPCODE=350 REPLACEMENT=352
    run "$WAVECTS" run --device radv:gfx9 --out out --repeats 0 "$COST"
    expect_status 1
    expect_equal "$(field "$COST" '.status + " " + .blame')" "fail driver"
    expect_not_in out/results.jsonl '"instructions"'
}

run_tests
