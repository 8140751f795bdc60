"""`python3 run.py lint`: every check runs, and any one of them fails the whole."""

import subprocess
import sys

CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])

if __name__ == "__main__":
    failed = [" ".join(check) for check in CHECKS if subprocess.run(check).returncode]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
