#!/bin/bash
# tools/with-mesa. Unstable moves, so these are cases that any sound version passes.
. "$(dirname "$0")/lib.sh"
. "$ROOT/tools/setup.sh"

export WAVECTS_BINARY=$WAVECTS
WITH_MESA=$ROOT/tools/with-mesa
SOUND=(khr.add.reduce.u32.uniform.varying khr.{and,or}.inclusive.u32.branch.varying)
COST=codegen.cost.khr-add.reduce.i32
SOUND_ON_AMD=(amd.add-nonuniform.exclusive.{i32,f32}.branch.{varying,push}
    khr.min.reduce.f16x2.branch.varying)

with_mesa() {
    is_debian_12 || skip "this is not Debian 12"
    run "$WITH_MESA" "$@"
}

# mock NAME LINE...
mock() {
    mkdir -p bin
    printf '%s\n' '#!/bin/bash' "${@:2}" >"bin/$1"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

# A mirror whose unstable has this version of Mesa, and from which every download fails.
mock_apt() {
    mock apt-get 'case $* in indextargets*) echo file:/mirror ;; *install*) exit 100 ;; esac'
    mock apt-cache "echo 'Version: $1'"
    export WAVECTS_MESA_DIR=$PWD/mesa
}

expect_passes() {
    expect_status 0
    expect_equal "$(jq -r '.status // empty' out/results.jsonl | sort -u)" pass
}

test_lavapipe_is_the_version_asked_for_and_passes() {
    local version
    for version in 22 26; do
        with_mesa "$version" run "${SOUND[@]}" --validate --out out --overwrite
        expect_passes
        expect_match out/results.jsonl "\"lavapipe-$version\\."
    done
}

# The default lavapipe has bugs that rerolling provokes, so there a wrong rewrite could hide.
test_rerolling_changes_no_result_on_a_sound_lavapipe() {
    with_mesa 26 run --device llvmpipe --out out 'khr.add.*clusive.u32.*.varying' \
        'khr.*.reduce.i8x3.branch.varying' 'hlsl.m[ia][nx].*.call*' 'atomic.*.u32.while.varying' \
        'shuffle.*.dynamic.u32.keys.*' 'context.shuffle-xor.f32.from-*'
    expect_status 0
    expect_not_in out/results.jsonl rerolled
}

test_the_printed_command_repeats_on_the_same_mesa() {
    misbehave FAULT=crash OPCODE=349
    with_mesa 26 run "${SOUND[0]}" --out out --repeats 0
    expect_status 1
    local command
    command=$(grep -m 1 -o "[^ ']*with-mesa-26'\\? run .*" "$STDOUT")
    behave
    run eval "$command --out out --overwrite"
    expect_passes
    expect_match out/results.jsonl '"lavapipe-26\.'
}

test_wavects_starts_the_systems_programs_and_itself() {
    with_mesa 26 run hlsl.sum.u32.uniform.varying --hlsl-compiler glslangValidator --out out
    expect_passes
    with_mesa 26 bench reference --select "${SOUND[0]}"
    expect_status 0
    expect_stdout "driver compile"
}

test_radv_runs_on_the_emulated_gpu() {
    local version_and_chip version chip
    for version_and_chip in 22:gfx9 22:gfx11 26:gfx9 26:gfx10.3 26:gfx11.5 26:gfx12; do
        IFS=: read -r version chip <<<"$version_and_chip"
        with_mesa "$version" run "${SOUND[@]}" "${SOUND_ON_AMD[@]}" --device "radv:$chip" --validate \
            --out out --overwrite
        expect_passes
        expect_match out/results.jsonl "\"radv-$version\\.[^\"]*-$chip\""
    done
}

test_exec_runs_an_ordinary_program() {
    local chip
    for chip in gfx9 gfx10.3 gfx11 gfx12; do
        with_mesa 26 exec --device "radv:$chip" -- "$ORDINARY"
        expect_status 0
        expect_equal "$(grep -c '^right: ' "$STDOUT")" 18
    done
}

test_each_compiler_without_hardware_is_listed_and_gives_its_code_size() {
    with_mesa 26 devices
    expect_equal "$(grep -cE '^   (nvk:|turnip:|honeykrisp).* subgroup size' "$STDOUT")" 10
    with_mesa 26 run "$COST" --device nvk:gm204 --device nvk:gb202 --device turnip:a750 \
        --device honeykrisp --validate --out out
    expect_status 0
    expect_equal "$(jq -r 'select(.case) | .sizes[] as $at |
        "\($at.size) \($at.status) \(.via) \(.lanes) \($at.cost.instructions * $at.cost.vgprs > 0)"' \
        out/*/results.jsonl | sort -nu | xargs)" "$(echo {32,64,128}" pass compiled 0 true")"
    run "$WAVECTS" diff out/nvk-*-gm204 out/nvk-*-gb202
    expect_match "$STDOUT" "$COST at size 32: [0-9]+ -> [0-9]+ instructions"
    run "$WAVECTS" diff out/nvk-*-gm204 out/honeykrisp-*
    expect_match "$STDOUT" "$COST at size 32: .* registers"
}

test_show_prints_what_each_compiler_gives() {
    with_mesa 26 show "$COST" --isa --device turnip:a750
    expect_status 0
    expect_match <(sed '/^====/,$d' "$STDOUT") '^ *(\(..\))*end'
    expect_stdout "==== Final NIR ===="
    with_mesa 26 show "$COST" --isa --device honeykrisp
    expect_match "$STDOUT" '^Instructions: [0-9]+$'
    expect_stderr "gives no machine code"
}

test_a_compilers_crash_is_reproduced_on_its_shim() {
    misbehave FAULT=crash STAGE=compile OPCODE=349
    with_mesa 26 run "${SOUND[0]}" --device nvk:tu104 --repeats 0 --out out
    expect_status 1
    with_mesa 26 repro "${SOUND[0]}" --from out --time 1 --out bug
    expect_in bug/README.md "LD_PRELOAD=libnouveau_noop_drm_shim.so NOUVEAU_CHIPSET=164 "
    cc bug/repro.c -lvulkan -o repro
    with_mesa 26 exec --device nvk:tu104 -- ./repro
    expect_status 1
    expect_stdout "The driver crashed."
    behave
    with_mesa 26 fuzz --device nvk:tu104 --count 4 --out fuzzed
    expect_match "$STDOUT" '^4 programs .* compiled, not run'
}

test_the_shim_is_found_in_a_build_tree() {
    with_mesa 26 show "$COST"
    local mesa=${WAVECTS_MESA_DIR:-$ROOT/build-mesa}/26
    mkdir -p src/nouveau/{vulkan,drm-shim}
    ln -s "$mesa/lib/libvulkan_nouveau.so" src/nouveau/vulkan
    sed "s|\"[^\"]*/libvulkan|\"$PWD/src/nouveau/vulkan/libvulkan|" \
        "$mesa"/usr/share/vulkan/icd.d/nouveau_icd*.json >devenv_icd.json
    local show=(env "VK_DRIVER_FILES=$PWD/devenv_icd.json" "$mesa/ld.so" --library-path "$mesa/lib"
        "$WAVECTS" show "$COST" --isa --device nvk:ad102)
    echo "not a library" >src/nouveau/drm-shim/libnouveau_noop_drm_shim.so
    run "${show[@]}"
    expect_status 2
    expect_match "$STDERR" "mesa-drm-shim.*-Dtools=drm-shim.*/drm-shim/libnouveau"
    ln -sf "$mesa/lib/libnouveau_noop_drm_shim.so" src/nouveau/drm-shim
    run "${show[@]}"
    expect_stdout "==== NIR shader ===="
    run "${show[@]:0:3}" --preload libnouveau_noop_drm_shim.so "${show[@]:3}"
    expect_status 2
    expect_stderr "is loaded already"
}

test_exec_refuses_a_script() {
    mock exec true
    with_mesa 26 exec -- bin/exec
    expect_status 2
    expect_stderr "bin/exec is a script"
}

test_bad_arguments_are_refused() {
    local version
    for version in "" 23 run 26.2; do
        with_mesa ${version:+"$version"}
        expect_status 2
        expect_stderr "usage: tools/with-mesa 22|25|26"
    done
    WAVECTS_BINARY=absent with_mesa 22 devices
    expect_status 2
    expect_stderr "WAVECTS_BINARY is 'absent'"
    WAVECTS_MESA_DIR=a:b with_mesa 26 devices
    expect_status 2
    expect_stderr "a:b"
}

test_another_version_is_never_passed_off_as_the_one_asked_for() {
    mock_apt 27.0.1-1
    with_mesa 26 devices
    expect_status 2
    expect_stderr "unstable no longer has Mesa 26, but 27.0.1-1"

    mock dpkg-query 'echo installed 25.0.7-2'
    with_mesa 22 devices
    expect_status 2
    expect_stderr "installed 25.0.7-2"
}

test_a_set_up_that_fails_leaves_no_folder() {
    mock_apt 26.0.0-1
    mkdir -p mesa/26.partial/root
    with_mesa 26 devices
    expect_status 2
    expect_stderr "could not be downloaded"
    expect_equal "$(ls mesa)" 26.lock
}

run_tests
