#!/bin/bash
# Each known bug's reproducer is built in, and goes wrong where the record says and nowhere else.
. "$(dirname "$0")/lib.sh"

test_every_file_of_bugs_is_built_in() {
    local file
    for file in "$ROOT"/results/{bugs/*.txt,bugs/cases/*.txt,reproducers/*.yaml}; do
        expect_in "$ROOT/results/meson.build" "'${file#"$ROOT"/results/}'"
    done
}

# field_of BUG LABEL
field_of() {
    "$WAVECTS" bugs "$1" | sed -n "s/^  $2  *//p" | tr -d ,
}

test_each_bug_shows_in_a_reproducer_on_every_device_that_it_names() {
    use_driver lavapipe swiftshader radv
    run "$WAVECTS" run 'pinned.*' --device all --out out
    expect_status 0
    expect_not_in "$STDOUT" "now passes"
    jq -rs 'reduce .[] as $line ({}; .id = ($line.device.id // .id) |
        .found += [.id + " " + ($line.bugs // [])[].id + " " + $line.case]) | .found[]' \
        out/*/results.jsonl >shown
    local bug version device count=0
    for bug in $("$WAVECTS" bugs | cut -d ' ' -f 1); do
        field_of "$bug" reproducer | tr ' ' '\n' >reproducers
        for version in $(field_of "$bug" "found in"); do
            for device in out/"$version" out/"$version"-gfx*; do
                [[ -d $device ]] || continue
                grep "^${device#out/} $bug " shown | grep -qFf reproducers ||
                    fail "no reproducer shows $bug on ${device#out/}"
                count=$((count + 1))
            done
        done
    done
    ((count > 100)) || fail "only $count pairs of a bug and a device were checked"
}

test_a_short_campaign_meets_only_known_bugs() {
    run "$WAVECTS" fuzz --count 40 --out out
    expect_status 0
    expect_stdout "0 new causes"
}

test_the_folder_of_reproducers_can_still_be_given() {
    run "$WAVECTS" list 'pinned.*' --cases "$ROOT/results/reproducers"
    expect_status 0
    expect_equal "$(<"$STDOUT")" "$("$WAVECTS" list 'pinned.*')"
}

run_tests
