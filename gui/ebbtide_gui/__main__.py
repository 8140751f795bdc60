import sys

from ebbtide_gui.cli import main

sys.exit(main())
