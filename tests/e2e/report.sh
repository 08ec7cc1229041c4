#!/bin/bash
# `wavects report`. report_page.sh tests the HTML page in a browser.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/made_up_results.bash"

mixed_results >"$SHARED/mixed"
save_run "$SHARED/run" <"$SHARED/mixed"

# Debian's own Python has junitparser, whichever one is first on the PATH.
read_junit() {
    run /usr/bin/python3 -c '
import sys, junitparser
report = junitparser.JUnitXml.fromfile(sys.argv[1])
stated = (report.tests, report.failures, report.errors, report.skipped)
report.update_statistics()
assert stated == (report.tests, report.failures, report.errors, report.skipped)
print("totals", *stated)
for suite in report:
    for case in suite:
        print(suite.name, case.name, [type(r).__name__ for r in case.result])
        for r in case.result:
            print(r.message, r.text)' "$1"
    expect_status 0
}

csv_as_json() {
    /usr/bin/python3 -c '
import csv, json, sys
print(json.dumps(list(csv.DictReader(open(sys.argv[1], newline="", encoding="utf-8"), strict=True))))' "$1"
}

save_shards() {
    local shard
    for shard in 1 2 3; do
        sed -n "$shard~3p" "$SHARED/mixed" | save_run "shards/$shard" ".shard = $shard | .shard_count = 3"
    done
}

test_junit_is_read_by_a_real_parser() {
    "$WAVECTS" report "$SHARED/run" --out new/folder/r.XML
    read_junit new/folder/r.XML
    expect_stdout "totals 9 3 2 2"
    expect_stdout "test-1.0 native khr.add.inclusive.i32.branch.varying ['Failure']"
    expect_stdout "test-1.0 lowered amd.add.reduce.i32.uniform.varying ['Failure']"
    expect_stdout "khr.add.reduce.f64.uniform.varying []"
    expect_stdout "hlsl.sum.i32 ['Error']"
    expect_stdout "khr.min.reduce.i32x2.uniform.varying ['Skipped']"
    expect_stdout "fail (known fault): sums are exact"
    expect_stdout "102  <- wrong"
    expect_stdout "assertion failed"
}

test_csv_has_a_row_a_case() {
    "$WAVECTS" report "$SHARED/run/results.jsonl" --format csv --out - >r.csv
    expect_equal "$(csv_as_json r.csv | jq -c '[length, (.[1] | .case, .status, .blame, .lanes, .run)]')" \
        '[9,"hlsl.sum.i32","fail","frontend","64","whole"]'
}

test_markdown_counts_only_the_drivers_own_faults() {
    "$WAVECTS" report "$SHARED/run" --out r.md
    expect_in r.md "**3 bugs: 2 new, 1 known. The driver got 3 of 5 cases wrong (1 known, 2 new).**"
    expect_in r.md "counted apart: 1 of 1 case wrong"
    expect_in r.md "| hlsl | native | 0 | 0 | 0 | 0 | 0 | 0 | 1 |"
    expect_in r.md "wavects run --device test-1.0 --seed 7 --depth standard"
    expect_in r.md "not Khronos conformance"
}

test_markdown_stays_short_for_a_broken_driver() {
    result x fail | jq -c 'range(2000) as $i | .case = "khr.op\($i)" | .rule = "rule \($i)"' | save_run broken
    "$WAVECTS" report broken --out r.md
    expect_in r.md "The HTML report has 1970 more"
    expect_in r.md "| other operators | **✕1,600** | 1,600 |"
    (($(wc -l <r.md) < 1000))
}

test_markdown_opens_with_each_bug_once_and_new_ones_first() {
    results_with_bugs | save_run bugs
    "$WAVECTS" report bugs --out r.md
    expect_equal "$(grep -oP '^(##.*|\*\*.*?\*\*)' r.md)" "\
**4 bugs: 1 new, 1 like a known one but not excused, 2 known. The driver got 6 of 6 cases wrong (4 known, 2 new).**
## New bugs
**1. sums are exact**
**2. Like a known bug: Title of aco-vote-leaves-loop**
## Known bugs
**3. Title of aco-find-lsb**
**4. Title of mine**
## What is safe here
## The run"
    expect_in r.md "(aco-find-lsb, in ACO)<br>FindLSB gives the lowest set bit"
    expect_in r.md "3 cases (fail, crash): khr; add; reduce; f32, i32, u32"
    expect_in r.md "(mine)<br>sums are exact.<br>2 cases"
    expect_in r.md "| khr.add | **◆1** | **◆1** | **◆1** | 3 | 3, 4 |"
}

test_crashes_are_one_bug_only_if_the_driver_says_the_same() {
    local name
    for name in a:one b:one c:other; do
        result "khr.${name%:*}" crash ".rule = \"no crash\" | .symptoms = [\"crash compiling said:${name#*:}\"]"
    done | save_run crashes
    "$WAVECTS" report crashes --out r.md
    expect_in r.md "2 bugs: 2 new."
}

test_the_table_of_operators_counts_every_case_once() {
    {
        cat "$SHARED/mixed"
        result x pass '.case = ("pinned.a", "pinned.b", "context.shuffle-xor.f64x2.into-select", "kernel.sort.i32",
            "kernel.odd.name", "", "...")'
        result amd.add.reduce.i32.branch.varying skip '.via = "lowered"'
    } | save_run all
    "$WAVECTS" report all --out r.md
    expect_in r.md "\`◆\` wrong, known or expected"
    expect_equal "$(sed -n '/^| operator/,/^$/p' r.md | tr -d '*')" "\
| operator | i8 | i32 | f64 | no type | cases | see |
|---|--:|--:|--:|--:|--:|---|
|  | | | | ✓2 | 2 | |
| amd.add (lowered) | | ✕1/2 | | | 2 | 4 |
| context.shuffle-xor | | | ✓1 | | 1 | |
| hlsl.sum | | ?1 | | | 1 | 6 |
| kernel.odd | | | | ✓1 | 1 | |
| kernel.sort | | ✓1 | | | 1 | |
| khr.add | –1 | ✕1/2 | !1 | | 4 | 2, 7 |
| khr.min | | ◆1 | | | 1 | 3 |
| pinned | | | | ✓2 | 2 | |
| shuffle.xor | | | | ✕1 | 1 | 1 |
| vote.all | | | | ?1 | 1 | 5 |
| all | –1 | ✕2/7 | !1/2 | ✕1/7 | 17 | |"
    "$WAVECTS" report all --out README.md --index
    expect_in README.md "| 8 | 1 | 3 | 2 | 1 of 1 | 1, 1 | 17 | 3 bugs: 2 new, 1 known. |"
    expect_in README.md "| cases | The sum of the row"
}

test_a_folder_of_devices_opens_with_a_comparison() {
    cp -r "$SHARED/run" a
    result khr.add pass '.via = "emulated"' | save_run all/b '.device += {id: "other-2", emulated: true}'
    mv a all/
    "$WAVECTS" report all --out r.md
    head -n 8 r.md >top
    expect_in top "| test-1.0 | 4 | native | standard | new faults | 1 | 1 | 3 | 1 | 1 of 1 | 1, 1 |"
    expect_in top "| other-2 | 4 | emulated | standard | no faults | 1 |"
    expect_in r.md "## other-2"
}

test_two_runs_of_one_driver_are_told_apart() {
    cp -r "$SHARED/run" before
    "$WAVECTS" report before "$SHARED/run" before --out r.md
    expect_equal "$(grep '^## ' r.md | xargs)" "## test-1.0-before ## test-1.0-run ## test-1.0-before-3"
}

test_an_index_keeps_drivers_that_other_machines_ran() {
    result khr.add pass | save_run other '.device.id = "../other"'
    result khr.add pass | save_run fixed
    "$WAVECTS" report "$SHARED/run" other --out pages/README.md --index
    "$WAVECTS" report fixed --out pages/README.md --index
    expect_equal "$(grep -c '^| \[' pages/README.md)" 2
    expect_in pages/README.md "| [test-1.0](test-1.0.md) | 4 | native | standard | no faults |"
    expect_in pages/other.md "# wavects on other"
    rm pages/other.md
    "$WAVECTS" report fixed --out pages/README.md --index
    expect_not_in pages/README.md "[other]"
}

test_an_index_leads_with_the_bugs_that_have_a_report_beside_it() {
    mkdir -p pages/open
    touch pages/open/aco-find-lsb.md
    "$WAVECTS" report "$SHARED/run" --out pages/README.md --index
    "$WAVECTS" report "$SHARED/run" --out pages/README.md --index
    expect_equal "$(grep -F '](' pages/README.md | cut -d ' ' -f 2 | xargs)" \
        "\`aco-find-lsb\` [test-1.0](test-1.0.md)"
    expect_in pages/README.md "| ACO | radv-22.3.6 | [report](open/aco-find-lsb.md)"
}

test_results_are_published_only_by_a_build_that_names_its_commit() {
    WAVECTS_BINARY=$WAVECTS WAVECTS_RESULTS_DIR=pages run "$ROOT/tools/results" llvmpipe
    expect_status 2
    expect_stderr "names no commit"
}

test_results_are_not_published_from_a_changed_tree() {
    mkdir tools
    cp "$ROOT/tools/results" "$ROOT/tools/setup.sh" tools
    git init -q
    git -c user.name=test -c user.email=test@example.org commit -q --allow-empty -m empty
    WAVECTS_BINARY='' run tools/results llvmpipe
    expect_status 2
    expect_stderr "changes that no commit holds"
}

test_only_a_current_mesas_bugs_are_published_as_open() {
    # It names a commit, runs one case in place of all, and shrinks for no time.
    cat >one-case <<EOF
#!/bin/bash
case \$1 in
--version) echo wavects 0.1.0+abc ;;
run) exec "$WAVECTS" "\$@" pinned.half-minimum-with-nan ;;
repro) exec "$WAVECTS" "\${@/#60/1}" ;;
*) exec "$WAVECTS" "\$@" ;;
esac
EOF
    chmod +x one-case
    use_driver lavapipe
    export WAVECTS_BINARY=$PWD/one-case WAVECTS_RESULTS_DIR=pages
    misbehave "DRIVER_INFO=Mesa 22.3.6"
    "$ROOT/tools/results" llvmpipe
    expect_equal "$(ls pages/open)" ""
    misbehave "DRIVER_INFO=Mesa 26.2.6"
    "$ROOT/tools/results" llvmpipe
    expect_in pages/README.md "[report](open/lavapipe-half-minimum-nan.md)"
    expect_in pages/README.md "[lavapipe-22.3.6]"
}

test_merged_shards_give_the_report_of_a_plain_run() {
    save_shards
    sed -i '1s/"selector":"0"/"selector":"1"/' shards/1/results.jsonl
    for format in md xml csv html; do
        "$WAVECTS" report shards/3 shards/1 shards/2 --out "merged.$format"
        "$WAVECTS" report "$SHARED/run" --out "plain.$format"
        cmp "merged.$format" "plain.$format"
    done
}

test_a_missing_shard_is_noticed() {
    save_shards
    run "$WAVECTS" report shards/1 shards/3 --out r.md
    expect_status 2
    expect_stderr "Shard 2 of 3 is missing"
    expect_in r.md "**Incomplete.** Shard 2 of 3 is missing"
    sed -i '1s/"seed":7/"seed":8/' shards/2/results.jsonl
    run "$WAVECTS" report shards --out r.md
    expect_status 2
    expect_stderr "Shards 1, 3 of 3 are missing. Other shards were not merged: their seed differs."
}

test_shards_that_were_cut_differently_are_not_whole() {
    result khr.a pass | save_run cut/1 '. + {shard: 1, shard_count: 2, selected_count: 3}'
    result khr.b pass | save_run cut/2 '. + {shard: 2, shard_count: 2, selected_count: 3}'
    expect_refusal "cover only 2 of the 3 selected cases" cut --out r.md --check
    sed -i '1s/"shard":/"no_batch":true,&/' cut/2/results.jsonl
    expect_refusal "their choice of --no-batch differs" cut --out r.md --check
    sed -i '1s/"no_batch":true/"validate":true/' cut/2/results.jsonl
    expect_refusal "their choice of --validate differs" cut --out r.md --check
    sed -i '1s/"validate":true/"hlsl_compiler":"dxc"/' cut/2/results.jsonl
    expect_refusal "their HLSL compiler differs" cut --out r.md --check
}

test_a_run_in_a_folder_does_not_hide_those_in_its_subfolders() {
    result khr.a pass | save_run m
    result khr.a fail | save_run m/test-1.0
    run "$WAVECTS" report m --out r.md --check
    expect_status 1
}

test_a_report_replaces_neither_results_nor_somebody_elses_page() {
    cp -r "$SHARED/run" kept
    ln kept/results.jsonl alias.csv
    expect_refusal "is for a run's results" kept --out alias.csv
    cmp kept/results.jsonl "$SHARED/run/results.jsonl"
    echo "# My project" >README.md
    expect_refusal "README.md:1: --index didn't write this line" kept --out README.md --index
    mv README.md test-1.0.md
    expect_refusal "test-1.0.md: --index didn't write this file" kept --out README.md --index
    expect_equal "$(cat ./*.md)" "# My project"
}

test_junit_classes_outlive_a_drivers_version() {
    result khr.a pass | save_run all/a '.device.id = "radv-25.0.7-devel-gfx10.3"'
    result khr.a pass | save_run all/b '.device.id = "lavapipe-22.3.6"'
    result khr.a pass | save_run all/c '.device.id = "lavapipe-25.0.7"'
    "$WAVECTS" report all --out r.xml
    expect_equal "$(grep -oP 'classname="\K[^"]*' r.xml | paste -sd ,)" \
        "radv-gfx10_3 native,lavapipe-22_3_6 native,lavapipe-25_0_7 native"
}

test_a_name_that_looks_like_an_option_stays_a_name() {
    result x fail '.case = "--deqp-case=x"' | save_run odd
    "$WAVECTS" report odd --out r.md
    run xargs "$WAVECTS" < <(sed -n 's/^ *repeat *wavects //p' r.md)
    expect_stderr "no case matches '--deqp-case=x'"
}

test_a_doubled_shard_or_case_is_refused() {
    save_shards
    cp -r shards/2 again
    run "$WAVECTS" report shards again --out r.md
    expect_status 2
    expect_stderr "shard 2 of 3 is given twice: shards/2/results.jsonl and again/results.jsonl"
    result vote.all pass >>shards/1/results.jsonl
    run "$WAVECTS" report shards --out r.md
    expect_status 2
    expect_stderr "case vote.all has two results"
    [[ ! -e r.md ]]
}

test_an_unfinished_run_is_never_shown_as_whole() {
    { result khr.a pass && result khr.b pass; } | save_run cut
    truncate -s -20 cut/results.jsonl
    for format in md xml csv html; do
        run "$WAVECTS" report cut --out "r.$format"
        expect_status 0
        expect_stderr "unfinished: 1 of 2 cases ran"
        expect_match "r.$format" "[Ii]ncomplete"
    done
    expect_in r.md "In the part that ran"
    read_junit r.xml
    expect_stdout "totals 2 0 1 0"
    run "$WAVECTS" report cut --out r.md --check
    expect_status 2
}

test_check_fails_only_on_the_unexpected() {
    run "$WAVECTS" report "$SHARED/run" --out r.md --check
    expect_status 1
    result khr.a fail '.expected = true' | save_run allowed
    "$WAVECTS" report allowed --out r.md --check
}

test_hostile_text_stays_text() {
    save_hostile_run hostile
    for format in md xml csv html; do
        "$WAVECTS" report hostile --out "r.$format"
        expect_not_in "r.$format" $'\e'
    done
    read_junit r.xml
    expect_stdout 'fail: =1+1,</script><script>document.title="owned"</script><img src=x>]]>'
    csv_as_json r.csv | jq -e 'length == 1 and (.[0] | .run == "whole" and
        all(.device, .rule, .message; startswith("\u0027=1+1,</script><script>document.title=\"owned\"")))'
    expect_not_in r.md "<script"
    expect_not_in r.md "<img"
    # shellcheck disable=SC2016 # Markdown, not an expression
    expect_in r.md '\|\`\$(touch owned)\`'\''\[a\](http\://b)'
    expect_not_in r.html '<script>document.title'
}

test_the_repeat_command_gives_a_shell_the_same_words() {
    save_hostile_run hostile
    "$WAVECTS" report hostile --out r.xml
    read_junit r.xml
    local words
    eval "words=($(sed -n 's/^repeat  //p' "$STDOUT"))"
    expect_equal "${words[2]}" "khr.add$HOSTILE"
    expect_equal "${words[-1]}" "$HOSTILE"
    [[ ! -e owned ]]
}

# The sample is a real run. Never regenerate it: it stands for files that users have kept.
test_a_file_of_format_1_still_opens() {
    "$WAVECTS" report "$ROOT/tests/data/results-format-1.jsonl" --out r.md
    expect_in r.md "# wavects on lavapipe-22.3.6"
    expect_in r.md "The driver got 1 of 2 cases wrong."
    expect_in r.md "| amd | lowered | 1 | 0 | 0 | 0 |"
    expect_in r.md "trial 47, subgroup 3; 45 of 1,321 lane results wrong"
    expect_match r.md "0-4 +yes +-nan +false +true"
    expect_in r.md "needs VK_SUBGROUP_FEATURE_CLUSTERED_BIT (1)"
}

test_real_shards_merge_into_the_plain_run() {
    local cases='*.add.reduce.i32.uniform.varying' shard
    "$WAVECTS" run "$cases" --no-batch --out plain
    for shard in 1 2; do
        "$WAVECTS" run "$cases" --no-batch --shard "$shard/2" --out "shards/$shard"
    done
    "$WAVECTS" report shards --out r.xml --check
    read_junit r.xml
    expect_stdout "lowered amd.add.reduce.i32.uniform.varying []"
    run "$WAVECTS" diff plain shards
    expect_status 0
    expect_match "$STDOUT" "^0 broke, 0 fixed, [0-9]+ unchanged$"
}

expect_refusal() {
    run "$WAVECTS" report "${@:2}"
    expect_status 2
    expect_stderr "$1"
}

test_bad_usage_and_bad_input_are_explained() {
    mkdir empty
    result khr.a pass | save_run later '.format = 2'
    printf '{"\xc2\x9b\n' | save_run malformed
    expect_refusal "needs --out" "$SHARED/run"
    expect_refusal "r.pdf: unknown format" "$SHARED/run" --out r.pdf
    expect_refusal "--index needs a Markdown file" "$SHARED/run" --out r.html --index
    expect_refusal "No space left" "$SHARED/run" --out /dev/full --format md
    expect_refusal "nowhere: No such file" nowhere --out r.md
    expect_refusal "empty: no results.jsonl" empty --out r.md
    expect_refusal "results format 2 is later" later --out r.md
    expect_refusal "malformed/results.jsonl:2: not valid JSON" malformed --out r.md
    expect_not_in "$STDERR" $'\xc2\x9b'
}

run_tests
