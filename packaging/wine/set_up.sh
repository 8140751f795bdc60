#!/bin/bash
# Put Windows' Python, the pinned libraries and a Wine prefix in a new folder, outside the checkout. It takes 2 GB.
# Usage, on Debian 12 for x86-64: set_up.sh FOLDER
# Afterwards FOLDER/run starts any Windows program, and its Python imports this checkout:
#     FOLDER/run python -m ebbtide_gui --self-test
set -euo pipefail
trap 'echo "Setting up Wine failed at line $LINENO: $BASH_COMMAND" >&2' ERR

fonts=/usr/share/fonts/truetype/dejavu
lacks() { echo "Running under Wine needs $1, and this computer lacks it." >&2 && exit 1; }
[ "$(uname -m)" = x86_64 ] || lacks "an x86-64 processor"
command -v micromamba >/dev/null || lacks "micromamba, to fetch Windows' Python from conda-forge"
command -v wine >/dev/null || lacks "Wine (apt install wine wine64)"
command -v objdump >/dev/null || lacks "binutils (apt install binutils)"
[ -d $fonts ] || lacks "a font (apt install fonts-dejavu-core)"

checkout=$(realpath "$(dirname "$0")/../..")
mkdir "${1:?Name a new folder to set up in.}"
cd "$1"
mkdir home scratch
packages=python/Lib/site-packages
system=prefix/drive_c/windows/system32

for_windows=(micromamba create --quiet --yes --root-prefix "$PWD/scratch/mamba" --platform win-64 --channel conda-forge)
"${for_windows[@]}" --prefix "$PWD/python" python=3.13
"${for_windows[@]}" --prefix "$PWD/scratch/icu" --no-deps icu=78
# The last two are what PyInstaller needs on Windows alone.
python3 -m pip install --quiet --disable-pip-version-check --no-compile --no-deps --target $packages \
    --platform win_amd64 --python-version 3.13 --only-binary=:all: \
    --requirement "$checkout/packaging/constraints.txt" pefile pywin32-ctypes
printf 'Z:%s\n' "$checkout"/{core,gui,resources} >$packages/ebbtide.pth

# Wine 8 aborts in WMI and in CopyFile2. Python has another way to do without each.
rm python/DLLs/_wmi.pyd
echo 'import _winapi; del _winapi.CopyFile2' >$packages/wine.pth

cat >run <<'END'
#!/bin/bash
here=$(realpath "$(dirname "$0")")
export HOME=$here/home WINEPREFIX=$here/prefix WINEPATH="Z:$here/python;Z:$here/python/Library/bin"
export WINEDEBUG=-all LC_ALL=C.UTF-8
# Offer no downloads, add no menu entries, open no debugger after a crash, and prefer two libraries that we supply.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase,mscms=n,b'
# Many tests start another Python, which is several times slower if it must compile every module again.
unset PYTHONDONTWRITEBYTECODE
export PYTHONPYCACHEPREFIX=Z:$here/bytecode
# Wine drops QT_* from the environment, and passes on WINEQT_* in its place.
export WINEQT_QPA_FONTDIR=C:/Windows/Fonts
[ -n "$DISPLAY" ] || export WINEQT_QPA_PLATFORM=offscreen
# Python cannot start under Wine 8 with its output in a file, so it is given a pipe.
set -o pipefail
wine "$@" </dev/null 2>&1 | cat
END
chmod +x run

env -u DISPLAY ./run winecfg -v win10
# Wine must have stopped before its libraries are replaced.
WINEPREFIX=$PWD/prefix wineserver --wait
cp $fonts/*.ttf prefix/drive_c/windows/Fonts/
# Microsoft's own C library comes with Python. Wine's lacks functions that NumPy calls.
cp python/ucrtbase.dll scratch/icu/Library/bin/icu{uc,dt}78.dll $system/

# Make the library $1.dll with no code of its own, from lines of "FUNCTION = LIBRARY.FUNCTION".
forward() {
    { echo "LIBRARY $1.dll" && echo EXPORTS && cat; } >"scratch/$1.def"
    rm -f "$system/$1.dll"
    ld -m i386pep --shared --entry 0 -o "$system/$1.dll" scratch/empty.obj "scratch/$1.def"
}
as -o scratch/empty.o </dev/null
objcopy --output-target pe-x86-64 scratch/empty.o scratch/empty.obj

# Windows 10 has these three, and Wine 8 lacks them. Libraries written in Rust get their random numbers from the first.
echo 'ProcessPrng = advapi32.SystemFunction036' | forward bcryptprimitives
# Qt converts text with the system's ICU, whose functions have no version in their names.
objdump --private-headers $packages/PySide6/Qt6Core.dll |
    awk '/DLL Name/ { icu = ($3 ~ /icu/) } icu && /^\t[0-9a-f]+\t.*(ucnv|UCNV)/ { print $NF " = icuuc78." $NF "_78" }' |
    forward icuuc
# Qt asks for the screen's colour profile. Each of these returns 0, which says that there is none.
printf '%s = kernel32.IsDebuggerPresent\n' \
    CloseColorProfile GetColorProfileFromHandle OpenColorProfileW WcsCreateIccProfile | forward mscms

rm -rf scratch
