import os
import shutil
import sys

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Without bytecode, each Python that a test starts would compile the whole program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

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


def pytest_collection_finish():
    """Collect garbage as the app does: Python's own settings walk all the imported code again and again."""
    garbage.keep_all()
    garbage.collect_seldom()
