"""run.py, in a copy of the checkout. A stand-in for pip keeps these tests off the network."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from ebbtide_gui.startup.system_packages import DEBIAN

ROOT = Path(__file__).parents[2]
PIP = """
import os, sys
if __name__ == "__main__":
    print("Collecting things")
    with open("pip.log", "a") as log:
        print(sys.argv[-1], file=log)
    sys.exit(os.path.exists("offline") or (os.path.exists("pins do not fit") and "-c" in sys.argv))
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "a checkout"
    for name in (
        "run.py",
        "pyproject.toml",
        "core/ebbtide/compiled.py",
        "packaging/constraints.txt",
        "gui/ebbtide_gui/startup/system_packages.py",
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, root / name)
    make_venv(root)
    return root


def make_venv(root):
    venv.create(root / ".venv", clear=True, symlinks=os.name != "nt")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": root / ".venv"}))
    (packages / "ours.pth").write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!a})")
    (packages / "pip").mkdir()
    (packages / "pip/__init__.py").touch()
    (packages / "pip/__main__.py").write_text(PIP)


def run(checkout, *arguments, cwd=None):
    command = [sys.executable, checkout / "run.py", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def loaded(checkout):
    """run.py as a module, which counts in `made` how often it makes .venv afresh."""
    spec = importlib.util.spec_from_file_location("run", checkout / "run.py")
    script = importlib.util.module_from_spec(spec)
    path = sys.path[:]
    spec.loader.exec_module(script)
    sys.path[:] = path
    script.made = []
    script.make_venv = lambda: script.made.append(make_venv(checkout))
    return script


def installs(checkout):
    return (checkout / "pip.log").read_text().split()


def test_a_command_runs_in_the_callers_folder_and_setting_up_stays_off_standard_output(checkout, campaign):
    campaign.path.with_name("random.py").write_text("raise SystemExit('imported by mistake')")
    shown = run(checkout, "show", campaign.path.name, "--json", cwd=campaign.path.parent)
    assert json.loads(shown.stdout)["tier"] == 3
    assert "Collecting things" in shown.stderr


def test_the_exit_status_is_the_commands_own(checkout):
    assert run(checkout, "show").returncode == 2


def test_it_installs_again_only_for_a_change_or_a_new_task(checkout):
    script = loaded(checkout)
    for extras in (set(), set(), {"test"}, set(), {"build"}, {"test"}):
        script.set_up(extras)
    assert installs(checkout) == [".", ".[test]", ".[build,test]"]
    for changed in ("pyproject.toml", "packaging/constraints.txt"):
        (checkout / changed).write_text("# changed")
        script.set_up(set())
    assert installs(checkout)[3:] == [".[build,test]", ".[build,test]"]
    assert not script.made


def test_a_moved_checkout_gets_a_new_venv(checkout):
    loaded(checkout).set_up(set())
    script = loaded(checkout.rename(checkout.with_name("moved")))
    script.set_up(set())
    assert len(script.made) == 1


def test_a_set_up_that_was_cut_short_starts_again(checkout):
    def interrupt(extras):
        raise KeyboardInterrupt

    script = loaded(checkout)
    script.install = interrupt
    with pytest.raises(KeyboardInterrupt):
        script.set_up(set())
    script = loaded(checkout)
    script.set_up(set())
    assert len(script.made) == 1


def test_a_venv_that_has_lost_its_python_is_made_again(checkout):
    script = loaded(checkout)
    script.set_up(set())
    script.PYTHON.unlink()
    script.set_up(set())
    assert len(script.made) == 1


def test_failing_to_add_the_test_tools_leaves_the_app_working_offline(checkout):
    script = loaded(checkout)
    script.set_up(set())
    (checkout / "offline").touch()
    with pytest.raises(SystemExit, match="could not be installed"):
        script.set_up({"test"})
    assert run(checkout, "--version").stdout.startswith("Ebbtide ")


def test_other_versions_are_tried_when_the_pinned_ones_do_not_fit(checkout):
    (checkout / "pins do not fit").touch()
    started = run(checkout, "--version")
    assert started.returncode == 0
    assert "Trying others" in started.stderr


def test_too_old_a_python_is_told_so(checkout, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        patch.setattr(sys, "version_info", (3, 9, 6))
        loaded(checkout)


@pytest.mark.parametrize(
    ("arguments", "display", "needed"),
    [
        (["test"], "DISPLAY", "drawing"),
        (["print", "a.ebbtide", "a.pdf"], None, "drawing"),
        (["--self-test"], None, "drawing"),
        (["show", "a.ebbtide"], "DISPLAY", ""),
        ([], None, ""),
        ([], "DISPLAY", "x11"),
        (["a.ebbtide"], "WAYLAND_DISPLAY", "drawing"),
    ],
)
def test_it_asks_only_for_the_system_libraries_that_the_job_needs(checkout, monkeypatch, arguments, display, needed):
    monkeypatch.setattr(os, "environ", {display: "set"} if display else {})
    assert loaded(checkout).qt_needed_for(arguments) == needed


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks libraries")
@pytest.mark.parametrize(
    ("root", "typed", "ran"),
    [(True, None, "apt-get"), (False, "y\n", "sudo"), (False, "\n", None), (False, None, None)],
)
def test_missing_libraries_are_installed_as_root_or_with_consent(checkout, monkeypatch, root, typed, ran):
    script, commands = loaded(checkout), []
    script.succeeds = lambda command: commands.append(command) or True
    monkeypatch.setattr(os, "geteuid", lambda: 0 if root else 1000)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: typed is not None)
    monkeypatch.setattr(sys.stdin, "readline", lambda: typed)
    script.QT_TRIALS["drawing"] = "import absent"
    if ran:
        script.provide("drawing")
        assert commands[-1][0] == ran
        assert set(DEBIAN) < set(commands[-1])
    else:
        with pytest.raises(SystemExit, match=r"sudo apt-get install .*libegl1"):
            script.provide("drawing")
        assert not commands


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks libraries")
def test_qt_is_tried_until_it_passes_and_then_no_more(checkout):
    script, installed = loaded(checkout), []
    script.apt_install = lambda packages: installed.append(packages) or True
    real = script.QT_TRIALS["drawing"]
    for trial, installs in (("import absent", 1), ("import absent", 2), (real, 2), ("import absent", 2)):
        script.QT_TRIALS["drawing"] = trial
        script.provide("drawing")
        assert len(installed) == installs


def test_the_editable_install_names_its_folders_in_ascii(checkout):
    checkout = checkout.rename(checkout.with_name("Łódź"))
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": checkout / ".venv"}))
    (listing := packages / "_editable_impl_ebbtide.pth").write_text(f"{checkout / 'gui'}\n", encoding="utf-8")
    loaded(checkout).make_paths_relative()
    folders = [(packages / line).resolve() for line in listing.read_text(encoding="ascii").splitlines()]
    assert folders == [checkout.resolve() / name for name in ("core", "gui", "resources")]


def test_the_wait_for_another_set_up_ends(checkout):
    fcntl, script = pytest.importorskip("fcntl"), loaded(checkout)
    script.PATIENCE_SECONDS = 1
    with (checkout / "run.py").open("rb") as theirs, (checkout / "run.py").open("rb") as ours:
        fcntl.flock(theirs, fcntl.LOCK_EX)
        with pytest.raises(SystemExit, match="still setting up"):
            script.wait_for(ours)


@pytest.fixture
def compiling(checkout):
    """run.py with an engine to compile. It lists in `ran` what it would run, all of which fails."""
    (checkout / "core/ebbtide/engine").mkdir()
    (checkout / "core/ebbtide/engine/harm.py").write_text("ARMOR = 1")
    script = loaded(checkout)
    script.ran = []
    script.succeeds = lambda command: script.ran.append(command[-1])
    script.apt_install = script.ran.extend
    script.set_up = lambda extras: None
    return script


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is offered packages")
def test_a_missing_compiler_is_asked_for_once_and_used_when_it_comes(compiling, monkeypatch, capsys):
    monkeypatch.setenv("CC", "no-such-compiler")
    compiling.compile_engine()
    compiling.compile_engine()
    assert compiling.ran.count("gcc") == capsys.readouterr().err.count("was not compiled") == 1
    assert "packaging/compile_engine.py" not in compiling.ran
    compiling.compiler_packages_lacking = list
    compiling.compile_engine()
    assert compiling.ran[-1] == "packaging/compile_engine.py"


def test_a_compilation_that_failed_is_tried_again_only_after_an_edit(compiling, checkout):
    compiling.compiler_packages_lacking = list
    for armor, tries in ((1, 1), (1, 1), (2, 2)):
        (checkout / "core/ebbtide/engine/harm.py").write_text(f"ARMOR = {armor}")
        compiling.compile_engine()
        assert compiling.ran == ["packaging/compile_engine.py"] * tries
