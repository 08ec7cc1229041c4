#!/bin/bash
# The HTML report, in a browser and by keyboard alone.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/made_up_results.bash"
. "$(dirname "$0")/browser.bash"

mixed_results | save_run "$SHARED/run"

open_report() {
    "$WAVECTS" report "$@" --out report.html
    open_page report.html
}

test_it_opens_with_the_verdict() {
    open_report "$SHARED/run"
    expect_text ".card summary" "The driver got 3 of 5 cases wrong (1 known, 2 new)."
    expect_text .card "Test GPU"
    expect_text .card "wavects run --device test-1.0 --seed 7"
    expect_text .features arithmetic
    expect_text .causes "sums are exact"
    expect_text header "not Khronos conformance"
    expect_text .panel.lowered amd
    expect_count ".panel.native table" 4
    expect_count "#costs[hidden]" 1
    expect_count ".panel.native .cell" 7
    evaluate "document.querySelector('#by-type').click()"
    expect_count ".panel.native .cell" 5
}

test_the_keyboard_leads_from_the_heat_map_to_a_lane() {
    open_report "$SHARED/run"
    press /
    tab_to .cell
    expect_text :focus "–"
    press ArrowRight ArrowDown
    expect_text :focus "◆ 1"
    press ArrowUp
    expect_text :focus "✕ 1"
    press Enter
    expect_text "#narrowed" "2 cases of khr.add i32, native"
    tab_to "#case-table button"
    press Enter
    expect_text "dialog[open]" "khr.add.inclusive.i32.branch.varying"
    expect_text "dialog figcaption" "Active mask 0x5. Lane 2 got 102; expected 3."
    expect_text "dialog tr.marked" $'3\t102\t✕ wrong'
    expect_count "dialog .lane.inactive" 2
    press Escape
    expect_count "dialog[open]" 0
    expect_text :focus fail
}

test_the_filter_takes_words_and_globs() {
    open_report "$SHARED/run"
    press /
    type_text 'khr.*.varying i32 !min'
    press Enter
    expect_text "#matched" "2 of 9 cases"
    expect_count .cell 1
    type_text ' nothing'
    press Enter
    expect_text "#case-table" "No case matches"
}

test_drivers_and_code_sizes_stand_side_by_side() {
    local target compiler generation instructions status
    for target in "aco gfx10 20 pass" "llvm gfx9 36 fail" "aco gfx9 30 pass"; do
        read -r compiler generation instructions status <<<"$target"
        {
            result codegen.cost.khr-add.reduce.i32 pass ".via = \"emulated\" | $(cost 64 "$instructions" 3)"
            result khr.add.reduce.i32.uniform.varying "$status" '.via = "emulated"'
        } | save_run "all/$compiler-$generation" \
            ".device += {id: \"$compiler-$generation\", selector: \"$compiler:$generation\", emulated: true}"
    done
    open_report all
    expect_count ".card .tag" 3
    expect_count ".panel.emulated .cell" 6
    expect_text ".costs thead" $'gfx9 wave64\tgfx10 wave64\nshader\taco\tllvm\taco'
    expect_text ".costs tbody" $'khr-add.reduce.i32\t30\t36\t20'
    expect_text .least 20
    press / Tab ArrowDown ArrowDown
    expect_text "#matched" "1 of 2 cases"
}

test_an_unfinished_run_says_so_first() {
    save_run nothing '.case_count = 5' </dev/null
    open_report nothing
    expect_text ".card summary" incomplete
    expect_text .gap "0 of 5 cases ran"
}

test_hostile_text_stays_text() {
    save_hostile_run hostile
    open_report hostile
    tab_to .name
    press Enter
    expect_text "dialog pre" '</script><script>document.title="owned"</script><img src=x>'
    expect_text "dialog pre" '\x1b[2J\x07'
    expect_count img 0
    expect_count script 2
}

test_a_hundred_thousand_cases_stay_usable() {
    jq -nc --argjson pass "$(result x pass)" --argjson fail "$(result x fail)" '
        range(100000) as $i | if $i % 10 == 0 then $fail else $pass end
        | .case = "khr.op\($i % 50).reduce.\(["i8", "u32", "f64x2"][$i % 3]).uniform.varying.n-\($i)"' | save_run large
    open_report large
    expect_text ".card summary" "10,000 of 100,000 cases wrong"
    expect_count "#case-table tbody tr" 40
    evaluate "document.querySelector('#next').focus()"
    press Enter
    expect_text "#page" "Page 2 of 2,500"
    press /
    type_text n-99990
    press Enter
    tab_to "#case-table button"
    press Enter
    expect_text "dialog figcaption" "Lane 2 got 102"
}

start_browser
run_tests
stop_browser $?
