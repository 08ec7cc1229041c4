# shellcheck shell=bash
# Debian's packages of Mesa, for tools/with-mesa. They are unpacked into a folder and never
# installed, so this needs no root and leaves the system's apt as it was. The folder holds:
#
#     usr/      the packages' files
#     lib       a link to their libraries
#     ld.so     a link to their dynamic loader, if they bring their own glibc
#     layers/   the manifest of their validation layer, if they bring one

die() {
    echo "with-mesa: $*" >&2
    exit 2
}

# check_installed_mesa VERSION
check_installed_mesa() {
    local found
    found=$(dpkg-query -W -f '${db:Status-Status} ${Version}' \
        "mesa-vulkan-drivers:$(dpkg --print-architecture)" 2>/dev/null)
    [[ $found == "installed $1".* ]] ||
        die "Mesa $1 is Debian 12's own mesa-vulkan-drivers; here that is ${found:-not installed}"
}

# Until apt has fetched its lists it can't tell Debian's archive from others, except by the suite.
debian_mirror() {
    # shellcheck disable=SC2016 # apt expands it
    local query=(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages')
    {
        "${query[@]}" 'Label: Debian' 'Codename: bookworm'
        "${query[@]}" --no-release-info 'Release: bookworm' 'Component: main'
    } | grep -m 1 .
}

# private_apt apt-get|apt-cache ARGUMENT...: with the system's proxies, but with the sources, lists
# and downloads of the current folder, and as if nothing were installed.
private_apt() {
    "$1" -qq -c apt.conf -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Cache="$PWD" \
        -o Dir::State="$PWD" -o Dir::State::Lists="$PWD/lists" \
        -o Dir::State::status="$PWD/status" -o Dir::Cache::Archives="$PWD/archives" "${@:2}"
}

# read_suite SUITE
read_suite() {
    local mirror keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    mirror=$(debian_mirror) || die "apt has no source for Debian 12's main archive"
    mkdir -p lists/partial archives/partial && touch status || exit 2
    echo "deb [arch=$(dpkg --print-architecture) signed-by=$keyring] $mirror $1 main" >sources.list
    printf '%s\n' '#clear APT::Update;' '#clear APT::Default-Release;' \
        'Dir::Etc::SourceParts "/dev/null";' 'Dir::Etc::Preferences "/dev/null";' \
        'Dir::Etc::PreferencesParts "/dev/null";' 'Acquire::Languages "none";' \
        'Acquire::Retries "3";' >apt.conf
    private_apt apt-get update --error-on=any || die "$mirror gave no signed list of $1"
}

# download_mesa VERSION: into archives/.
download_mesa() {
    local suite=unstable found packages=(mesa-vulkan-drivers mesa-drm-shim)
    [[ $1 != 25 ]] || suite=bookworm-backports
    read_suite "$suite"
    found=$(private_apt apt-cache show --no-all-versions "${packages[0]}" | sed -n 's/^Version: //p')
    [[ $found == "$1".* ]] || die "Debian's $suite no longer has Mesa $1, but ${found:-none}"
    echo "with-mesa: downloading Mesa $found from $suite"
    if [[ $1 == 25 ]]; then
        # It needs the same libraries as Debian 12's own Mesa, but a newer libdrm.
        private_apt apt-get download "${packages[@]}" libdrm2 libdrm-amdgpu1 && mv ./*.deb archives
    else
        private_apt apt-get install -y --download-only --no-install-recommends "${packages[@]}" \
            vulkan-validationlayers patchelf
    fi || die "the packages of Mesa $found could not be downloaded"
}

# Manifests that name a library without its folder would have a program that lacks the library
# path load the system's Mesa, and say nothing.
name_libraries_in_full() {
    sed -i -E 's|("library_path" *: *")([^"]*/)?|\1../../../../lib/|' usr/share/vulkan/icd.d/*.json
}

# A library with a search path of its own, such as LLVM's, would ignore the program's.
prepare_own_glibc() {
    local library patchelf=(./ld.so --library-path lib usr/bin/patchelf)
    ln -s lib/ld-linux*.so.* ld.so && mkdir layers &&
        cp usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json layers || return 1
    for library in lib/*.so*; do
        if [[ ! -L $library && -n $("${patchelf[@]}" --print-rpath "$library") ]]; then
            "${patchelf[@]}" --remove-rpath "$library" || return 1
        fi
    done
}

# unpack_mesa: from archives/ into root/.
unpack_mesa() (
    printf '%s\0' archives/*.deb | xargs -0 -I '{}' dpkg-deb -x '{}' root && cd root &&
        ln -s "$(dirname usr/lib/*/libvulkan_lvp.so)" lib && name_libraries_in_full &&
        if [[ -e lib/libc.so.6 ]]; then prepare_own_glibc; fi
)

# provide_mesa VERSION FOLDER: one caller at a time. The folder appears whole or not at all.
provide_mesa() {
    local work=$2.partial
    [[ -d $2 ]] && return 0
    { mkdir -p "${2%/*}" && touch "$2.lock"; } || die "can't write to ${2%/*}; see WAVECTS_MESA_DIR"
    (
        flock 9 || exit 2
        [[ -d $2 ]] && exit 0
        echo "with-mesa: setting up Mesa $1 in $2"
        trap 'rm -rf "$work"' EXIT
        rm -rf "$work" && mkdir "$work" && cd "$work" || exit 2
        download_mesa "$1"
        unpack_mesa || die "the packages of Mesa $1 could not be unpacked"
        mv root "$2"
    ) >&2 </dev/null 9>>"$2.lock" || exit 2
}
