#!/bin/bash
# The files in examples/, and that no way of sharing out a run changes its verdicts.
. "$(dirname "$0")/lib.sh"
. "$(dirname "$0")/results.bash"

test_shards_under_gnu_parallel_and_any_job_count_give_the_verdicts_of_one_run() {
    local selection=(khr.{add,mul,min,xor}.reduce.{u32,i32}.{uniform,branch,switch,call}.varying --repeats 1) shard
    multiply_wrongly
    run "$WAVECTS" run "${selection[@]}" --jobs 1 --out one
    expect_status 1
    run "$WAVECTS" run "${selection[@]}" --jobs 5 --out five
    expect_equal "$(verdicts five)" "$(verdicts one)"

    export WAVECTS PARALLEL_HOME=$PWD/parallel
    run "$ROOT/examples/parallel.sh" 3 shards "${selection[@]}"
    expect_status 1
    expect_equal "$(verdicts shards/[123])" "$(verdicts one)"
    for shard in 1 2 3; do
        expect_in "shards/$shard/results.jsonl" '"case"'
    done
    expect_in shards/report.html "$MUL"
}

test_actionlint_accepts_the_github_workflow() {
    local tools=${XDG_CACHE_HOME:-$HOME/.cache}/wavects/actionlint
    PATH=$PATH:$tools/bin
    if ! command -v actionlint; then
        command -v micromamba || skip "neither actionlint nor micromamba is installed"
        micromamba create -y -q -p "$tools" -c conda-forge actionlint
    fi
    actionlint "$ROOT/examples/github-actions.yml"
    sed 's/matrix\.shard/matrix.misspelt/' "$ROOT/examples/github-actions.yml" >broken.yml
    run actionlint broken.yml
    expect_status 1
}

run_tests
