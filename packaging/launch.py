"""Where the frozen app starts."""

import os
import sys

from ebbtide_gui.startup.main import main

if sys.platform == "linux":
    # PyInstaller points this at our libraries. Programs that we start, such as a PDF viewer, must load their own.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
