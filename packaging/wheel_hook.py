"""Hatch's build hook, which adds the manual and the compiled engine. Without a compiler, the wheel is plain Python."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileEngine(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install is a checkout, which finds its own manual and its own build.
        if version == "editable":
            return
        for name in ("README.md", "docs"):
            build_data["force_include"][str(Path(self.root, name))] = f"ebbtide_resources/manual/{name}"
        try:
            folder = runpy.run_path(str(Path(self.root, "packaging/compile_engine.py")))["compile_engine"]()
        except SystemExit as failure:
            self.app.display_warning(f"The engine was not compiled, so forecasts will be slower: {failure}")
            return
        files = (path for path in folder.rglob("*") if path.is_file())
        build_data["force_include"] |= {str(path): path.relative_to(folder).as_posix() for path in files}
        build_data.update(pure_python=False, infer_tag=True)
