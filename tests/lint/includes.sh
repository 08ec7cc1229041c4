#!/bin/bash
# Usage: includes.sh SRC. Prints each #include that runs against the layers, and each cycle of
# includes between files, and then fails.
# The layers are the folders of SRC, in the order of its meson.build.
set -u
cd "$1" || exit 2
declare -A rank=()
while IFS=: read -r line folder; do
    rank[$folder]=$line
done < <(grep -noP "^subdir\('\K[^']+" meson.build)

# violation FILE HEADER
violation() {
    local from=${1%%/*} to=${2%%/*}
    case $2 in
    *../*) echo "name it from src/" ;;
    volk.h | vulkan/*) [[ $1 == target/vulkan/* ]] || echo "only target/vulkan may use Vulkan" ;;
    glslang/* | spirv-tools/*) [[ $from == shader ]] || echo "only shader may use $to" ;;
    esac
    if [[ ! -v rank[$from] ]]; then
        echo "$from is not in meson.build"
    elif [[ ! -v rank[$to] || $from == "$to" ]]; then
        return
    elif ((rank[$to] > rank[$from])) || [[ $from == target && $to != base && $to != amdgpu ]]; then
        echo "$from may not use $to"
    fi
}

# Each line names a unit and one that it includes. x.c and x.h are one unit, x.
unit_edges() {
    grep -roP '^\s*#\s*include\s*"\K[^"]+' -- */ | sed -E 's/\.[a-z]+:/ /; s/\.h$//'
}

status=0
while IFS=: read -r file line header; do
    reason=$(violation "$file" "$header")
    if [[ $reason ]]; then
        echo "$file:$line: $header: $reason"
        status=1
    fi
done < <(grep -rnoP '^\s*#\s*include\s*["<]\K[^">]+' -- */)
if ! loops=$(unit_edges | LC_ALL=C tsort 2>&1 >/dev/null); then
    sed -E 's/.*input contains a loop:/these include each other:/; s/^tsort: /    /' <<<"$loops"
    status=1
fi
exit "$status"
