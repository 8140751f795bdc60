"""What Qt needs from Linux and does not bring with it. `run.py` reads this before anything is installed."""

# These bring in the rest.
DEBIAN = (
    *("libdbus-1-3", "libegl1", "libfontconfig1", "libgl1", "libglib2.0-0", "libwayland-cursor0"),
    *("libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-shape0", "libxkbcommon-x11-0"),
)
HINT = f"On Debian or Ubuntu, Qt's libraries are installed by: sudo apt-get install {' '.join(DEBIAN)}"
