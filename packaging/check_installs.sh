#!/bin/bash
# Install the last commit from a wheel and from a git URL, each outside the checkout, and play the main job with it.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
pip=(venv/bin/python -m pip --quiet --disable-pip-version-check)

install_and_play() {
    "${pip[@]}" install --constraint "$checkout/packaging/constraints.txt" "$1"
    bash "$checkout/packaging/main_job.sh" venv/bin/ebbtide
    # This environment has none of the development tools, so it shows a dependency that was never declared.
    QT_QPA_PLATFORM=offscreen venv/bin/ebbtide --self-test
    "${pip[@]}" uninstall --yes ebbtide
}

git clone --quiet "$checkout" source
"${pip[@]}" wheel --no-deps --wheel-dir wheels ./source
rm -rf source
install_and_play wheels/ebbtide-*.whl
install_and_play "git+file://${checkout// /%20}"
