#!/bin/bash
# The HTML report, in a browser.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/made_up_results.bash"
. "$(dirname "$0")/browser.bash"

mixed_results | save_run "$SHARED/run"

# Two drivers, with enough of everything for each control to appear.
# shellcheck disable=SC2016 # jq's variable
{
    mixed_results
    result khr.mul.reduce.f64.uniform.varying fail '.evidence.rows[2] += {expected: "-1.2345678901234e-105",
        actual: "-9.8765432109876e-105", input: "18446744073709551615"}'
    result codegen.cost.khr-add.reduce.i32 pass "$(cost 64 1234 3)"
    result x skip 'range(40) as $i | .case = "quad.broadcast.const0.u8.loop-return.varying.shape-3x\($i)"'
} | save_run "$SHARED/two/2"
{
    result khr.add.inclusive.i32.branch.varying fail "$(excused_by aco-find-lsb)"
    result khr.add.reduce.i32.uniform.varying fail "$(excused_by aco-find-lsb)"
    result khr.add.reduce.i8.uniform.varying pass
    result khr.min.reduce.i32x2.uniform.varying skip
    result vote.all pass
} | save_run "$SHARED/two/1" '.device.id = "other-2"'

open_report() {
    "$WAVECTS" report "$@" --out report.html
    open_page report.html
}

test_it_opens_with_the_verdict() {
    open_report "$SHARED/run"
    expect_text ".card summary" "3 bugs: 2 new, 1 known. The driver got 3 of 5 cases wrong (1 known, 2 new)."
    click ".card > details:last-child > summary"
    expect_text .card "Test GPU"
    expect_text .card "wavects run --device test-1.0 --seed 7"
    expect_text .features arithmetic
    expect_text header "not Khronos conformance"
    expect_text .panel.lowered amd
    expect_count ".panel.native table" 4
    expect_count "#costs[hidden]" 1
    expect_count ".panel.native .cell" 7
}

test_each_bug_comes_once_with_its_explanation_and_new_ones_first() {
    results_with_bugs | save_run bugs
    open_report bugs
    expect_value "[...document.querySelectorAll('.card h3:has(+ .bugs), h4')].map(title => title.innerText)" \
        "New bugs,sums are exact,Like a known bug: Title of aco-vote-leaves-loop,Known bugs,Title of aco-find-lsb,Title of mine"
    expect_text .bug.of-wrong "Symptom: khr.add gave-zero."
    expect_text ".bug.of-wrong + .bug" "Not excused: it is another version."
    expect_text .bug.of-known "FindLSB gives the lowest set bit"
    expect_text .bug.of-known "fail, crash 3 cases"
    click ".bug.of-known + .bug .members"
    expect_text "#narrowed" "2 cases on test-1.0: Title of mine"
    expect_text ".cases .reason" "Title of aco-find-lsb; Title of mine"
}

# use SELECTOR [KEY]: with the mouse or the keyboard, as $hand says.
use() {
    if [[ $hand == mouse ]]; then
        click "$1"
    else
        tab_to "$1"
        press "${2:-Enter}"
    fi
}

choose_next() {
    use "$1" " "
    press ArrowDown Enter
}

expect_sound_layout() {
    expect_value "probe.layoutFaults()" ""
}

tour_the_bugs() {
    local card=".card:last-child" fold
    use "nav [href=\"#bugs\"]"
    use ".overview li:last-child .driver"
    expect_text :focus test-1.0
    use "$card > summary"
    expect_count ".card[open]" 1
    use "$card > summary"
    for fold in 1 2 3 4; do
        use "$card > details:nth-of-type($fold) > summary"
    done
    expect_text "$card" "summed in single precision"
    use "$card .command button"
    expect_value "probe.find('$card .command button').innerText" Copied
    use "$card .columns details > summary"
    use "$card .columns details + details > summary"
    expect_text "$card" "41: needs shaderInt8"
    expect_sound_layout
    use "$card .members"
    expect_text "#narrowed" "2 cases on test-1.0: sums are exact"
}

tour_a_case() {
    use ".card:last-child .name"
    expect_text "dialog tr.marked" -9.8765432109876e-105
    expect_sound_layout
    use "#close"
    expect_count "dialog[open]" 0
    use ".cases .bare"
    expect_text "#detail-title" khr.add.inclusive.i32.branch.varying
    use "dialog .other .bare"
    expect_text dialog "FindLSB gives the lowest set bit"
    use "dialog .command button"
    expect_text "dialog .command" Copied
    if [[ $hand == mouse ]]; then click_at 2 2; else press Escape; fi
    expect_value "location.hash.includes('case=')" false
}

tour_the_lists() {
    use "nav [href=\"#map\"]"
    use '[title^="khr.add i32, native on other-2"]'
    expect_text "#narrowed" "2 cases on other-2: khr.add i32, native"
    expect_count ".cases .badge.known" 2
    expect_count ".cases .badge" 2
    use "#widen"
    use "#next"
    expect_text "#page-number" "Page 2 of 2"
    use "#previous"
    expect_text "#page-number" "Page 1 of 2"
    expect_sound_layout
    choose_next "#measure"
    expect_text ".costs td.count" 3
    evaluate "probe.aim('.costs td.count'), probe.aim('.cases td')"
}

tour_the_filter() {
    use "#types" " "
    expect_count ".by-type" 0
    choose_next "#via"
    expect_text "#matched" "50 of 51 cases"
    choose_next "#show"
    expect_text "#matched" "8 of 51 cases"
    use "#drivers [value=other-2]" " "
    expect_text "#matched" "7 of 51 cases"
    use "#filter"
    type_text khr.m
    expect_text "#matched" "2 of 51 cases"
    use "#clear"
    expect_text "#matched" "51 of 51 cases"
    expect_value "[...document.querySelectorAll('#search [id], #drivers :not(:checked)[value]')]
        .filter(control => control.value).map(control => control.id)" matched
}

# tour mouse|keyboard WIDTH
tour() {
    hand=$1
    "$WAVECTS" report "$SHARED/two" --out report.html
    open_page report.html "$2"
    use "nav [href=\"#costs\"]"
    expect_text :focus "Code size"
    evaluate "document.querySelector('nav a').focus()"
    use "nav [href=\"#cases\"]"
    expect_text :focus Cases
    evaluate "document.querySelector('nav a').focus()"
    tour_the_bugs
    tour_a_case
    tour_the_lists
    tour_the_filter
    expect_value "probe.unused()" ""
}

test_every_control_by_mouse_on_a_wide_screen() {
    tour mouse 1280
}

test_every_control_by_mouse_on_a_narrow_screen() {
    tour mouse 400
}

test_every_control_by_keyboard_on_a_wide_screen() {
    tour keyboard 1280
}

test_every_control_by_keyboard_on_a_narrow_screen() {
    tour keyboard 400
}

test_the_tour_would_notice_a_fault() {
    echo '<button onclick="missing()">a</button><a href="#b">b</a><p class=count style="width: 1px">1e-05
        <p style="width: 500px; position: fixed; inset: 0 auto auto 30px; margin: 0">cover<hr width=500>' >bad.html
    open_page bad.html 400
    expect_value "probe.layoutFaults()" "it is too wide, 1e-05 is broken"
    run eval '(click a)'
    expect_stderr "is covered"
    run eval '(click button; expect_count button 1)'
    expect_stderr "missing is not defined"
    expect_value "probe.unused()" "a b"
}

test_the_address_survives_a_reload_and_goes_back_and_forward() {
    open_report "$SHARED/two"
    press /
    type_text khr
    expect_text "#matched" "7 of 51"
    type_text .add
    press Enter
    click "#drivers [value=other-2]"
    click .cell.wrong
    click ".cases .bare"
    reload
    expect_text "dialog[open]" khr.add.inclusive.i32.branch.varying
    expect_value "probe.find('#filter').value + ' ' + probe.find('#drivers :checked').value" "khr.add test-1.0"
    evaluate "history.back()"
    expect_count "dialog[open]" 0
    expect_text "#narrowed" "2 cases on test-1.0"
    evaluate "history.go(-3)"
    expect_text "#matched" "51 of 51"
    expect_count "#drivers :checked" 2
    evaluate "history.go(4)"
    expect_text "dialog[open]" khr.add.inclusive.i32.branch.varying
}

test_an_address_from_another_report_does_no_harm() {
    "$WAVECTS" report "$SHARED/two" --out report.html
    open_page 'report.html#show=constructor&via=x&drivers=gone&measure=x&page=-9&of=gone&bug=x&on=other-2&case=vote.all&%'
    expect_text "#matched" "51 of 51"
    expect_count "dialog[open]" 0
    evaluate "location.hash = 'of=other-2&bug=aco-find-lsb&filter=<img src=x>'"
    expect_text "#narrowed" "0 cases on other-2: Title of aco-find-lsb"
    expect_count img 0
}

test_a_skip_or_an_error_is_no_difference() {
    "$WAVECTS" report "$SHARED/two" --out report.html
    open_page 'report.html#show=differences'
    expect_text "#matched" "1 of 51"
    expect_text ".cases tbody" khr.add.reduce.i32.uniform.varying
}

test_the_arrows_reach_cells_that_share_no_row_or_column() {
    local cell
    for cell in add.reduce.i8 max.reduce.f64 min.reduce.u32; do
        result "khr.$cell.uniform.varying" fail
    done | save_run sparse
    open_report sparse
    tab_to .cell
    for cell in Down:max Right:min Down:min Up:max Left:add; do
        press "Arrow${cell%:*}"
        expect_value "document.activeElement.title.slice(4, 7)" "${cell#*:}"
    done
    press ArrowDown Enter
    expect_text "#narrowed" "khr.max f64"
    evaluate "history.back()"
    expect_count ".cell:focus[tabindex=\"0\"][title^=\"khr.max\"]" 1
}

test_the_arrows_keep_their_cell_in_sight_on_a_narrow_screen() {
    local type key
    for type in {i,u}{8,16,32,64} f{16,32,64}; do
        result "amd.write-invocation.const0.$type.uniform.varying" pass
    done | save_run wide
    "$WAVECTS" report wide --out report.html
    open_page report.html 400
    tab_to .cell
    for key in ArrowRight ArrowLeft; do
        for _ in {1..10}; do
            press $key
            evaluate "probe.middle(document.activeElement)"
        done
    done
}

test_a_copied_command_fails_on_its_own_driver() {
    local words
    use_driver swiftshader
    "$WAVECTS" run pinned.all-equal-of-vectors --out swiftshader
    open_report swiftshader
    expect_text .bug "AllEqual compares every component"
    click .name
    click "dialog .command button"
    expect_text "dialog .command" Copied
    value_of "navigator.clipboard.readText()"
    read -ra words <<<"$VALUE"
    use_driver lavapipe swiftshader
    run "$WAVECTS" "${words[@]:1}"
    expect_status 1
    expect_match "$STDOUT" '^Device 1: SwiftShader'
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
    expect_text "#narrowed" "2 cases on test-1.0: khr.add i32, native"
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
    reload
    expect_text "dialog[open]" 'Not excused: =1+1,</script>'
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
    click "#next"
    expect_text "#page-number" "Page 2 of 2,500"
    press /
    type_text n-99990
    press Enter
    tab_to "#case-table button"
    press Enter
    expect_text "dialog figcaption" "Lane 2 got 102"
}

test_a_long_list_of_bugs_is_drawn_on_demand() {
    # shellcheck disable=SC2016 # jq's variable
    result x fail 'range(20) as $n | .case += "\($n)" | .rule += " \($n)"' | save_run many
    open_report many
    expect_count .bug 18
    click ".bugs + details > summary"
    expect_count .bug 20
}

start_browser
run_tests
stop_browser $?
