"""The command line: `main` runs what `commands` lists, each from a module of its own."""
