#!/bin/bash
# ./wavects, on a one-file stand-in for the project, and with stand-ins for the package tools.
. "$(dirname "$0")/lib.sh"

# mock NAME BODY
mock() {
    printf '#!/bin/bash\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

write_main() {
    echo "int puts(const char *); int main(int n, char **v) { puts(\"$1\"); puts(v[n - 1]); }" \
        >"check out/src/cli/main.c"
}

# A checkout, on a machine that lacks the packages named.
set_up() {
    mkdir -p bin "check out"/{tools,src/cli}
    cp "$ROOT/wavects" "check out"
    cp "$ROOT"/tools/{setup.sh,packages.txt} "check out/tools"
    echo "OS_RELEASE='$PWD/os-release'" >>"check out/tools/setup.sh"
    echo ID=debian >os-release
    printf "project('toy', 'c')\nsubdir('src/cli')\n" >"check out/meson.build"
    echo "executable('wavects', 'main.c')" >"check out/src/cli/meson.build"
    write_main first
    awk -v lacks=" $* " '!index(lacks, " " $2 " ") { print "installed", $2 }' \
        "$ROOT/tools/packages.txt" >installed
    mock dpkg-query "cat '$PWD/installed'"
    mock apt-get "echo \"\$*\" | tee -a '$PWD/apt.log'"
    mock apt-cache "[[ \$2 != \${UNKNOWN_TO_APT:-} ]]"
    mock sudo "echo sudo >>'$PWD/apt.log'; exec \"\$@\""
    mock id "echo 1000"
    PATH=$PWD/bin:$PATH
    unset CI
}

# Stops the launcher once it has dealt with packages.
without_meson() {
    mock meson "echo no volk here; exit 1"
}

test_it_builds_when_stale_and_keeps_standard_output_clean() {
    set_up
    run "check out/wavects" "a b"
    expect_status 0
    expect_equal "$(<"$STDOUT")" $'first\na b'
    expect_stderr building

    ln -s "check out/wavects" link
    run ./link again
    expect_equal "$(cat "$STDOUT" "$STDERR")" $'first\nagain'

    write_main second
    run ./link
    expect_stdout second

    echo "not C" >"check out/src/cli/main.c"
    run ./link
    expect_status 2
    expect_equal "$(<"$STDOUT")" ""
}

test_two_at_once_build_once() {
    set_up
    "check out/wavects" one >one.out 2>one.err &
    "check out/wavects" two >two.out 2>two.err
    wait $!
    expect_equal "$(cat one.out two.out)" $'first\none\nfirst\ntwo'
    expect_equal "$(cat one.err two.err | grep -c 'wavects: building')" 1
}

test_a_copied_checkout_builds_its_own_sources() {
    set_up
    run "check out/wavects"
    cp -a "check out" copy
    sed -i s/first/copied/ copy/src/cli/main.c
    rm -r "check out"
    touch copy/meson.build
    run copy/wavects
    expect_stdout copied
}

test_root_and_CI_install_what_is_missing_unasked() {
    set_up glslang-dev libyaml-dev shellcheck
    without_meson
    CI=true run "check out/wavects"
    expect_stderr "missing: glslang-dev libyaml-dev"
    expect_match apt.log "install .* glslang-dev libyaml-dev$"
    expect_in apt.log sudo
    expect_equal "$(<"$STDOUT")" ""

    rm apt.log
    mock id "echo 0"
    run "check out/wavects"
    expect_in apt.log glslang-dev
    expect_not_in apt.log sudo
}

test_a_user_is_asked_first() {
    set_up glslang-dev
    without_meson
    run "check out/wavects" <<<y
    expect_stderr "sudo apt-get install glslang-dev"
    run script -qc "'check out/wavects'" /dev/null <<<n
    expect_stdout "[y/N]"
    [[ ! -e apt.log ]] || fail "it installed without leave"
    run script -qc "'check out/wavects'" /dev/null <<<y
    expect_in apt.log glslang-dev
}

test_a_relative_of_debian_says_what_it_installs_and_passes_over_what_it_lacks() {
    set_up glslang-dev libvulkan-volk-dev
    without_meson
    printf '%s\n' ID=pop 'ID_LIKE="ubuntu debian"' >os-release
    CI=true UNKNOWN_TO_APT=libvulkan-volk-dev run "check out/wavects"
    expect_stderr "apt has no package libvulkan-volk-dev"
    expect_match <(grep -A 1 "installing these.*: glslang-dev$" "$STDERR") " install .* glslang-dev$"
}

test_dnf_and_pacman_get_one_command() {
    set_up glslang-dev
    without_meson
    echo ID=fedora >os-release
    CI=true run "check out/wavects"
    expect_status 2
    expect_match "$STDERR" "^  sudo dnf install gcc .* glslang-devel .* mesa-vulkan-drivers$"
    printf '%s\n' ID=manjaro ID_LIKE=arch >os-release
    CI=true run "check out/wavects"
    expect_match "$STDERR" "^  sudo pacman -S --needed gcc .* vulkan-radeon$"
    [[ ! -e apt.log ]] || fail "it called apt-get"
}

test_other_systems_get_a_list() {
    set_up glslang-dev
    without_meson
    echo ID=gentoo >os-release
    CI=true run "check out/wavects"
    expect_status 2
    expect_stderr "no volk here"
    expect_match "$STDERR" "libjansson-dev +Jansson"
    [[ ! -e apt.log ]] || fail "it called apt-get"
}

run_tests
