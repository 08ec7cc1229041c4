#!/bin/bash
# Build step: packs the portable archive.
# Usage: archive.sh BINARY MANUAL COMPLETION LICENCE FOLDER_NAME OUT
set -euo pipefail
binary=$1 manual=$2 completion=$3 licence=$4 name=$5 out=$6

needed=$(readelf --dynamic "$binary" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
if grep -vE '^(lib(c|m|dl|pthread|rt)\.so|ld-linux)' <<<"$needed" >&2; then
    echo "$binary is not portable: it needs those libraries beside the C library" >&2
    exit 1
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
install -D "$binary" "$stage/$name/bin/wavects"
install -D -m 644 "$manual" "$stage/$name/share/man/man1/wavects.1"
install -D -m 644 "$completion" "$stage/$name/share/bash-completion/completions/wavects"
install -D -m 644 "$licence" "$stage/$name/share/doc/wavects/LICENSE"

# The licences of the libraries in the binary ask that their notices travel with it.
for package in glslang-dev spirv-tools libvulkan-volk-dev libjansson-dev libyaml-dev libxxhash-dev \
    libpcre2-dev; do
    install -m 644 "/usr/share/doc/$package/copyright" \
        "$stage/$name/share/doc/wavects/${package%-dev}.copyright" ||
        echo "warning: add the notice of $package before you pass the archive on" >&2
done
tar -C "$stage" --sort=name --owner=0 --group=0 -czf "$out" "$name"
