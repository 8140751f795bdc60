#!/bin/bash
# Under a new Wine, run the self-test and the tests of the parts that touch files, pipes, sockets and printing.
set -euo pipefail
cd "$(dirname "$0")/../.."
unset DISPLAY WAYLAND_DISPLAY

scratch=$(mktemp -d)
finish() {
    # This ends the programs of our own prefix, and no others.
    WINEPREFIX=$scratch/wine/prefix wineserver --kill 2>/dev/null || true
    rm -rf "$scratch" || true
}
trap finish EXIT

timeout 600 bash packaging/wine/set_up.sh "$scratch/wine"
python=("$scratch/wine/run" python)
tests=(-m pytest --quiet -o "cache_dir=Z:$scratch/pytest" tests/core/{cli,exchange,seats,storage} tests/gui/printing)
# These play thousands of fights or moves. They would double the time, and are the same on every system.
tests+=(-k 'not (19_times_in_20 or test_scaling or test_undo_is_exact or everything_that_a_seat_is_offered)')
# Wine on a busy computer can outlast a test's wait for a reply, so what fails is run once more. A fault fails twice.
timeout 1800 "${python[@]}" "${tests[@]}" || timeout 600 "${python[@]}" "${tests[@]}" --last-failed
# This has a deadline of its own, so it comes last, when the modules have been compiled to bytecode.
timeout 600 "${python[@]}" -m ebbtide_gui --self-test
