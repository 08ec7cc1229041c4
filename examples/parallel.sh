#!/bin/bash
# Runs N shards at once with GNU parallel, then merges them into DIR/report.html.
# Usage: parallel.sh N DIR [ARGUMENT OF wavects run...]
# Running it again completes an interrupted run.
set -u
count=${1:?the number of shards} out=${2:?a folder for the results}
shift 2
wavects=${WAVECTS:-wavects}

status=0
seq "$count" | parallel --quote --tag -I @SHARD@ \
    "$wavects" run --shard "@SHARD@/$count" --out "$out/@SHARD@" --jobs 1 --resume "$@" || status=1
"$wavects" report "$out"/*/ --out "$out/report.html" || status=$?
exit "$status"
