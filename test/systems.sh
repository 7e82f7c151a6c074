#!/bin/sh
# Builds and tests a copy of the work tree on systems that CI does not have. ./dev systems runs it.
# Usage: systems.sh NEWEST_LLVM [debian|llvm]...
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo

require() {
  command -v "$1" >/dev/null || [ -x "/usr/sbin/$1" ] || { echo "systems: install $1" >&2 && exit 1; }
}

copy_tree() {
  mkdir "$work/checkout"
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -c -T - | tar -C "$work/checkout" -x
}

# Its mounts and its processes end with the command.
in_chroot() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  $sudo unshare --mount --pid --fork sh -ec '
    mount --bind "$0" "$0"
    mount --mkdir --bind "$0/../checkout" "$0/checkout"
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    exec chroot "$0" env -i PATH=/usr/sbin:/usr/bin HOME=/root sh -ec "cd /checkout; $1"' \
    "$work/debian" "$1"
}

# The README's two commands on Debian's stable release, from this machine's mirror if it has one.
# Then the package must pass lintian, and work once installed.
try_debian() {
  require debootstrap
  # shellcheck disable=SC2016 # apt expands it.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
  $sudo debootstrap --variant=minbase stable "$work/debian" ${mirror:+"$mirror"}
  in_chroot '
    grep PRETTY_NAME /etc/os-release
    ./dev run docs/examples/tree.rc docs
    ./dev test
    (cd build && cpack)
    apt-get -qy --no-install-recommends install lintian ./build/rcc_*.deb
    lintian --fail-on error,warning build/rcc_*.deb
    rcc run docs/examples/hello.rc'
}

# The newest LLVM that rcc knows, from conda-forge, as both compiler and library.
try_llvm() {
  require micromamba
  micromamba create -qy -p "$work/llvm" -c conda-forge "clangdev=$newest" "lld=$newest" lit
  # Without these, Clang uses the system's C and C++ libraries, as a distribution's does.
  rm -r "$work"/llvm/bin/*.cfg "$work/llvm/lib/gcc" "$work"/llvm/*-conda-linux-gnu
  LLVM_ROOT=$work/llvm CC=$work/llvm/bin/clang CXX=$work/llvm/bin/clang++ \
    "$work/checkout/dev" test -DRCC_WERROR=ON
}

newest=$1
shift
[ $# -gt 0 ] || set -- debian llvm
for system; do
  case $system in
    debian | llvm) ;;
    *) echo "systems: $system is neither debian nor llvm" >&2 && exit 2 ;;
  esac
  work=$(mktemp -d "${TMPDIR:-/var/tmp}/rcc-$system.XXXXXX")
  echo "systems: trying $system in $work, which is kept if it fails"
  copy_tree
  "try_$system"
  $sudo rm -rf --one-file-system "$work"
  echo "systems: $system passed"
done
