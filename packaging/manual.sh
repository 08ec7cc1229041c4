#!/bin/bash
# Build step: prints the manual page. Its commands are made from the binary's own --help, so the two
# can't disagree. Usage: manual.sh TEMPLATE BINARY
set -euo pipefail
template=$1 binary=$2

help_to_roff() {
    sed -E 's/\\/\\e/g; s/-/\\-/g; s/'\''/\\(aq/g; s/^( *)\./\1\\\&./' | awk '
        sub(/^Usage: /, "")  { print ".SS " $0; next }
        /^$/                 { print ".PP"; next }
        /^Options:$/         { next }
        /^Examples:$/        { examples = 1; next }
        examples && sub(/^  # /, "") { print ".PP\n" $0 ":"; next }
        examples             { sub(/^ +/, ""); print ".RS\n.EX\n" $0 "\n.EE\n.RE"; next }
        match($0, /^  \\-\\-[^ ]+ [^ ]*/) {
            print ".TP\n\\fB" $1 "\\fR" substr($0, 3 + length($1), RLENGTH - 2 - length($1))
            $0 = substr($0, RLENGTH + 1)
        }
        { sub(/^ +/, "") }
        length($0)'
}

commands=$("$binary" --help | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p')
sed "/^@COMMANDS@$/,\$d; s/@VERSION@/$("$binary" --version | head -n 1)/" "$template"
for command in $commands; do
    "$binary" "$command" --help | help_to_roff
done
sed '1,/^@COMMANDS@$/d' "$template"
