# shellcheck shell=bash
# The library of the end-to-end tests, which report in TAP. A script looks like this:
#
#     #!/bin/bash
#     . "$(dirname "$0")/lib.sh"
#
#     test_an_unknown_flag_is_refused() {
#         run "$WAVECTS" run --frobnicate
#         expect_status 2
#         expect_stderr "--frobnicate"
#     }
#
#     run_tests
#
# Each test_ function is one test. It runs in a subshell, in an empty folder of its own, and fails
# at the first command that fails, or if a sanitizer reports on any of its processes.
#
#     $WAVECTS          the binary
#     $ROOT, $BUILD     the source tree and the build folder
#     $ORDINARY         the Vulkan program of tests/exec
#     $SHARED           a folder for what several tests of a script use
#     $STDOUT, $STDERR  files that hold the last `run`'s output
#     $STATUS           its exit status
#
# Run a script with `meson test -C build NAME`, or, once that has built the layer, as
# `tests/e2e/NAME.sh [PART_OF_A_TEST'S_NAME]`.

set -u
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
: "${BUILD:=$ROOT/build}" "${WAVECTS:=$BUILD/src/cli/wavects}"
: "${ORDINARY:=$BUILD/tests/exec/ordinary}"
only=${1:-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
SHARED=$scratch/shared
mkdir "$SHARED"

# lavapipe's faults depend on the instructions that it may use, and its subgroup size on the width of
# the processor's vectors. "avx" turns off AVX-512 alone.
export GALLIUM_OVERRIDE_CPU_CAPS=avx LP_NATIVE_VECTOR_WIDTH=256

# run COMMAND...: runs it, and keeps its status and output for the checks below.
run() {
    last_command=$*
    STATUS=0
    "$@" >"$STDOUT" 2>"$STDERR" || STATUS=$?
}

# fail MESSAGE and skip REASON end the test.
fail() {
    echo "$*"
    if [[ -v last_command ]]; then
        echo "after: $last_command"
        tail -v -n 40 "$STDOUT" "$STDERR"
    fi
    exit 1
} >&2

skip() {
    echo "$*" >"$test_folder/skipped"
    exit 0
}

expect_status() {
    [[ $STATUS == "$1" ]] || fail "exit status $STATUS, expected $1"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}

# expect_in FILE TEXT and expect_not_in FILE TEXT take plain text, expect_match FILE an extended
# regular expression.
expect_in() {
    grep -qF -- "$2" "$1" || fail "'$2' is not in $1"
}

expect_not_in() {
    [[ -f $1 ]] || fail "there is no file $1"
    ! grep -qF -- "$2" "$1" || fail "'$2' is in $1"
}

expect_match() {
    grep -qE -- "$2" "$1" || fail "nothing in $1 matches '$2'"
}

expect_stdout() {
    expect_in "$STDOUT" "$1"
}

expect_stderr() {
    expect_in "$STDERR" "$1"
}

# use_driver lavapipe|swiftshader|radv|none...: the loader sees only these. The default is lavapipe,
# unless VK_ICD_FILENAMES was set for the script.
use_driver() {
    local name files=()
    for name; do
        case $name in
        lavapipe) files+=("/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json") ;;
        radv) files+=("/usr/share/vulkan/icd.d/radeon_icd.$(uname -m).json") ;;
        swiftshader) files+=(/usr/lib/chromium/vk_swiftshader_icd.json) ;;
        none) files+=("$scratch/no-driver.json") ;;
        *) fail "there is no driver called $name" ;;
        esac
    done
    local IFS=:
    export VK_ICD_FILENAMES="${files[*]}"
}

# misbehave NAME=VALUE...: loads the layer of tests/layer/faults.h, with these settings alone and
# fresh counts, as in `misbehave FAULT=crash OPCODE=349`. `behave` unloads it.
misbehave() {
    behave
    export VK_ADD_LAYER_PATH=$BUILD/tests/layer VK_INSTANCE_LAYERS=VK_LAYER_WAVECTS_misbehave
    local setting
    for setting in "STATE=$(mktemp -d -p "$scratch")" "$@"; do
        export "WAVECTS_LAYER_$setting"
    done
}

behave() {
    unset VK_INSTANCE_LAYERS "${!WAVECTS_LAYER_@}"
}

# To be called in a subshell, and not as a condition, where bash would ignore `set -e`.
run_one_test() {
    set -eE
    trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
    export ASAN_OPTIONS=${ASAN_OPTIONS:-}:log_path=$test_folder/sanitizer
    export UBSAN_OPTIONS=${UBSAN_OPTIONS:-}:log_path=$test_folder/sanitizer
    cd "$test_folder/work"
    "$1"
}

run_tests() {
    local function title status number=0 failures=0
    [[ -v VK_ICD_FILENAMES ]] || use_driver lavapipe
    for function in $(compgen -A function test_ | grep -F -- "$only"); do
        number=$((number + 1)) title=${function#test_} test_folder=$scratch/$number
        title="$number - ${title//_/ }"
        STDOUT=$test_folder/stdout STDERR=$test_folder/stderr
        mkdir -p "$test_folder/work"
        (run_one_test "$function") >"$test_folder/log" 2>&1 </dev/null
        status=$?
        if grep -shE -A 60 'ERROR: |runtime error: ' "$test_folder"/sanitizer.* \
            >>"$test_folder/log" || ((status != 0)); then
            failures=$((failures + 1))
            echo "not ok $title"
            cat -v "$test_folder/log" | sed 's/^/# /'
        elif [[ -f $test_folder/skipped ]]; then
            echo "ok $title # SKIP $(<"$test_folder/skipped")"
        else
            echo "ok $title"
        fi
    done
    echo "1..$number"
    ((number > 0 && failures == 0))
}
