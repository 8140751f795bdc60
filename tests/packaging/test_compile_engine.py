"""Compiling a checkout, here one with a tiny engine, and never running a build that is out of date."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FILES = {
    "pyproject.toml": "",
    "core/ebbtide/__init__.py": "from ebbtide.compiled import use_checkout_build\nuse_checkout_build()",
    "core/ebbtide/limits.py": "from typing import Final\nARMOR: Final = 2",
    "core/ebbtide/unrelated.py": "",
    "core/ebbtide/engine/__init__.py": "",
    "core/ebbtide/engine/harm.py": """
from mypy_extensions import i64
from ebbtide import limits
def harm(points: i64) -> i64:
    return points - limits.ARMOR
""",
    "core/ebbtide/policy/__init__.py": "",
    "core/ebbtide/policy/strike.py": """
from ebbtide.engine.harm import harm
def strike() -> int:
    return harm(7)
""",
}
PROBE = """
from ebbtide.compiled import is_compiled
from ebbtide.policy.strike import strike
print(is_compiled(), type(strike).__name__, strike())
"""


@pytest.fixture
def checkout(tmp_path):
    copied = ("core/ebbtide/compiled.py", "packaging/compile_engine.py")
    for name, text in (FILES | {name: (ROOT / name).read_text(encoding="utf-8") for name in copied}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def compile_in(checkout):
    return subprocess.run([sys.executable, checkout / "packaging/compile_engine.py"], capture_output=True, text=True)


def played(checkout):
    return subprocess.check_output([sys.executable, "-B", "-c", PROBE], cwd=checkout / "core", text=True).strip()


@pytest.mark.skipif(not (shutil.which("cc") and find_spec("mypyc")), reason="needs a C compiler and mypyc")
def test_a_build_is_used_only_while_it_matches_its_sources(checkout):
    compiled = "True builtin_function_or_method 5"
    assert played(checkout) == "False function 5"
    built = compile_in(checkout)
    assert built.returncode == 0, built.stderr
    assert played(checkout) == compiled
    (checkout / "core/ebbtide/unrelated.py").write_text("# An edit that the engine cannot see.")
    assert played(checkout) == compiled
    for name, old, new, result in (
        ("core/ebbtide/engine/harm.py", "points -", "points +", 9),
        ("core/ebbtide/policy/strike.py", "7", "8", 6),
        ("core/ebbtide/limits.py", "2", "3", 4),
    ):
        (checkout / name).write_text(FILES[name].replace(old, new))
        assert played(checkout) == f"False function {result}"
        (checkout / name).write_text(FILES[name])
        assert played(checkout) == compiled


@pytest.mark.skipif(sys.platform == "win32" or not find_spec("mypyc"), reason="needs mypyc, and CC to be obeyed")
def test_without_a_compiler_nothing_is_left_behind_and_the_source_runs(checkout, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    built = compile_in(checkout)
    assert built.returncode == 1
    assert "no-such-compiler" in built.stderr
    assert played(checkout) == "False function 5"
