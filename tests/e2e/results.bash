# shellcheck shell=bash
# What the tests of `wavects run` share. Source it after lib.sh.

# Seven cases that share one shader, and the opcodes by which the layer picks on them.
FEW=(khr.{add,mul,min,max,and,or,xor}.reduce.u32.uniform.varying)
MUL=khr.mul.reduce.u32.uniform.varying XOR=khr.xor.reduce.u32.uniform.varying
OP_IADD=349 OP_IMUL=351 OP_XOR=361
export FEW MUL XOR OP_IADD OP_IMUL OP_XOR

# verdicts DIR...: a line for each case, sorted.
verdicts() {
    jq -r 'select(.case) | "\(.case) \(.status) \(.lanes) \(.wrong_lanes)"' "${@/%//results.jsonl}" | sort
}

# field DIR CASE JQ_FILTER
field() {
    jq -r --arg name "$2" "select(.case == \$name) | $3" "$1/results.jsonl"
}

# expect_only DIR STATUS CASE...: all of FEW have a result; these have the status, and the rest pass.
expect_only() {
    local folder=$1 status=$2
    shift 2
    expect_equal "$(verdicts "$folder" | wc -l)" "${#FEW[@]}"
    expect_equal "$(verdicts "$folder" | awk '$2 != "pass" { print $1, $2 }')" \
        "$(printf "%s $status\n" "$@" | sort)"
}

multiply_wrongly() {
    misbehave FAULT=wrong "OPCODE=$OP_IMUL" "REPLACEMENT=$OP_IADD"
}
