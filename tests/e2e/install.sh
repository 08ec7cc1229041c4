#!/bin/bash
# What `meson install` and the portable archive give a user.
. "$(dirname "$0")/lib.sh"

CASE=khr.add.reduce.i32.uniform.varying

# Installs once for all tests, and sets $binary, $manual and $completion.
installed() {
    [[ -d $SHARED/root ]] || meson install -C "$BUILD" --no-rebuild --destdir "$SHARED/root"
    binary=$(find "$SHARED/root" -path '*/bin/wavects')
    manual=$(find "$SHARED/root" -path '*/man1/wavects.1')
    completion=$(find "$SHARED/root" -path '*/bash-completion/completions/wavects')
}

commands() {
    "$binary" --help | awk '/^$/ { listed = 0 } listed { print $1 } /^Commands:/ { listed = 1 }'
}

flags_of() {
    "$binary" "$1" --help | grep -oP '^  \K--[a-z0-9-]+' || true
}

# completions WORD...: what bash offers for the last word.
completions() {
    # shellcheck source=../../packaging/wavects.bash
    . "$completion"
    COMP_WORDS=("$binary" "$@") COMP_CWORD=$#
    _wavects "$binary" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    echo "${COMPREPLY[*]}"
}

# expect_the_emulated_gpu BINARY
expect_the_emulated_gpu() {
    use_driver radv
    run "$1" run "$CASE" --device radv:gfx9 --out amd
    expect_status 0
    expect_equal "$(jq -r 'select(.case) | "\(.status) \(.via)"' amd/results.jsonl)" "pass emulated"
    run "$1" exec --device radv:gfx9 -- "$ORDINARY" bindings
    expect_status 0
    expect_stdout "right: bindings"
}

test_the_installed_binary_runs_from_any_folder() {
    installed
    run "$binary" run "$CASE" --out out
    expect_status 0
    expect_equal "$(jq -r "select(.case == \"$CASE\").status" out/results.jsonl)" pass
    expect_the_emulated_gpu "$binary"
}

test_the_manual_has_every_flag_under_its_command() {
    installed
    MANWIDTH=200 LC_ALL=C run man --warnings -l "$manual"
    expect_equal "$(<"$STDERR")" ""
    expect_stdout "--device"
    for command in $(commands); do
        sed -nE "/^   wavects $command( |$)/,/^ {0,3}[^ ]/p" "$STDOUT" >section
        expect_in section "wavects $command"
        for flag in $(flags_of "$command"); do
            expect_match section "^ +$flag( |$)"
        done
    done
}

test_completion_offers_every_command_and_flag() {
    installed
    expect_equal "$(completions "")" "$(commands | xargs) --help --version"
    for command in $(commands); do
        expect_equal "$(completions "$command" --)" "$(flags_of "$command" | xargs -I{} printf '%s ' {})--help"
    done
}

test_completion_offers_choices_and_cases() {
    installed
    expect_equal "$(completions run --depth "")" "standard full exhaustive quick"
    expect_equal "$(completions run --depth = f)" full
    expect_equal "$(completions run --seed "")" ""
    expect_equal "$(completions run --strict khr.ad)" khr.add.
    expect_equal "$(completions help ru)" run
}

test_the_portable_archive_needs_only_the_C_library() {
    tar -xf "$BUILD/packaging/wavects-portable.tar.gz" --strip-components 1
    run ldd bin/wavects
    expect_stdout libc.so
    expect_equal "$(grep -vE 'vdso|ld-linux|lib[cm]\.so' "$STDOUT")" ""
    run bin/wavects run "$CASE" --out out
    expect_status 0
    expect_the_emulated_gpu bin/wavects
}

test_a_binary_that_needs_more_is_not_packed() {
    run "$ROOT/packaging/archive.sh" "$WAVECTS" manual completion licence name out.tar.gz
    expect_status 1
    expect_stderr "libjansson"
}

run_tests
