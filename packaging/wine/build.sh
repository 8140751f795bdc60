#!/bin/bash
# Make the frozen Windows app, with its compiled engine, in dist/ebbtide. A release is built on Windows instead.
# Usage: build.sh FOLDER, which set_up.sh has made from this checkout.
set -euo pipefail

compiler=x86_64-w64-mingw32-gcc
if ! command -v $compiler >/dev/null; then
    echo "This needs a C compiler for Windows (apt install gcc-mingw-w64-x86-64-win32)." >&2 && exit 1
fi
folder=$(realpath "${1:?Name the folder that set_up.sh made.}")
cd "$(dirname "$0")/../.."

# mypyc writes C for the version of Python that runs it. Under Wine it would look for Microsoft's compiler.
python=$folder/linux/bin/python
micromamba create --quiet --yes --root-prefix "$folder/mamba" --channel conda-forge --prefix "$folder/linux" python=3.13 pip
"$python" -m pip install --quiet --constraint packaging/constraints.txt msgspec mypy setuptools
# -w: mypyc makes errors of warnings, and this compiler has some for Python's headers.
CC="$compiler -w" CFLAGS="-I$folder/python/include" SETUPTOOLS_EXT_SUFFIX=.cp313-win_amd64.pyd \
    LDSHARED="$compiler -shared -static-libgcc" LDFLAGS="$folder/python/python313.dll" \
    "$python" packaging/compile_engine.py

# Each Python looks for its engine under a name of its own.
name='from ebbtide.compiled import *; print(build_folder(sources()).name, end="")'
mv build/compiled/* "build/compiled/$("$folder/run" python -c "$name")"
"$folder/run" python packaging/native.py --app-only
