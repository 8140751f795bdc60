from contextlib import closing

import pytest

from tests.party import party_state
from tests.phoning import Served


@pytest.fixture
def served(tmp_path):
    with closing(Served(tmp_path / "Test.ebbtide", party_state())) as served:
        yield served
