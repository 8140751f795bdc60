import sys

from ebbtide_gui.startup.main import main

sys.exit(main())
