"""From the command line to an open window."""
