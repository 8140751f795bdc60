import gc
import os
import shutil
from itertools import count

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Without bytecode, each Python that a test starts would compile the whole program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from ebbtide import Campaign
from ebbtide.storage import database
from ebbtide.storage.file import CampaignFile
from ebbtide_gui.services import garbage
from tests.party import party_state
from tests.playing import Playing

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis also draws constants from whichever modules are loaded, so its cases would depend on the tests before.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Keep settings, backups and error logs out of the real user's folders."""
    monkeypatch.setenv("EBBTIDE_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def unflushed(request, monkeypatch):
    """Waiting for the disk matters only if the power fails, so only the tests marked `flushes` do it."""
    if not request.node.get_closest_marker("flushes"):
        monkeypatch.setattr(database, "PRAGMAS", (*database.PRAGMAS, "synchronous=OFF"))
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def phones_take_their_time(monkeypatch):
    """A second passes between a phone's moves, or a quick machine would meet the limit on them."""
    monkeypatch.setattr("ebbtide.seats.server.monotonic", count().__next__)


@pytest.fixture
def table():
    """The party and bestiary of tests/data at group Tier 3, with both games on, in memory."""
    return Playing(party_state())


@pytest.fixture(scope="session")
def party_file(tmp_path_factory):
    CampaignFile.create(path := tmp_path_factory.mktemp("party") / "Test.ebbtide", party_state())
    return path


@pytest.fixture
def campaign(tmp_path, party_file):
    """The same, in a file."""
    with Campaign.open(shutil.copy(party_file, tmp_path)) as campaign:
        yield campaign


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with garbage.making_what_stays():
        return (yield)


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that no core waits for them at the end."""
    items.sort(key=lambda item: item.path.name != "test_every_screen.py")


def pytest_runtest_setup():
    """Collect garbage while it is still in the processor's cache. A test that runs a command leaves other settings."""
    gc.set_threshold(2_000, 10, 200)
