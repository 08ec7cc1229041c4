#!/bin/bash
# The AMD targets, as a user meets them.
. "$(dirname "$0")/lib.sh"

SCAN=amd.add-nonuniform.exclusive.i32.branch.varying

test_a_case_runs_and_is_labelled_emulated() {
    use_driver radv
    RADV_DEBUG=llvm run "$WAVECTS" run "$SCAN" --device RADV:gfx10.3 --out out
    expect_status 0
    expect_equal "$(jq -r 'select(.case) | "\(.status) \(.via)"' out/results.jsonl)" "pass emulated"
    expect_match out/results.jsonl '"radv-[0-9.]+-gfx10\.3"'
    expect_not_in "$STDOUT" "No AMD GPU?"
}

test_the_machine_code_is_shown() {
    use_driver radv
    run "$WAVECTS" show "$SCAN" --isa --device radv:gfx9
    expect_status 0
    expect_stdout "row_bcast:31"
    expect_stdout "==== ACO IR ===="
    expect_stdout "==== NIR Shader(s) ===="
}

test_an_unknown_target_names_the_real_ones() {
    run "$WAVECTS" run "$SCAN" --device radv:gfx6 --out out
    expect_status 2
    expect_stderr "radv-llvm:gfx6"
}

test_a_missing_radv_says_what_to_install() {
    use_driver lavapipe
    run "$WAVECTS" run "$SCAN" --device radv:gfx9 --out out
    expect_status 2
    expect_stderr "mesa-vulkan-drivers"
}

test_a_run_on_another_device_ends_with_a_hint() {
    run "$WAVECTS" run "$SCAN" --out out
    expect_match <(tail -n 1 "$STDOUT") "No AMD GPU.*--device radv:gfx9"
}

test_an_illegal_encoding_is_the_compilers_fault() {
    use_driver radv
    run "$WAVECTS" run --device radv:gfx9 --strict --out out \
        amd.swizzle-masked.a31o0x1.f16x4.lane-below.varying.consumer-sub
    expect_status 1
    expect_in out/results.jsonl '"blame":"driver"'
    expect_stdout "gave DPP to an instruction"
}

test_dpp_on_a_reversed_subtraction_moves_the_other_operand() {
    use_driver radv
    local name=quad.swap-diagonal.i32.branch.varying.consumer-rsub
    run "$WAVECTS" show "$name" --isa --device radv:gfx9
    expect_stdout v_subrev_u32_dpp
    run "$WAVECTS" run "$name" --device radv:gfx9 --strict --out out
    expect_status 1
    expect_equal "$(jq -r 'select(.case) | "\(.status) \(.blame)"' out/results.jsonl)" "fail driver"
}

test_the_validation_layer_is_silent_with_push_constants() {
    use_driver radv
    run "$WAVECTS" run "$SCAN" "${SCAN%.*}.push" --device radv:gfx10.3 --validate --strict --out out
    expect_status 0
    expect_equal "$(jq -r '.status // empty' out/results.jsonl | xargs)" "pass pass"
}

test_a_chip_that_this_radv_lacks_says_why() {
    use_driver lavapipe radv
    run "$WAVECTS" run "$SCAN" --device radv:gfx12 --out out
    expect_status 2
    expect_stderr "RADV from Mesa 22.3.6 doesn't know this chip"
    run "$WAVECTS" devices
    expect_stdout "can't open radv:gfx11.5: RADV from"
}

test_no_other_driver_is_loaded() {
    use_driver lavapipe radv
    LD_DEBUG=files LD_DEBUG_OUTPUT=$PWD/loaded run "$WAVECTS" run "$SCAN" --device radv:gfx9 --out out
    expect_status 0
    cat loaded.* >all
    expect_in all libvulkan_radeon.so
    expect_not_in all libvulkan_lvp.so
}

test_spilled_registers_come_back_on_each_kind_of_scratch_memory() {
    use_driver radv
    local name=khr.xor.reduce.i64x4.uniform.uniform.consumer-rless.live-pressure.shape-max device
    for device in radv:gfx8 radv:gfx9; do
        run "$WAVECTS" show "$name" --isa --device "$device"
        expect_match "$STDOUT" '(scratch|buffer)_store_dword .*off,'
        run "$WAVECTS" run "$name" --device "$device" --strict --out "$device"
        expect_status 0
    done
}

run_tests
