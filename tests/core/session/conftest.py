from random import Random

import pytest

from ebbtide.session.session import Session
from tests.sitting import Sitting


@pytest.fixture
def gm(campaign):
    """The GM at a session on the party of tests/data, who reads and answers only JSON."""
    return Sitting(Session(campaign, Random(1)))
