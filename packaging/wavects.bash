# shellcheck shell=bash
# Bash completion for wavects. Commands, options and cases come from the binary itself.

_wavects_commands() {
    "$1" --help | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p'
}

# Prints the candidates for the word at the cursor, or fails if that is a path.
_wavects_candidates() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} help value
    if ((COMP_CWORD == 1)); then
        _wavects_commands "$program"
        printf '%s\n' --help --version
        return
    fi
    help=$("$program" "$command" --help) || return 0
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    value=$(sed -n 's/^  \(--[^ ]* [^ ]\+\).*/\1/p' <<<"$help" |
        awk -v option="$previous" '$1 == option { print $2 }')

    case $value in
    *'|'*) tr '|' '\n' <<<"$value" ;;
    *DIR* | *FILE*) return 1 ;;
    ?*) ;;
    *) _wavects_operands "$program" "$word" "$help" ;;
    esac
}

_wavects_operands() {
    local program=$1 word=$2 help=$3
    if [[ $word == -* ]]; then
        sed -n 's/^  \(--[^ ]*\).*/\1/p' <<<"$help"
        echo --help
        return
    fi
    case ${help%%$'\n'*} in
    *COMMAND*) _wavects_commands "$program" ;;
    # There are thousands of cases, so a name is completed one field at a time.
    *PATTERN* | *CASE*)
        "$program" list "$word*" | sed -E "s/^(.{${#word}}[^.]*\.?).*/\1/" | sort -u
        ;;
    *) return 1 ;;
    esac
}

_wavects() {
    local candidates candidate
    COMPREPLY=()
    if ! candidates=$(_wavects_candidates "${1/#\~/$HOME}" "$2" "$3" 2>/dev/null); then
        compopt -o default 2>/dev/null
        return 0
    fi
    while read -r candidate; do
        [[ $candidate && $candidate == "$2"* ]] && COMPREPLY+=("$candidate")
    done <<<"$candidates"
    [[ ${COMPREPLY[0]:-} == *. ]] && compopt -o nospace 2>/dev/null
    return 0
}

complete -F _wavects wavects
