#!/bin/bash
# `wavects exec`, around the ordinary Vulkan program of tests/exec.
. "$(dirname "$0")/lib.sh"

# on CHIP PROGRAM ARGUMENT...
on() {
    use_driver lavapipe radv
    run "$WAVECTS" exec --device "radv:$1" -- "${@:2}"
}

expect_right_results() {
    expect_status 0
    expect_equal "$(grep -c '^right: ' "$STDOUT")" "$1"
    expect_not_in "$STDERR" "wavects:"
}

test_the_program_is_valid_and_right_on_lavapipe() {
    export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    run "$ORDINARY"
    expect_right_results 9
    expect_not_in "$STDOUT" Validation
    run "$ORDINARY" image draw twin host-settings
    expect_right_results 5
    expect_not_in "$STDOUT" Validation
}

test_it_is_right_on_both_queues_and_sees_no_other_device() {
    local chip
    for chip in gfx8:POLARIS10 gfx9:VEGA10 gfx10:NAVI10; do
        on "${chip%:*}" "$ORDINARY"
        expect_right_results 18
        expect_equal "$(grep -c ^device "$STDOUT")" 1
        expect_stdout "RADV ${chip#*:}"
    done
}

test_the_llvm_back_end_can_be_chosen() {
    use_driver radv
    run "$WAVECTS" exec --device radv-llvm:gfx9 -- "$ORDINARY" bindings addresses transfers
    expect_right_results 3
    expect_stdout LLVM
}

test_what_is_not_emulated_ends_the_program_by_name() {
    local check
    for check in "image:images and texel buffers are not emulated: image_store" \
        "draw:packet DRAW_INDEX_AUTO: draws are not emulated" \
        "cube-face:unknown instruction v_cubeid_f32" \
        "null-address:nothing is mapped at the address: global_load"; do
        on gfx9 "$ORDINARY" fences "${check%%:*}"
        expect_status 2
        expect_stderr "${check#*:}"
        expect_equal "$(grep ^right "$STDOUT")" "right: fences on family 0"
    done
}

# RADV 22.3.6 folds the swizzle into a packed subtraction.
test_a_fault_of_the_driver_ends_the_program_with_status_one() {
    on gfx9 "$ORDINARY" swizzled-halves
    expect_status 1
    expect_stderr "gave DPP to an instruction"
    expect_not_in "$STDOUT" right
}

test_a_forked_process_has_memory_of_its_own() {
    on gfx9 "$ORDINARY" twin
    expect_right_results 2
}

test_the_programs_rounding_and_locale_stay_out_of_the_gpu() {
    printf '%s\n' LC_NUMERIC 'decimal_point ","' 'thousands_sep ""' 'grouping -1' \
        'END LC_NUMERIC' >definition
    localedef --force -i ./definition ./comma || true # it complains of the other categories
    on gfx9 env -u LC_ALL LOCPATH="$PWD" LC_NUMERIC=comma "$ORDINARY" host-settings
    expect_right_results 1
    expect_stdout "sum: 1,5"
}

test_the_programs_children_get_the_gpu_too() {
    # shellcheck disable=SC2016 # for the inner shell
    on gfx9 sh -c '"$0" grids && "$0" fences' "$ORDINARY"
    expect_right_results 2
}

test_success_without_the_gpu_is_pointed_out() {
    use_driver lavapipe
    on gfx9 env -u VK_LOADER_DRIVERS_SELECT VK_ICD_FILENAMES="$VK_ICD_FILENAMES" "$ORDINARY" fences
    expect_status 0
    expect_stderr "warning: env gave the emulated GPU no work"
}

test_a_program_with_its_own_sanitizer_starts() {
    gcc -fsanitize=address -x c - -o sanitized <<<'int main(void) { return 7; }'
    on gfx9 ./sanitized
    expect_status 7
}

test_the_programs_status_streams_and_arguments_come_through() {
    # shellcheck disable=SC2016 # for the inner shell
    on gfx9 sh -c 'cat; echo "$0" >&2; exit 42' --help <<<"from outside"
    expect_status 42
    expect_equal "$(<"$STDOUT") $(<"$STDERR")" "from outside --help"
    on gfx9 sh -c 'kill -TERM $$'
    expect_status 143
    on gfx9 ./absent
    expect_status 127
    expect_stderr "can't run ./absent"
    on gfx9 /dev/null
    expect_status 126
}

test_the_library_needs_its_chip() {
    on gfx9 env WAVECTS_GPU=gfx5 touch started
    expect_status 2
    expect_stderr "WAVECTS_GPU names no chip"
    [[ ! -e started ]]
}

test_wavects_itself_is_told_to_use_the_target() {
    on gfx9 "$WAVECTS" run khr.add.reduce.u32.uniform.varying --out out
    expect_status 2
    expect_stderr "needs no 'wavects exec' around it"
}

test_no_program_starts_on_a_device_that_is_not_offered() {
    local choice
    use_driver radv
    for choice in "radv-llvm:gfx6=needs gfx8 or later" "radv-llvm:gfx7=needs gfx8 or later" \
        "radv:gfx7=no target" "lavapipe=no target" "radv:gfx12=doesn't know this chip"; do
        run "$WAVECTS" exec --device "${choice%=*}" -- touch started
        expect_status 2
        expect_stderr "${choice#*=}"
    done
    run "$WAVECTS" exec -- touch started
    expect_status 2
    expect_stderr "needs --device"
    use_driver lavapipe
    run "$WAVECTS" exec --device radv:gfx9 -- touch started
    expect_status 2
    expect_stderr mesa-vulkan-drivers
    [[ ! -e started ]]
}

run_tests
