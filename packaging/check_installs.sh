#!/bin/bash
# Install the last commit from a wheel and from a git URL, each outside the checkout, and play the main job with it.
# The wheel must be compiled. The second install is given no compiler, and must run all the same.
# Then run the tests of the core on an install without the pinned versions.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
pip=(venv/bin/python -m pip --quiet --disable-pip-version-check)

install_and_play() {
    "${pip[@]}" install --constraint "$checkout/packaging/constraints.txt" "$1"
    venv/bin/ebbtide --version | grep --fixed-strings "(engine $2)"
    bash "$checkout/packaging/main_job.sh" venv/bin/ebbtide
    # This environment has none of the development tools, so it shows a dependency that was never declared.
    QT_QPA_PLATFORM=offscreen venv/bin/ebbtide --self-test
    "${pip[@]}" uninstall --yes ebbtide
}

git clone --quiet "$checkout" source
"${pip[@]}" wheel --no-deps --wheel-dir wheels ./source
mv source moved
install_and_play wheels/ebbtide-*.whl compiled
CC=no-such-compiler install_and_play "git+file://${checkout// /%20}" "not compiled"

# `pip install` takes the newest libraries and not our pins, so the core's tests must pass on those too.
python3 -m venv unpinned
wheels=(wheels/ebbtide-*.whl)
unpinned/bin/python -m pip --quiet --disable-pip-version-check install "${wheels[0]}[test]"
cd moved
../unpinned/bin/python -m pytest --quiet --numprocesses auto tests/core
