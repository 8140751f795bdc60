"""Everything that faces a person: the window and the command line."""

import gc

# The core's code stays for good, and collecting while it loads would take a tenth of the launch.
gc.disable()
import ebbtide  # noqa: E402, F401

gc.freeze()
gc.enable()
