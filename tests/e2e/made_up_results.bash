# Made-up results for the tests of reports, which need outcomes that no real driver gives on demand.

# result NAME STATUS [JQ_FILTER]: one case's line.
result() {
    jq -nc --arg name "$1" --arg status "$2" '
        {case: $name, status: $status, lanes: 64, via: "native", size: 4, seconds: 0.25}
        | if $status == "skip" then .lanes = 0 | .message = "needs shaderInt8"
          elif $status == "fail" then . + {blame: "driver", rule: "sums are exact", wrong_lanes: 1,
            evidence: {trial: 3, rows: [
              {lane: 0, active: true, input: "1", expected: "1", actual: "1"},
              {lane: 1, active: false, input: "99"},
              {lane: 2, active: true, input: "2", expected: "3", actual: "102", wrong: true},
              {lane: 3, active: false, input: "98"}]}}
          else . end | '"${3:-.}"
}

# save_run FOLDER [JQ_FILTER]: a finished run of the lines on standard input. The filter changes
# its header.
save_run() {
    mkdir -p "$1"
    local lines
    lines=$(cat)
    jq -nc --argjson count "$(grep -c . <<<"$lines")" '
        {format: 1, seed: 7, depth: "standard", selection: "digest", case_count: $count,
         device: {name: "Test GPU", id: "test-1.0", selector: "0", default_size: 4,
                  features: ["VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"]}} | '"${2:-.}" >"$1/results.jsonl"
    printf '%s\n' "$lines" >>"$1/results.jsonl"
}

# cost SIZE INSTRUCTIONS VGPRS: a filter for `result`.
cost() {
    echo ".sizes += [{size: $1, status: \"pass\", cost: {instructions: $2, vgprs: $3, sgprs: 8}}]"
}

# excused_by ID... and resembling ID: filters for `result`.
excused_by() {
    local id
    for id; do
        printf '.bugs += [{id: "%s", title: "Title of %s"}] | ' "$id" "$id"
    done
    echo '.known = true'
}

resembling() {
    echo ".resembles = [{id: \"$1\", title: \"Title of $1\", why_not: \"it is another version\"}]"
}

# One rule is broken by three bugs, and one bug shows in three ways. aco-find-lsb is built in.
results_with_bugs() {
    result khr.add.reduce.i32.uniform.varying fail "$(excused_by aco-find-lsb)"
    result khr.add.reduce.u32.uniform.varying crash "$(excused_by aco-find-lsb)"
    result khr.add.reduce.f32.uniform.varying fail "$(excused_by aco-find-lsb mine) | .batch = [.case, \"b\"]"
    result khr.min.reduce.i32.uniform.varying fail "$(excused_by mine)"
    result khr.max.reduce.i32.uniform.varying fail "$(resembling aco-vote-leaves-loop)"
    result context.add-inclusive.u32x2.from-negate fail '.symptoms = ["khr.add gave-zero"]'
}

# One case of each kind.
mixed_results() {
    result khr.add.reduce.i32.uniform.varying pass
    result khr.add.inclusive.i32.branch.varying fail
    result khr.add.reduce.i8.uniform.varying skip
    result khr.add.reduce.f64.uniform.varying warn '.rule = "summed in single precision"'
    result khr.min.reduce.i32x2.uniform.varying fail '.known = true'
    result shuffle.xor.u16.branch crash '.blame = "driver" | .message = "SIGSEGV" | .driver_output = "assertion failed"'
    result amd.add.reduce.i32.uniform.varying fail '.via = "lowered"'
    result hlsl.sum.i32 fail '.blame = "frontend"'
    result vote.all error '.message = "unknown instruction"'
}

# Every string of the run holds markup, quotes, control bytes and a formula.
save_hostile_run() {
    # shellcheck disable=SC2016 # the command must stay unexpanded
    export HOSTILE='=1+1,</script><script>document.title="owned"</script><img src=x>]]>|`$(touch owned)`'\''[a](http://b){{data}}'$'\e[2J\a\r\n# end'
    result khr.add fail '.resembles = [{id: env.HOSTILE, title: env.HOSTILE, why_not: env.HOSTILE}]
        | .case += env.HOSTILE | .rule = env.HOSTILE | .message = env.HOSTILE
        | .driver_output = env.HOSTILE | .evidence.where = env.HOSTILE | .evidence.rows[2].actual = env.HOSTILE' |
        save_run "$1" '(.device["name", "id", "driver_info"], .depth, .started, .cases_folder) = env.HOSTILE'
}
