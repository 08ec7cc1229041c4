#!/bin/bash
# Usage: type_names.sh SRC. Prints each type name that is defined twice, and then fails.
# It reads code as clang-format leaves it. `typedef struct X X;` defines nothing.
set -u
cd "$1" || exit 2

# shellcheck disable=SC2016 # the dollars are awk's
find . -name '*.[ch]' -printf '%P\0' | LC_ALL=C sort -z | xargs -0 awk '
    function define(name, here) {
        here = FILENAME ":" FNR
        if (name in defined) {
            print here ": " name " is also defined at " defined[name]
            status = 1
        } else {
            defined[name] = here
        }
    }
    function last_word(text) {
        sub(/[^A-Za-z0-9_]*$/, "", text)
        sub(/.*[^A-Za-z0-9_]/, "", text)
        return text
    }
    /^typedef .*\{/ { in_typedef = 1 }
    in_typedef && /^(typedef .*)?\} [A-Za-z0-9_]+;/ {
        sub(/; *(\/\*.*)?$/, "")
        define(last_word($0))
        in_typedef = 0
        next
    }
    /^(struct|union|enum) [A-Za-z0-9_]+ \{/ { define($2) }
    /^typedef / && !in_typedef && !(NF == 4 && $3 ";" == $4) {
        if (match($0, /\(\*[A-Za-z0-9_]+\)/))
            $0 = substr($0, RSTART, RLENGTH)
        else
            sub(/[[(;].*/, "")
        define(last_word($0))
    }
    END { exit status }' || exit 1
