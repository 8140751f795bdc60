"""Where the frozen app starts."""

import multiprocessing
import os
import sys

# A process that a long forecast starts is this same program. It does its share here, and exits.
multiprocessing.freeze_support()

from ebbtide_gui.startup.main import main  # noqa: E402

if sys.platform == "linux":
    # PyInstaller points this at our libraries. Programs that we start, such as a PDF viewer, must load their own.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # Our own processes must then set it again for themselves.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

sys.exit(main())
