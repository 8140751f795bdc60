#!/bin/bash
# Install the .deb in a bare Debian that has no Python, and open a campaign there in a real X window.
# Usage, as root on Debian: check_deb.sh PACKAGE.deb SCREENSHOT.png
# Needs: debootstrap xvfb xdotool x11-apps netpbm
set -euo pipefail
trap 'echo "The check failed at line $LINENO: $BASH_COMMAND" >&2' ERR

package=$1 screenshot=$2
scratch=$(mktemp -d)
root=$scratch/root
started=()
finish() {
    kill -KILL "${started[@]}" 2>/dev/null || true
    wait 2>/dev/null
    rm -rf --one-file-system "$scratch"
}
trap finish EXIT

# With its own mounts and processes, nothing outlives the command.
inside=(unshare --fork --pid --kill-child --mount-proc="$root/proc"
    env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive chroot "$root")
install=("${inside[@]}" apt-get install --yes --no-install-recommends -o Dpkg::Use-Pty=0)

# shellcheck disable=SC1091
debootstrap --variant=minbase "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$root" >"$scratch/log"
cp "$package" "$root/tmp/ebbtide.deb"
"${install[@]}" /tmp/ebbtide.deb >"$scratch/log"
test -z "$(find "$root/usr/bin" -name 'python*')"

# Depends must cover every bundled library, but for two that Qt does without: GTK's dialogs and CUPS.
# shellcheck disable=SC2016
unmet=$("${inside[@]}" sh -c 'cd /usr/lib/ebbtide/_internal && LD_LIBRARY_PATH=$PWD find . -type f -name "*.so*" \
    ! -name "*gtk3*" ! -name "*cups*" -exec ldd {} + | grep "not found" | sort -u')
echo -n "$unmet"
test -z "$unmet"

"${inside[@]}" useradd --create-home gm
Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
started+=($!)
for _ in {1..100}; do [ -s "$scratch/display" ] || sleep 0.1; done
DISPLAY=:$(cat "$scratch/display")
export DISPLAY
as_gm=("${inside[@]}" runuser --user gm -- env --chdir=/home/gm DISPLAY="$DISPLAY")

"${as_gm[@]}" ebbtide --self-test
"${as_gm[@]}" ebbtide new "My game.ebbtide" --sample

# Open it as a double click does: by its type, through the menu entry.
"${install[@]}" desktop-file-utils libglib2.0-bin shared-mime-info \
    >"$scratch/log"
"${as_gm[@]}" sh -c 'gio open "My game.ebbtide" && sleep 120' &
started+=($!)
window=$(timeout 60 xdotool search --sync --onlyvisible --name 'Sunken Stair.*Ebbtide')
sleep 3
xwd -silent -root | xwdtopnm -quiet | pnmtopng >"$screenshot"
echo "Opened '$(xdotool getwindowname "$window")' with no Python. See $screenshot."
