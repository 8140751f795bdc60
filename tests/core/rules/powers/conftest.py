import pytest

from tests.inventing import with_library
from tests.party import party_state
from tests.playing import Playing


@pytest.fixture
def table():
    return Playing(with_library(party_state()))
