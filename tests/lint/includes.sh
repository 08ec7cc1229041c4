#!/bin/bash
# Usage: includes.sh SRC. Prints each #include that runs against the layers, and then fails.
# The layers are the folders of SRC, in the order of its meson.build.
set -u
cd "$1" || exit 2
declare -A rank=()
while IFS=: read -r line folder; do
    rank[$folder]=$line
done < <(grep -noP "^subdir\('\K[^']+" meson.build)

# objection FILE HEADER
objection() {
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
    elif ((rank[$to] > rank[$from])) || [[ $from == target && $to != base ]]; then
        echo "$from may not use $to"
    fi
}

status=0
while IFS=: read -r file line header; do
    reason=$(objection "$file" "$header")
    if [[ $reason ]]; then
        echo "$file:$line: $header: $reason"
        status=1
    fi
done < <(grep -rnoP '^\s*#\s*include\s*["<]\K[^">]+' -- */)
exit "$status"
